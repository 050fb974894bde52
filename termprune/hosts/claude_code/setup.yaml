sessions: projects/*/*.jsonl
if_silent: >-
  Restart it, since hooks are read at start. Check that no settings file sets disableAllHooks or allowManagedHooksOnly.
without:
  shell prefix: pruning successes only, for want of the shell prefix
adds:
  shell prefix:
    - {kind: file, path: termprune-shell-prefix, template: shell-prefix.sh, executable: true, system: posix}
    - kind: setting
      path: settings.json
      keys: [env, CLAUDE_CODE_SHELL_PREFIX]
      value: $folder/termprune-shell-prefix
      system: posix
    - {kind: item, path: settings.json, keys: [sandbox, filesystem, allowWrite], value: $spool, system: posix}
  hooks:
    - &hook
      kind: hook
      path: settings.json
      keys: [hooks, SessionStart]
      value: {hooks: [{type: command, command: $hook}]}
    - {<<: *hook, keys: [hooks, PostToolUse]}
    - {<<: *hook, keys: [hooks, PostToolUseFailure]}
    - {<<: *hook, keys: [hooks, PostCompact]}
  allow rule for `termprune show`:
    - {kind: item, path: settings.json, keys: [permissions, allow], value: "Bash(termprune show:*)"}
  instructions:
    - {kind: block, path: CLAUDE.md, value: $instructions}

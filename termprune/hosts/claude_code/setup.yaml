program: claude
reach: [terminal, tools]
sessions: projects/*/*.jsonl
if_silent: >-
  Restart it, since hooks are read at start. Check that no settings file sets disableAllHooks or allowManagedHooksOnly.
without:
  plugin: "failures are not pruned without the plugin: `termprune init claude-code`"
  shell prefix: pruning, but long failures lose their end, for want of the shell prefix
adds:
  shell prefix:
    - kind: file
      path: termprune-shell-prefix
      template: shell-prefix.sh
      executable: true
      named_in: [$folder/settings.local.json, .claude/settings.json, .claude/settings.local.json]
      system: posix
    - kind: setting
      path: settings.json
      keys: [env, CLAUDE_CODE_SHELL_PREFIX]
      value: $folder/termprune-shell-prefix
      mark: ^(?!.* /).*/termprune-shell-prefix$
      system: posix
    - {kind: item, path: settings.json, keys: [sandbox, filesystem, allowWrite], value: $spool, system: posix}
  hooks:
    - &hook
      kind: hook
      path: settings.json
      keys: [hooks, SessionStart]
      value: {hooks: [{type: command, command: $hook}]}
    - {<<: *hook, keys: [hooks, PostCompact]}
  hooks in the plugin's place:
    - {<<: *hook, keys: [hooks, PostToolUse]}
    - {<<: *hook, keys: [hooks, PostToolUseFailure]}
  # Claude Code loads a plugin that lies in its skills folder, with no marketplace.
  plugin:
    - kind: file
      path: skills/termprune/.claude-plugin/plugin.json
      value: {name: termprune, description: Logs and shortens tool results.}
    - {kind: file, path: skills/termprune/hooks/mod.js, template: mod.js}
    - {kind: file, path: skills/termprune/hooks/hooks.json, value: {modules: [./mod.js]}}
  allow rule for `termprune show`:
    - kind: item
      path: settings.json
      keys: [permissions, allow]
      value: Bash(termprune show:*)
      may_be_theirs: true
  instructions:
    - {kind: block, path: CLAUDE.md, value: $instructions}

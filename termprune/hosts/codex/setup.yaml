program: codex
reach: [terminal, mcp]
sessions: sessions/*/*/*/*.jsonl
if_silent: "Codex silently skips hooks until you trust them: open /hooks in Codex."
note: |-
  Outside Windows, BASH_ENV, ZDOTDIR and SHLVL in config.toml make Codex's shell hand test and build commands to
  termprune. They still run inside the sandbox, which may now also write to termprune's spool folder.
  Codex skips new or changed hooks until you trust them: start Codex and open /hooks.
limit: in code mode only logs are pruned, since a script may parse other output
without:
  shell prefix: pruning neither in code mode nor polled commands, for want of the shell prefix
adds:
  shell prefix:
    # Bash reads the file that BASH_ENV names, and zsh reads .zshenv in ZDOTDIR, so one file serves both.
    - {kind: file, path: termprune-shell/.zshenv, template: shell-startup.sh, system: posix}
    - &variable
      kind: setting
      path: config.toml
      keys: [shell_environment_policy, set, ZDOTDIR]
      value: $folder/termprune-shell
      system: posix
    - <<: *variable
      kind: variable
      keys: [shell_environment_policy, set, BASH_ENV]
      value: $folder/termprune-shell/.zshenv
    # Without SHLVL, a sandboxed bash takes itself for a remote shell and skips BASH_ENV.
    - {<<: *variable, keys: [shell_environment_policy, set, SHLVL], value: "2", may_be_theirs: true}
    - {kind: item, path: config.toml, keys: [sandbox_workspace_write, writable_roots], value: $spool, system: posix}
  hooks:
    - &hook
      kind: hook
      path: hooks.json
      keys: [hooks, SessionStart]
      value: {hooks: [{type: command, command: $hook}]}
    - {<<: *hook, keys: [hooks, PostCompact]}
    # Codex keeps our MCP server running, which spares each tool call the start of Python.
    - <<: *hook
      keys: [hooks, PostToolUse]
      value:
        hooks:
          - type: mcp_tool
            server: termprune
            tool: hook
            input:
              hook_event_name: ${hook_event_name}
              session_id: ${session_id}
              turn_id: ${turn_id}
              transcript_path: ${transcript_path}
              cwd: ${cwd}
              tool_name: ${tool_name}
              tool_use_id: ${tool_use_id}
              tool_input: ${tool_input}
              tool_response: ${tool_response}
    - kind: server
      path: config.toml
      keys: [mcp_servers, termprune]
      may_be_theirs: true
      value:
        command: $program
        args: [mcp, --agent, codex]
        tool_timeout_sec: 660
        env: {TERMPRUNE_HOME: $home}
        env_vars: [TERMPRUNE_OFF]
  allow rule for `termprune show`:
    - kind: file
      path: rules/termprune.rules
      value: |
        prefix_rule(pattern=["termprune", "show"], decision="allow")
  MCP run tool:
    - {kind: item, path: config.toml, keys: [mcp_servers, termprune, args], value: --run-tool, may_be_theirs: true}
  instructions:
    - {kind: block, path: AGENTS.md, overridden_by: AGENTS.override.md, value: $instructions}

program: gemini
reach: [terminal, tools]
sessions: tmp/*/chats/*
if_silent: Restart it, since hooks are read at start. Check /hooks in Gemini CLI, and that you trust the folder.
adds:
  hooks:
    - &hook
      kind: hook
      path: settings.json
      keys: [hooks, SessionStart]
      value: {hooks: [{type: command, command: $hook}]}
    - {<<: *hook, keys: [hooks, AfterTool]}
  allow rule for `termprune show`:
    - kind: file
      path: policies/termprune.toml
      value: |
        [[rule]]
        toolName = "run_shell_command"
        commandPrefix = "termprune show"
        decision = "allow"
        priority = 1
  instructions:
    - {kind: block, path: GEMINI.md, value: $instructions}

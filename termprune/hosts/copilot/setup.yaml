program: copilot
reach: [terminal, tools]
sessions: session-state/*/events.jsonl
if_silent: Restart it, since hooks are read at start. Check that no settings file sets disableAllHooks.
note: "Copilot allows a program as a whole: allow `termprune show` each time, since `run` can run anything."
adds:
  hooks:
    - kind: file
      path: hooks/termprune.json
      system: posix
      value:
        version: 1
        hooks:
          sessionStart: &bash [{type: command, bash: $hook}]
          postToolUse: *bash
          postToolUseFailure: *bash
          preCompact: *bash
    - kind: file
      path: hooks/termprune.json
      system: windows
      value:
        version: 1
        hooks:
          sessionStart: &powershell [{type: command, powershell: $hook}]
          postToolUse: *powershell
          postToolUseFailure: *powershell
          preCompact: *powershell
  instructions:
    - {kind: block, path: copilot-instructions.md, value: $instructions}

program: code
home: ~/.vscode
reach: [terminal]
if_silent: Check the setting chat.useHooks.
note: "Install the termprune extension too: its tools are what prunes."
limit: the built-in terminal tool is only logged; the extension's tools prune
without:
  extension: logging only
adds:
  hooks:
    - kind: file
      path: hooks/termprune-vscode.json
      value:
        version: 1
        hooks:
          PostToolUse: &hook [{type: command, command: $hook}]
          PreCompact: *hook
  instructions:
    - {kind: file, path: instructions/termprune.instructions.md, template: instructions.md}

program: opencode
reach: [terminal, tools, history]
sessions: opencode.db*
if_silent: Restart it, and without --pure.
adds:
  hooks:
    # The plugin carries the instructions: a new AGENTS.md would stop OpenCode from reading ~/.claude/CLAUDE.md.
    - {kind: file, path: plugins/termprune.js, template: plugin.js}
  allow rule for `termprune show`:
    - kind: setting
      path: opencode.json
      overridden_by: opencode.jsonc
      keys: [permission, bash, termprune show *]
      value: allow
      may_be_theirs: true

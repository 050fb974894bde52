program: codex
reach: [terminal, mcp]
sessions: sessions/*/*/*/*.jsonl
if_silent: "Codex silently skips hooks until you trust them: open /hooks in Codex."
note: "Codex skips new or changed hooks until you trust them: start Codex and open /hooks."
limit: models that use code mode are only logged, except through the tool from `init codex --run-tool`
adds:
  hooks:
    - &hook
      kind: hook
      path: hooks.json
      keys: [hooks, SessionStart]
      value: {hooks: [{type: command, command: $hook}]}
    - {<<: *hook, keys: [hooks, PostToolUse]}
    - {<<: *hook, keys: [hooks, PostCompact]}
  allow rule for `termprune show`:
    - kind: file
      path: rules/termprune.rules
      value: |
        prefix_rule(pattern=["termprune", "show"], decision="allow")
  MCP run tool:
    - kind: server
      path: config.toml
      keys: [mcp_servers, termprune]
      mark: --run-tool
      may_be_theirs: true
      value:
        command: $program
        args: [mcp, --run-tool, --agent, codex]
        tool_timeout_sec: 660
        env: {TERMPRUNE_HOME: $home}
  instructions:
    - {kind: block, path: AGENTS.md, overridden_by: AGENTS.override.md, value: $instructions}

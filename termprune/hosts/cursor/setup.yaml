program: cursor
if_silent: Restart it, since hooks are read at start.
limit: the built-in terminal is only logged; the tool from `init cursor --run-tool` prunes
without:
  MCP run tool: logging only
adds:
  hook file version:
    - {kind: required, path: hooks.json, keys: [version], value: 1, may_be_theirs: true}
  hooks:
    - {kind: hook, path: hooks.json, keys: [hooks, afterShellExecution], value: {command: $hook}}
    - {kind: hook, path: hooks.json, keys: [hooks, preCompact], value: {command: $hook}}
  MCP server:
    - kind: server
      path: mcp.json
      keys: [mcpServers, termprune]
      may_be_theirs: true
      # Clients start a server with few of their own variables.
      value: {command: $program, args: [mcp, --agent, cursor], env: {TERMPRUNE_HOME: $home}}
  MCP run tool:
    - {kind: item, path: mcp.json, keys: [mcpServers, termprune, args], value: --run-tool, may_be_theirs: true}

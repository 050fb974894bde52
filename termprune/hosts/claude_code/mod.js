// Written by `termprune init claude-code`; `termprune uninstall claude-code` removes it.
// It hands each tool result to termprune's MCP server. If that fails, the result stays as it is.
const SERVER = "plugin:termprune:termprune";
const TOOL_EVENTS = ["PostToolUse", "PostToolUseFailure"];
const OUR_COMMAND = /\btermprune(\.exe)?['"]? hook\b/i;
const calls = new Map();

async function ask($, fields) {
  try {
    const [session_id, cwd] = await Promise.all([$.session.id(), $.session.cwd()]);
    const answer = await $.mcp.call(SERVER, "hook", { session_id, cwd, ...fields });
    return JSON.parse(answer.content[0].text).text;
  } catch {
    return undefined;
  }
}

async function pruned($, block, event) {
  const call = calls.get(block.tool_use_id);
  if (!call) return block;
  calls.delete(block.tool_use_id);
  const parts = typeof block.content === "string" ? [{ type: "text", text: block.content }] : block.content;
  const shown = parts.filter((part) => part.type === "text").map((part) => part.text);
  const fields = { shown: shown.join("\n"), is_error: block.is_error, agent_id: event.agentId };
  const text = await ask($, { hook_event_name: "ToolResult", ...call, ...fields });
  if (!text) return block;
  const media = parts.filter((part) => part.type !== "text");
  return { ...block, content: media.length ? [{ type: "text", text }, ...media] : text };
}

function withoutOurHooks(groups) {
  return groups.map((group) => ({ ...group, hooks: group.hooks.filter((hook) => !OUR_COMMAND.test(hook.command)) }));
}

export function register(on) {
  // The hooks in settings.json serve a Claude Code that loads no mods. Here they would start Python for nothing.
  on("settings.read", async ($, event, next) => {
    const answer = await next(event);
    if (event.source || !answer.value?.hooks) return answer;
    const hooks = { ...answer.value.hooks };
    for (const name of TOOL_EVENTS) if (hooks[name]) hooks[name] = withoutOurHooks(hooks[name]);
    return { ...answer, value: { ...answer.value, hooks } };
  });

  // Only this event has a call's input, and only the next has the text that the model will read.
  on("tool.call", async ($, event, next) => {
    const { tool, tool_use_id, agentId, ...tool_input } = event;
    const started = Date.now();
    const answer = await next(event);
    const tool_response = tool === "Bash" || tool === "PowerShell" ? answer.result : undefined;
    if (answer.deny === undefined) {
      calls.set(tool_use_id, { tool_name: tool, tool_use_id, tool_input, tool_response, duration_ms: Date.now() - started });
    }
    return answer;
  });

  on("session.append", { door: "tool-result" }, async ($, event, next) => {
    const content = [];
    for (const block of event.message.content) content.push(await pruned($, block, event));
    return next({ ...event, message: { ...event.message, content } });
  });

  // A background sub-agent's report is no tool result. It comes later, by itself.
  on("session.append", { origin: { kind: "task-notification" } }, async ($, event, next) => {
    const shown = event.message.content.map((block) => block.text ?? "").join("\n");
    await ask($, { hook_event_name: "TaskNotification", tool_use_id: event.uuid, agent_id: event.agentId, shown });
    return next(event);
  });
}

// Written by `termprune init claude-code`; `termprune uninstall claude-code` removes it.
// One termprune process answers for every tool result, a line each. If it fails, the result stays as it is.
const PROGRAM = $program_as_json;
const TIMEOUT_MS = 60_000;
const TERMINALS = ["Bash", "PowerShell"];
const calls = new Map();
let child;
let lastAnswer = Promise.resolve();

// Questions take turns, since calls run side by side and answers come in order.
function ask($, fields) {
  lastAnswer = lastAnswer.then(() => exchange($, fields)).catch(() => stop($));
  return lastAnswer;
}

async function exchange($, fields) {
  child ??= await $.process.open({ argv: [PROGRAM, "hook", "--stay"] });
  const { token } = child;
  const timer = $.clock.after(TIMEOUT_MS, () => stop($));
  try {
    await $.process.send({ token, text: JSON.stringify(fields) + "\n" });
    let line = "";
    while (!line.endsWith("\n")) {
      const piece = await $.process.read({ token, as: "text" });
      if (piece.exit) throw new Error("termprune has ended");
      if (piece.stream === "stdout") line += piece.text;
    }
    return line.trim() && JSON.parse(line).text;
  } finally {
    timer.cancel();
  }
}

// The next question starts another process.
function stop($) {
  if (child) $.process.close({ token: child.token }).catch(() => {});
  child = undefined;
}

async function place($, event) {
  const [session_id, cwd] = await Promise.all([$.session.id(), $.session.cwd()]).catch(() => []);
  return { session_id, cwd, agent_id: event.agentId };
}

function textOf(blocks) {
  return blocks.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
}

async function pruned($, block) {
  const call = calls.get(block.tool_use_id);
  if (!call) return block;
  calls.delete(block.tool_use_id);
  const parts = typeof block.content === "string" ? [{ type: "text", text: block.content }] : block.content;
  const text = await ask($, { hook_event_name: "ToolResult", ...call, shown: textOf(parts), is_error: block.is_error });
  if (!text) return block;
  const media = parts.filter((part) => part.type !== "text");
  return { ...block, content: media.length ? [{ type: "text", text }, ...media] : text };
}

export function register(on) {
  on("session.start", ($, event, next) => {
    ask($, { hook_event_name: "ModLoaded" });
    return next(event);
  });

  on("session.load", async ($, event, next) => {
    if (event.id && event.messages) await ask($, { hook_event_name: "Rewind", session_id: event.id });
    return next(event);
  });

  // Only this event has a call's input, and only the next has the text that the model will read.
  on("tool.call", async ($, event, next) => {
    const { tool: tool_name, tool_use_id, agentId, ...tool_input } = event;
    const started = Date.now();
    const [answer, where] = await Promise.all([next(event), place($, event)]);
    const tool_response = TERMINALS.includes(tool_name) ? answer.result : undefined;
    const duration_ms = Date.now() - started;
    calls.set(tool_use_id, { ...where, tool_name, tool_use_id, tool_input, tool_response, duration_ms });
    return answer;
  });

  on("session.append", { door: "tool-result" }, async ($, event, next) => {
    const content = await Promise.all(event.message.content.map((block) => pruned($, block)));
    return next({ ...event, message: { ...event.message, content } });
  });

  // A background sub-agent's report is no tool result. It comes later, by itself.
  on("session.append", { origin: { kind: "task-notification" } }, async ($, event, next) => {
    const shown = textOf(event.message.content);
    await ask($, { hook_event_name: "TaskNotification", ...(await place($, event)), tool_use_id: event.uuid, shown });
    return next(event);
  });
}

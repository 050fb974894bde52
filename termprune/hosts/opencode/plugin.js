// Written by `termprune init opencode`; `termprune uninstall opencode` removes it.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const PROGRAM = $program_as_json;
const INSTRUCTIONS = $instructions_as_json;
const TIMEOUT_MS = 60_000;

// One termprune process answers every question, a line each and in order. It ends when OpenCode does.
function start() {
  const child = spawn(PROGRAM, ["hook", "--stay"], { stdio: ["pipe", "pipe", "ignore"], windowsHide: true });
  const helper = { child, waiting: [], isAlive: true };
  helper.stop = () => {
    helper.isAlive = false;
    child.kill();
    for (const resolve of helper.waiting.splice(0)) resolve("");
  };
  createInterface({ input: child.stdout }).on("line", (line) => helper.waiting.shift()?.(line));
  child.on("error", helper.stop).on("close", helper.stop);
  child.stdin.on("error", helper.stop);
  child.unref();
  return helper;
}

// Returns the conversation in OpenAI's chat format, with the id of each result's part, and those parts.
function asChat(history) {
  const [messages, parts] = [[], []];
  for (const message of history) {
    const content = message.parts.flatMap(blocksOf);
    const calls = message.parts.filter((part) => part.type === "tool" && part.state.status === "completed");
    const tool_calls = calls.map(({ callID, tool, state }) => ({
      id: callID,
      function: { name: tool, arguments: JSON.stringify(state.input) },
    }));
    messages.push({ role: message.info.role, content, tool_calls });
    for (const part of calls.filter(({ state }) => !state.time?.compacted)) {
      const { output, attachments } = part.state;
      const content = attachments?.length ? [{ type: "text", text: output }, { type: "image" }] : output;
      parts.push(part);
      messages.push({ role: "tool", tool_call_id: part.callID, part: part.id, content });
    }
  }
  return { messages, parts };
}

function blocksOf(part) {
  if (part.type === "text") return [{ type: "text", text: part.text }];
  if (part.type !== "reasoning") return [];
  // Each provider keeps its signature under its own name. OpenRouter nests it further.
  const isSigned = /"(signature|redactedData)":"[^"]|"reasoning\.encrypted"/.test(JSON.stringify(part.metadata ?? {}));
  return isSigned ? [{ type: "thinking", thinking: part.text, signature: "signed" }] : [];
}

export const Termprune = async ({ directory }) => {
  let helper;
  const shortForms = new Map();
  // Whatever goes wrong, the answer is empty and the tool's output stays as it is.
  const ask = async (event, payload) => {
    let timer;
    try {
      const question = JSON.stringify({ event, cwd: directory, ...payload });
      if (!helper?.isAlive) helper = start();
      timer = setTimeout(helper.stop, TIMEOUT_MS);
      const answer = new Promise((resolve) => helper.waiting.push(resolve));
      helper.child.stdin.write(question + "\n");
      return JSON.parse(await answer);
    } catch {
      return {};
    } finally {
      clearTimeout(timer);
    }
  };

  ask("start", { input: {} });
  return {
    "tool.execute.after": async (input, output) => {
      const answer = await ask("tool.execute.after", { input, output });
      if (!answer.output) return;
      if (!Array.isArray(output.content)) output.output = answer.output;
      else output.content = [{ type: "text", text: answer.output }, ...output.content.filter(({ type }) => type !== "text")];
    },
    // This changes the request alone, not OpenCode's history.
    "experimental.chat.messages.transform": async (_, output) => {
      const last = output.messages.findLast(({ info }) => info.role === "user")?.info;
      if (!last) return;
      const { messages, parts } = asChat(output.messages);
      const input = { sessionID: last.sessionID, model: last.model?.modelID };
      // With no answer, the last one stands: a change would lose the prompt cache.
      const { texts = shortForms.get(last.sessionID) } = await ask("messages", { input, messages });
      shortForms.set(last.sessionID, texts);
      for (const part of parts) if (texts?.[part.id]) part.state = { ...part.state, output: texts[part.id] };
    },
    "experimental.session.compacting": async (input, output) => {
      const answer = await ask("compacting", { input });
      if (answer.context) output.context.push(`Copy this into the summary:\n${answer.context}`);
    },
    "experimental.chat.system.transform": async (input, output) => {
      output.system.push(INSTRUCTIONS);
    },
  };
};

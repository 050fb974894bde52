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

export const Termprune = async ({ directory }) => {
  let helper;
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
    "experimental.session.compacting": async (input, output) => {
      const answer = await ask("compacting", { input });
      if (answer.context) output.context.push(`Copy this into the summary:\n${answer.context}`);
    },
    "experimental.chat.system.transform": async (input, output) => {
      output.system.push(INSTRUCTIONS);
    },
  };
};

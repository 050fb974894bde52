// Written by `termprune init opencode`; `termprune uninstall opencode` removes it.
import { execFile } from "node:child_process";

const PROGRAM = $program_as_json;
const INSTRUCTIONS = $instructions_as_json;

export const Termprune = async ({ directory }) => {
  // Whatever goes wrong, the answer is empty and the tool's output stays as it is.
  const ask = (event, payload) =>
    new Promise((resolve) => {
      const child = execFile(PROGRAM, ["hook"], { timeout: 60_000 }, (error, stdout) => resolve(error ? "" : stdout));
      child.stdin.on("error", () => {});
      child.stdin.end(JSON.stringify({ event, cwd: directory, ...payload }));
    })
      .then(JSON.parse)
      .catch(() => ({}));

  await ask("start", { input: {} });
  return {
    "tool.execute.after": async (input, output) => {
      const answer = await ask("tool.execute.after", { input, output });
      if (answer.output) output.output = answer.output;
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

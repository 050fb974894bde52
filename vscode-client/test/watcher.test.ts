import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import type * as vscode from "vscode";
import { Watcher } from "../src/terminals/watcher";
import { closes, ends, starts } from "./vscode";

const START = "\x1b]633;C\x07";

function executionOf(value: string, ...chunks: string[]) {
  return { commandLine: { value }, read: () => chunks } as unknown as vscode.TerminalShellExecution;
}

function watched() {
  const [watcher, terminal] = [new Watcher(), {} as vscode.Terminal];
  const typed: string[] = [];
  watcher.onTyped(({ command }) => typed.push(command));
  const report = (execution: vscode.TerminalShellExecution, exitCode?: number) => {
    starts.fire({ terminal, execution });
    ends.fire({ terminal, execution, exitCode });
  };
  return { watcher, terminal, typed, report };
}

void test("the Ctrl+C that clears a half-typed line does not end the agent's command", async () => {
  const { watcher, terminal, typed, report } = watched();
  const ours = executionOf("eval 'deploy'", START, "deployed\r\n");
  const recording = watcher.follow(terminal, ours, "deploy");
  report(executionOf("x^C"));
  await settled();
  assert.equal(recording.running, true);
  report(ours, 0);
  await recording.ended;
  assert.deepEqual([recording.exitCode, recording.remarks, typed], [0, [], []]);
});

void test("a command that the shell reports in other words still ends", async () => {
  const { watcher, terminal, report } = watched();
  const recording = watcher.follow(terminal, executionOf("eval 'make'"), "make");
  report(executionOf("x^C"));
  report(executionOf("some other command", START, "built\r\n"), 2);
  await recording.ended;
  assert.deepEqual([recording.exitCode, recording.chunks.at(-1)], [2, "built\r\n"]);
});

void test("an empty Enter and a Ctrl+C neither replace nor log a command", async () => {
  const { watcher, terminal, typed, report } = watched();
  report(executionOf("make", START, "built\r\n"), 0);
  for (const none of [executionOf(""), executionOf("abc^C"), executionOf("", START), executionOf("abc")]) {
    report(none);
  }
  await settled();
  assert.deepEqual([watcher.latest.get(terminal)?.command, typed], ["make", ["make"]]);
});

void test("lost output is reported without advice to run the command again", async () => {
  const { watcher, terminal, report } = watched();
  report(executionOf("git commit"), 0);
  await settled();
  assert.match(watcher.latest.get(terminal)!.remarks.join(), /^output lost: the command ran(?!.*again)/);
});

void test("closing a terminal ends its command", () => {
  const { watcher, terminal } = watched();
  const recording = watcher.follow(terminal, executionOf("sleep 600"), "sleep 600");
  closes.fire(terminal);
  assert.deepEqual([recording.running, watcher.latest.has(terminal)], [false, false]);
});

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { toType } from "../src/terminals/typing";

void test("what is typed is one line, and prints what the command would", { skip: process.platform === "win32" }, () => {
  const bash = (script: string) => execFileSync("bash", ["-c", script], { encoding: "utf8" });
  for (const command of ["echo \"it's\" '!'", "printf '%s\\n' a\tb", "cat <<END\n\té 100% \\c\nEND", "echo a; exit 0 # end"]) {
    const { line } = toType("/bin/bash", command)!;
    assert.doesNotMatch(line, /[\n\t!]/);
    assert.equal(bash(line), bash(command));
  }
});

void test("only a command that would end the shell gets a subshell", () => {
  const inSubshell = (command: string) => toType("/bin/zsh", command)!.remark !== undefined;
  assert.deepEqual(["exit 1", "set -euo pipefail", "a && exec b", "echo exit", "docker exec x"].map(inSubshell), [true, true, true, false, false]);
});

void test("what cannot be typed is left to a child process", () => {
  assert.deepEqual([toType("/bin/dash", "ls"), toType("pwsh.exe", "a\nb")], [undefined, undefined]);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { Recording } from "../src/recording";
import { recovered, subshellAfter } from "../src/terminals/screen";

const MAKE = new Recording("make", undefined);

void test("a subshell's output is what stands between its line and the prompts below", () => {
  const found = subshellAfter(["app$ make", "built", "app$ (pytest -v)", "1 failed", "", "done", "app$ ", "app$ ^C", "app$"], MAKE)!;
  assert.deepEqual([found.command, found.chunks.join("")], ["(pytest -v)", "1 failed\n\ndone\n"]);
});

void test("a subshell that is older, abandoned or still being typed is no news", () => {
  assert.equal(subshellAfter(["app$ (pytest)", "ok", "app$ make", "built", "app$"], MAKE), undefined);
  assert.equal(subshellAfter(["app$ make", "app$ (pytest)^C", "app$"], MAKE), undefined);
  assert.equal(subshellAfter(["app$ make", "app$ (pytest)"], MAKE), undefined);
});

void test("a subshell that was read already is not a second command", () => {
  const screen = ["app$ (pytest)", "ok", "app$"];
  assert.equal(subshellAfter(screen, subshellAfter(screen, undefined)), undefined);
});

void test("an instant command's output comes from its last run", () => {
  const lost = new Recording("date", undefined);
  lost.end(0);
  const found = recovered(["app$ date", "Monday", "app$ date", "Tuesday", "app$"], lost)!;
  assert.deepEqual([found.chunks.join(""), found.exitCode], ["Tuesday\n", 0]);
  assert.equal(recovered(["app$"], lost), undefined);
});

void test("text typed at the next prompt, or a last line without its newline, is kept", () => {
  const lost = new Recording("printf hi", undefined);
  assert.equal(recovered(["app$ printf hi", "hiapp$"], lost)!.chunks.join(""), "hi\n");
  assert.equal(recovered(["app$ printf hi", "hi", "app$ ", "app$ half"], lost)!.chunks.join(""), "hi\n");
});

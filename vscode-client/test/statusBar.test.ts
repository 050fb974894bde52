import assert from "node:assert/strict";
import { test } from "node:test";
import { describe } from "../src/statusBar";

const PRUNING = { pruning: true, paused: false, savedTokens: 12_345, problem: null, untrusted: null, connected: true };

void test("the status bar says pruning only when nothing stands in the way", () => {
  assert.match(describe(PRUNING).text, /pruning, 12.3K tokens saved/);
  for (const obstacle of [{ pruning: false }, { paused: true }, { problem: "a.yaml:1" }, { untrusted: "/a/.termprune" }]) {
    assert.doesNotMatch(describe({ ...PRUNING, ...obstacle }).text, /pruning/);
  }
  assert.equal(describe({ ...PRUNING, untrusted: "/a/.termprune" }).command, "termprune.trustRules");
});

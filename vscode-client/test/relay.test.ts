import assert from "node:assert/strict";
import { test } from "node:test";
import type { Bridge } from "../src/bridge";
import { Recording } from "../src/recording";
import { Relay, type RelayOptions } from "../src/relay";

function relayed(options: RelayOptions, failing: (name: string, count: number) => boolean = () => false) {
  const requests: string[] = [];
  const bridge = {
    log: { warn: () => {} },
    sendChunk: () => {},
    request(name: string) {
      const answer = { stream: "s", id: "k3f9", changed: true, text: `${name}\n[exit 1; omitted]\n` };
      return failing(name, requests.push(name)) ? Promise.reject(new Error("it is down")) : Promise.resolve(answer);
    },
  };
  const recording = new Recording("pytest", undefined);
  recording.add("\x1b]0;a title\x07\x1b[31m1%\r100%\x1b[0m\r\nfailed\r\n");
  const relay = new Relay(bridge as unknown as Bridge, recording, options);
  recording.end(1);
  return { relay, requests };
}

void test("a command is logged once, however often and however it is read", async () => {
  const { relay, requests } = relayed({});
  assert.deepEqual(await relay.read(), { text: "end\n[exit 1; omitted]\n", remarks: [], running: false });
  await relay.read();
  await relay.read({ budget: 50 });
  assert.deepEqual(requests, ["start", "end", "reread", "reread"]);
});

void test("a command that was only logged is pruned when it is read", async () => {
  assert.match((await relayed({ logOnly: true }).relay.read()).text, /^reread/);
});

void test("a server that has restarted is sent the output again", async () => {
  const { relay, requests } = relayed({}, (_, count) => count === 2);
  assert.match((await relay.read()).text, /^end/);
  assert.deepEqual(requests, ["start", "end", "start", "end"]);
});

void test("without a server the agent gets what the terminal showed", async () => {
  const { text, remarks } = await relayed({}, () => true).relay.read();
  assert.deepEqual([text, remarks], ["100%\nfailed\n", ["not pruned: it is down", "exit 1"]]);
});

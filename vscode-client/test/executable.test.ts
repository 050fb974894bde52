import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { test, type TestContext } from "node:test";
import { findExecutable } from "../src/executable";
import { settings } from "./vscode";

const POSIX = { skip: process.platform === "win32" };

function installIn(context: TestContext, folder: string): string {
  const home = mkdtempSync(path.join(tmpdir(), "termprune-"));
  context.after(() => rmSync(home, { recursive: true }));
  const unset = { PIPX_BIN_DIR: "", UV_TOOL_BIN_DIR: "", XDG_BIN_HOME: "", XDG_DATA_HOME: "" };
  Object.assign(process.env, unset, { HOME: home, PATH: "/nowhere" });
  mkdirSync(path.join(home, folder), { recursive: true });
  writeFileSync(path.join(home, folder, "termprune"), "", { mode: 0o700 });
  return path.join(home, folder, "termprune");
}

void test("an installation by pipx or uv is found off PATH", POSIX, async (context) => {
  const usual = installIn(context, ".local/bin");
  assert.equal(await findExecutable(), usual);
  const chosen = installIn(context, "tools");
  await assert.rejects(findExecutable, /not installed/);
  process.env.UV_TOOL_BIN_DIR = path.dirname(chosen);
  assert.equal(await findExecutable(), chosen);
});

void test("the setting may start with ~, and a wrong one is named", POSIX, async (context) => {
  const executable = installIn(context, "venv/bin");
  settings.path = "~/venv/bin/termprune";
  assert.equal(await findExecutable(), executable);
  settings.path = "/nowhere/termprune";
  await assert.rejects(findExecutable, /names no executable: \/nowhere\/termprune/);
});

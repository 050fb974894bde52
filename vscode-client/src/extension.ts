import * as vscode from "vscode";
import { Bridge } from "./bridge";
import { registerCommands } from "./commands";
import { markActiveProfiler } from "./profiler";
import { showStatus } from "./statusBar";
import { TerminalPool } from "./terminals/pool";
import { Watcher } from "./terminals/watcher";
import { Reader } from "./tools/reader";
import { ReadTerminalTool } from "./tools/readTerminal";
import { RunTool } from "./tools/run";
import { ShowTool } from "./tools/show";

let running: Bridge | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel("termprune", { log: true });
  const bridge = new Bridge(log);
  const watcher = new Watcher();
  const reader = new Reader(bridge);
  context.subscriptions.push(
    log,
    watcher,
    showStatus(bridge),
    markActiveProfiler(),
    ...registerCommands(bridge),
    vscode.lm.registerTool("termprune_run", new RunTool(bridge, new TerminalPool(watcher), reader)),
    vscode.lm.registerTool("termprune_read_terminal", new ReadTerminalTool(watcher, reader)),
    vscode.lm.registerTool("termprune_show", new ShowTool(bridge)),
    watcher.onTyped((recording) => {
      if (vscode.workspace.getConfiguration("termprune").get("logTypedCommands", false)) {
        reader.log(recording);
      }
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(() => bridge.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("termprune.path") && bridge.restart()),
  );
  running = bridge;
  // VS Code reopens a call's view as soon as this returns, and only the server can supply it.
  await bridge.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

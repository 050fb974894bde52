import * as vscode from "vscode";
import { Bridge } from "./bridge";
import { CallFiles } from "./callFiles";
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

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("termprune", { log: true });
  const bridge = new Bridge(log);
  const watcher = new Watcher();
  const reader = new Reader(bridge);
  context.subscriptions.push(
    log,
    watcher,
    showStatus(bridge),
    markActiveProfiler(),
    vscode.workspace.registerFileSystemProvider("termprune", new CallFiles(bridge), { isReadonly: true, isCaseSensitive: true }),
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
  void bridge.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

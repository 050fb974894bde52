import * as vscode from "vscode";
import { findExecutable } from "./executable";

const NAME = "termprune profiler";

export function isProfiler(terminal: vscode.Terminal | undefined): boolean {
  return terminal?.creationOptions.name === NAME;
}

export async function openProfiler(): Promise<void> {
  const options = { name: NAME, shellPath: await findExecutable(), location: vscode.TerminalLocation.Editor, isTransient: true };
  const open = vscode.window.terminals.find((terminal) => isProfiler(terminal) && !terminal.exitStatus);
  (open ?? vscode.window.createTerminal(options)).show();
}

/** Lets the key binding in package.json pass Ctrl+P to the profiler, whose palette it opens. */
export function markActiveProfiler(): vscode.Disposable {
  return vscode.window.onDidChangeActiveTerminal((terminal) =>
    vscode.commands.executeCommand("setContext", "termprune.inProfiler", isProfiler(terminal)),
  );
}

import * as path from "node:path";
import * as vscode from "vscode";
import { nextEvent, within } from "../waiting";
import { toType } from "./typing";
import type { Watcher } from "./watcher";

const INTEGRATION_TIMEOUT_MS = 20_000;
/** Nobody is there to quit a pager. */
export const WITHOUT_PAGERS = { PAGER: "cat", GIT_PAGER: "cat" };

/** A terminal with the person's own shell, or undefined if its shell integration does not work. */
export async function openShell(name: string, cwd: string | undefined, watcher: Watcher) {
  const terminal = vscode.window.createTerminal({
    name,
    cwd,
    env: WITHOUT_PAGERS,
    iconPath: new vscode.ThemeIcon("filter"),
    isTransient: true,
  });
  terminal.show(true);
  if (await reportsCommands(terminal, watcher)) {
    return terminal;
  }
  terminal.dispose();
  return undefined;
}

/** Tries a harmless command, since a start-up file can break integration in ways that would lose a real one's output. */
async function reportsCommands(terminal: vscode.Terminal, watcher: Watcher): Promise<boolean> {
  const inTerminal = (event: { terminal: vscode.Terminal }) => event.terminal === terminal;
  const ready = await nextEvent(INTEGRATION_TIMEOUT_MS, vscode.window.onDidChangeTerminalShellIntegration, inTerminal);
  if (!ready) {
    return false;
  }
  const isReported = async (command: string) => {
    const execution = ready.shellIntegration.executeCommand(toType(vscode.env.shell, command)!.line);
    const recording = watcher.follow(terminal, execution, command);
    const ended = await nextEvent(INTEGRATION_TIMEOUT_MS, vscode.window.onDidEndTerminalShellExecution, inTerminal);
    const isAsTyped = ended?.execution === execution && ended.exitCode !== undefined;
    await within(INTEGRATION_TIMEOUT_MS, isAsTyped ? recording.ended : Promise.resolve());
    return isAsTyped;
  };
  if (path.parse(vscode.env.shell).name === "bash") {
    // VS Code reads each command back from `history`, where a time would spoil it. Set but empty, times are still saved.
    await isReported('[ -z "${HISTTIMEFORMAT-}" ] || HISTTIMEFORMAT=');
  }
  return isReported("echo termprune runs commands here");
}

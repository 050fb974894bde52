// The steps of the walkthrough.
import * as vscode from "vscode";
import { findExecutable, findProgram, withHome } from "./executable";
import { SpawnedTerminal } from "./terminals/spawned";

/**
 * Ticks the steps that have really happened. Their completion events in package.json never fire: they only keep a click
 * from ticking a step. An `onContext` event would not do, since VS Code misses a context that is set early.
 */
export async function tickSteps(done: Record<string, boolean | undefined>): Promise<void> {
  for (const step of Object.keys(done).filter((name) => done[name])) {
    // Until the walkthrough has loaded, this records the tick and then complains.
    await vscode.commands.executeCommand("welcome.markStepComplete", `termprune.termprune#start#${step}`).then(undefined, () => {});
  }
}

export async function offerInstallation(problem: string): Promise<void> {
  const isNamed = vscode.workspace.getConfiguration("termprune").get("path", "") !== "";
  const choices = isNamed ? ["Open Setting"] : ["Install", "Open Setting"];
  const choice = await vscode.window.showWarningMessage(`${problem} Until it is found, output is not pruned.`, ...choices);
  if (choice === "Install") {
    await vscode.commands.executeCommand("termprune.install");
  } else if (choice === "Open Setting") {
    // A machine's settings are not listed among the user's when the machine is remote.
    const command = vscode.env.remoteName ? "workbench.action.openRemoteSettings" : "workbench.action.openSettings";
    await vscode.commands.executeCommand(command, { query: "termprune.path" });
  }
}

export async function install(): Promise<void> {
  const [uv, pipx] = await Promise.all([findProgram("uv"), findProgram("pipx")]);
  const installer = uv ?? pipx;
  if (!installer) {
    throw new Error("Installing termprune takes uv or pipx, and neither was found. Install one, and try again.");
  }
  const source = await vscode.window.showInputBox({
    title: `Install termprune with ${uv ? "uv" : "pipx"}`,
    prompt: "The folder of your clone of termprune, a wheel, or git+ and its URL.",
    ignoreFocusOut: true,
    // A bare name would be looked up in a package index, where anyone may hold it.
    validateInput: (text) => (/[\\/]/.test(text) ? undefined : "Give a path or a URL."),
  });
  if (source) {
    const args = [...(uv ? ["tool"] : []), "install", withHome(source.trim())];
    await (await setupTerminal()).runProgram(installer, args).ended;
  }
}

/** `init` asks only at a real terminal, so the question is put here. */
export async function connectAgent(): Promise<void> {
  const [executable, terminal] = [await findExecutable(), await setupTerminal()];
  const preview = terminal.runProgram(executable, ["init", "vscode", "--dry-run"]);
  await preview.ended;
  if (preview.exitCode === 0 && (await vscode.window.showWarningMessage("Write the changes shown in the terminal?", "Write"))) {
    await terminal.runProgram(executable, ["init", "vscode", "--yes"]).ended;
  }
}

/** Unlike a task, this needs no open folder. What a program prints stays on screen after it ends. */
async function setupTerminal(): Promise<SpawnedTerminal> {
  const terminal = new SpawnedTerminal();
  await terminal.show("termprune setup", false);
  return terminal;
}

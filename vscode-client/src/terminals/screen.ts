// Output that VS Code does not deliver is still on the screen: that of an instant command, and of a subshell in bash.
import * as vscode from "vscode";
import { Recording } from "../recording";
import { nextEvent } from "../waiting";

const ACTIVATION_MS = 2000;
const FROM_SCREEN = "read from the screen";
const SUBSHELL_AT_PROMPT = /(?<=[$#%❯] +)(?:time +)?\(.*\).*(?<!\^C)$/;

/** The terminal's text with its scrollback, or nothing if this VS Code has no tool that reads a selection. */
export async function screenOf(terminal: vscode.Terminal): Promise<string[]> {
  if (vscode.window.activeTerminal !== terminal) {
    terminal.show(true);
    await nextEvent(ACTIVATION_MS, vscode.window.onDidChangeActiveTerminal, (active) => active === terminal);
  }
  if (vscode.window.activeTerminal !== terminal || !vscode.lm.tools.some(({ name }) => name === "terminal_selection")) {
    return [];
  }
  await vscode.commands.executeCommand("workbench.action.terminal.selectAll");
  const { content } = await vscode.lm.invokeTool("terminal_selection", { input: {}, toolInvocationToken: undefined });
  await vscode.commands.executeCommand("workbench.action.terminal.clearSelection");
  const [part] = content as vscode.LanguageModelTextPart[];
  return part!.value.trimEnd().split(/\r?\n/).slice(1); // the first line is the tool's heading
}

/** The same command with the output that follows it on the screen. */
export function recovered(screen: string[], lost: Recording): Recording | undefined {
  const at = lineOf(screen, lost);
  return at < 0 ? undefined : fromScreen(screen, at, lost.command, lost.cwd, lost.exitCode);
}

/** The subshell that was typed after the latest reported command, if the screen shows one. */
export function subshellAfter(screen: string[], latest: Recording | undefined, cwd?: string): Recording | undefined {
  const at = screen.findLastIndex((line, index) => index < screen.length - 1 && SUBSHELL_AT_PROMPT.test(line));
  // A line that was read from the screen may have been typed again since. One that was reported would be reported again.
  const firstNew = latest ? lineOf(screen, latest) + (latest.remarks.includes(FROM_SCREEN) ? 0 : 1) : 0;
  if (at < 0 || at < firstNew) {
    return undefined;
  }
  const found = fromScreen(screen, at, SUBSHELL_AT_PROMPT.exec(screen[at]!)![0], cwd, undefined);
  const isKnown = found.command === latest?.command && found.chunks.join("") === latest.chunks.join("");
  return isKnown ? undefined : found;
}

/** All that is left of a subshell whose first line has scrolled away. */
export function wholeScreen(screen: string[], cwd?: string): Recording {
  const recording = fromScreen(screen, -1, "(a subshell)", cwd, undefined);
  recording.remarks.push("output lost: its beginning has left the terminal's scrollback");
  return recording;
}

function lineOf(screen: string[], { typed }: Recording): number {
  return screen.findLastIndex((line, index) => index < screen.length - 1 && line.trimEnd().endsWith(` ${typed}`));
}

function fromScreen(screen: string[], at: number, command: string, cwd?: string, exitCode?: number): Recording {
  const below = screen.slice(at + 1);
  // The last line holds the prompt: the one that the command was typed at, unless it changes as it does with `cd`.
  const [before] = screen[at]?.split(command) ?? [];
  const last = below.at(-1)!;
  const prompt = (before?.trim() && last.includes(before.trimEnd()) ? before : last).trimEnd();
  const output = below.slice(0, below.findLastIndex((line) => !line.startsWith(prompt)) + 1);
  if (output.length && output.at(-1)!.trimEnd().endsWith(prompt)) {
    output.push(output.pop()!.trimEnd().slice(0, -prompt.length)); // the output did not end its line
  }
  const recording = new Recording(command, cwd);
  recording.add(output.map((line) => `${line}\n`).join(""));
  recording.end(exitCode, FROM_SCREEN);
  return recording;
}

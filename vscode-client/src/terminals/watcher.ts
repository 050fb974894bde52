import * as vscode from "vscode";
import { Recording } from "../recording";
import { within } from "../waiting";
import { recovered, screenOf, subshellAfter, wholeScreen } from "./screen";

// Shell integration prints this before a command's output, so a stream without it has lost its beginning.
// eslint-disable-next-line no-control-regex
const OUTPUT_START = /\x1b\](633|133);C[^\x07]*\x07?/;
// After every command zsh draws an inverted % or #, which shows only if the output did not end its line.
// eslint-disable-next-line no-control-regex
const ZSH_END_MARK = /\x1b\[1m\x1b\[7m[%#](?:\x1b\[\d*m)+ +\r ?\r/;
const DRAIN_MS = 2000;

interface Followed {
  terminal: vscode.Terminal;
  recording: Recording;
  /** The terminal's latest command until this one began. */
  previous: Recording | undefined;
  drained: Promise<void>;
  printed: boolean;
}

/**
 * Holds the latest command of every terminal, in memory only.
 *
 * VS Code also reports an empty Enter and a Ctrl+C at the prompt as executions, and sends a Ctrl+C itself when it must
 * clear a half-typed line. Those end with neither output nor an exit code, and are not taken for commands.
 * Bash reports a subshell in just the same way, so only the screen can tell.
 */
export class Watcher implements vscode.Disposable {
  readonly latest = new Map<vscode.Terminal, Recording | undefined>();
  /** Terminals where a subshell may have run since the latest command, and whether it overflowed the scrollback. */
  private readonly unreported = new Map<vscode.Terminal, boolean>();
  private readonly followed = new Map<vscode.TerminalShellExecution, Followed>();
  private readonly ours = new WeakSet<Recording>();
  private ending = Promise.resolve();
  private readonly typed = new vscode.EventEmitter<Recording>();
  /** Fires at the end of every command that the run tool did not start. */
  readonly onTyped = this.typed.event;

  private readonly listeners = vscode.Disposable.from(
    vscode.window.onDidStartTerminalShellExecution(({ terminal, execution }) => this.start(terminal, execution)),
    vscode.window.onDidEndTerminalShellExecution(({ execution, exitCode }) => (this.ending = this.end(execution, exitCode))),
    vscode.window.onDidCloseTerminal((terminal) => this.close(terminal)),
  );

  /** Records an execution that we started. Call it at once: VS Code keeps no output for a late reader. */
  follow(terminal: vscode.Terminal, execution: vscode.TerminalShellExecution, command: string): Recording {
    const recording = new Recording(command, execution.cwd?.fsPath, execution.commandLine.value);
    this.ours.add(recording);
    this.record(terminal, execution, recording);
    return recording;
  }

  /** The terminal's latest command. Where VS Code may have missed it or its output, the screen fills in. */
  async latestIn(terminal: vscode.Terminal): Promise<Recording | undefined> {
    await this.ending;
    const latest = this.latest.get(terminal);
    const overflowed = this.unreported.get(terminal);
    const maybeSubshell = overflowed !== undefined;
    const lost = latest?.chunks.length === 0;
    const screen = !latest?.running && (maybeSubshell || lost) ? await screenOf(terminal) : [];
    if (screen.length && this.latest.get(terminal) === latest) {
      const cwd = terminal.shellIntegration?.cwd?.fsPath;
      const subshell = maybeSubshell && (subshellAfter(screen, latest, cwd) ?? (overflowed && wholeScreen(screen, cwd)));
      this.latest.set(terminal, subshell || (lost && recovered(screen, latest)) || latest);
      this.unreported.delete(terminal);
    }
    return this.latest.get(terminal);
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private start(terminal: vscode.Terminal, execution: vscode.TerminalShellExecution): void {
    if (this.followed.has(execution)) {
      return;
    }
    // A shell that reports other words than we typed starts an execution of its own, and ours would never end.
    const latest = this.latest.get(terminal);
    const isOurs = latest?.running && this.ours.has(latest);
    this.record(terminal, execution, isOurs ? latest : new Recording(execution.commandLine.value, execution.cwd?.fsPath));
  }

  private record(terminal: vscode.Terminal, execution: vscode.TerminalShellExecution, recording: Recording): void {
    const copy = async () => {
      for await (const chunk of execution.read()) {
        followed.printed ||= chunk.replace(OUTPUT_START, "") !== "";
        recording.add(chunk.replace(ZSH_END_MARK, ""));
      }
    };
    const followed = { terminal, recording, previous: this.latest.get(terminal), drained: copy(), printed: false };
    this.followed.set(execution, followed);
    this.latest.set(terminal, recording);
  }

  private async end(execution: vscode.TerminalShellExecution, exitCode: number | undefined): Promise<void> {
    const followed = this.followed.get(execution);
    if (!followed) {
      return;
    }
    await within(DRAIN_MS, followed.drained);
    this.followed.delete(execution);
    const { recording } = followed;
    if (exitCode !== undefined || (followed.printed && recording.command)) {
      recording.end(exitCode, lossOf(recording));
      this.unreported.delete(followed.terminal);
      if (!this.ours.has(recording) && recording.chunks.length) {
        this.typed.fire(recording);
      }
    } else if (!this.ours.has(recording)) {
      this.discard(followed);
    }
  }

  /** Puts back the command that came before an execution that was none. */
  private discard({ terminal, recording, previous }: Followed): void {
    recording.end(undefined);
    for (const later of this.followed.values()) {
      later.previous = later.previous === recording ? previous : later.previous;
    }
    if (this.latest.get(terminal) === recording) {
      this.latest.set(terminal, previous);
      // VS Code takes the screen for the command line, so one that starts with no command has overflowed it.
      const overflowed = /^(?!\s*\().*\n.*\n/.test(recording.command) && !recording.command.endsWith("^C");
      this.unreported.set(terminal, overflowed || this.unreported.get(terminal) === true);
    }
  }

  private close(closed: vscode.Terminal): void {
    this.latest.get(closed)?.end(closed.exitStatus?.code, "the terminal closed, so the last output may be lost");
    this.latest.delete(closed);
    this.unreported.delete(closed);
    for (const [execution, { terminal }] of this.followed) {
      if (terminal === closed) {
        this.followed.delete(execution);
      }
    }
  }
}

function lossOf({ chunks: [first], dropped }: Recording): string | undefined {
  if (first === undefined) {
    return "output lost: the command ran, but VS Code delivered none of its output";
  }
  return dropped || OUTPUT_START.test(first) ? undefined : "output lost: VS Code did not deliver its beginning";
}

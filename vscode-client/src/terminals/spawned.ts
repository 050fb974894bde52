import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { homedir } from "node:os";
import * as vscode from "vscode";
import { Recording } from "../recording";
import { WITHOUT_PAGERS } from "./shell";

const WINDOWS = process.platform === "win32";
// A process left in the background keeps the pipe open after its shell has ended.
const DRAIN_MS = 500;

/** A terminal for when shell integration is no use: each command is a child process whose output we display. */
export class SpawnedTerminal implements vscode.Pseudoterminal {
  private readonly writes = new vscode.EventEmitter<string>();
  readonly onDidWrite = this.writes.event;
  private markOpen = () => {};
  /** VS Code ignores what is written before this. */
  private readonly opened = new Promise<void>((resolve) => (this.markOpen = resolve));
  private current?: { child: ChildProcessWithoutNullStreams; recording: Recording };
  private line = "";

  async show(name: string, preserveFocus: boolean): Promise<vscode.Terminal> {
    const terminal = vscode.window.createTerminal({ name, pty: this });
    terminal.show(preserveFocus);
    await this.opened;
    return terminal;
  }

  open(): void {
    this.markOpen();
  }

  close(): void {
    this.signal("SIGHUP");
  }

  run(command: string, cwd: string | undefined): Recording {
    const recording = new Recording(command, cwd);
    recording.remarks.push("ran without shell integration: cd and exported variables do not carry over");
    const options = { cwd, env: { ...process.env, ...WITHOUT_PAGERS } };
    const child = WINDOWS
      ? spawn(command, { ...options, shell: vscode.env.shell })
      : // One pipe for both streams keeps their order, and a process group lets Ctrl+C reach every child.
        spawn("/bin/sh", ["-c", 'exec "$0" -c "$1" 2>&1', vscode.env.shell, command], { ...options, detached: true });
    return this.attach(child, recording);
  }

  /** Runs a program with no shell between, so that its arguments need no quoting. */
  runProgram(program: string, args: string[]): Recording {
    const child = spawn(program, args, { cwd: homedir(), detached: !WINDOWS });
    return this.attach(child, new Recording([program, ...args].join(" "), undefined));
  }

  private attach(child: ChildProcessWithoutNullStreams, recording: Recording): Recording {
    this.display(`$ ${recording.command}\n`);
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (chunk: string) => {
        recording.add(chunk);
        this.display(chunk);
      });
    }
    const end = (code: number | null, signal: string | null) =>
      recording.end(code ?? undefined, signal ? `stopped by ${signal}` : undefined);
    child.on("close", end);
    child.on("exit", (code, signal) => setTimeout(() => setImmediate(end, code, signal), DRAIN_MS));
    child.on("error", (error) => recording.end(undefined, `could not start: ${error.message}`));
    child.stdin.on("error", () => this.display("[the command no longer reads input]\n"));
    this.current = { child, recording };
    return recording;
  }

  /** What a terminal driver would do: echo, edit a line, and act on Ctrl+C and Ctrl+D. */
  handleInput(keys: string): void {
    for (const key of keys) {
      if (key === "\x03") {
        this.signal("SIGINT");
      } else if (key === "\x04") {
        this.current?.child.stdin.end();
      } else if (key === "\x7f") {
        this.display(this.line ? "\b \b" : "");
        this.line = this.line.slice(0, -1);
      } else if (key === "\r") {
        this.display("\n");
        this.current?.recording.add("\n");
        this.current?.child.stdin.write(`${this.line}\n`);
        this.line = "";
      } else {
        this.display(key);
        this.line += key;
      }
    }
  }

  private signal(signal: NodeJS.Signals): void {
    const child = this.current?.child;
    if (child?.pid && child.exitCode === null && child.signalCode === null) {
      process.kill(WINDOWS ? child.pid : -child.pid, signal);
    }
  }

  private display(text: string): void {
    this.writes.fire(text.replace(/\r?\n/g, "\r\n"));
  }
}

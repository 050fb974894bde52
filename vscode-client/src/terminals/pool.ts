import * as vscode from "vscode";
import { workspaceFolder } from "../executable";
import type { Recording } from "../recording";
import { nextEvent, Queue } from "../waiting";
import { openShell } from "./shell";
import { SpawnedTerminal } from "./spawned";
import { toType } from "./typing";
import type { Watcher } from "./watcher";

const SHELL_TIMEOUT_MS = 60_000;

export interface Started {
  terminal: vscode.Terminal;
  recording: Recording;
}

/** The terminals that agents' commands run in. One is reused until a command keeps it busy. */
export class TerminalPool {
  /** The one used last comes first. */
  private shells: vscode.Terminal[] = [];
  private readonly spawned = new Map<vscode.Terminal, SpawnedTerminal>();
  private readonly shellsWithoutIntegration = new Set<string>();
  private readonly starts = new Queue();
  private opened = 0;

  constructor(private readonly watcher: Watcher) {}

  /** The folder in which the next command will start. */
  get cwd(): string | undefined {
    const open = this.shells.filter((terminal) => !terminal.exitStatus);
    return (this.idle(open) ?? open[0])?.shellIntegration?.cwd?.fsPath ?? workspaceFolder();
  }

  start(command: string, token: vscode.CancellationToken): Promise<Started> {
    return this.starts.add(async () => {
      // A window that has just opened takes a moment to find the default shell.
      if (!vscode.env.shell && !(await nextEvent(SHELL_TIMEOUT_MS, vscode.env.onDidChangeShell, Boolean))) {
        throw new Error("The command did not run: VS Code has found no default shell.");
      }
      const typed = toType(vscode.env.shell, command);
      const shell = typed && this.hasIntegration() ? await this.shell() : undefined;
      const terminal = shell ?? (await this.spawnedTerminal());
      // Opening a terminal takes long enough for a person to change their mind.
      if (token.isCancellationRequested) {
        throw new vscode.CancellationError();
      }
      terminal.show(true);
      const recording = shell
        ? this.watcher.follow(shell, shell.shellIntegration!.executeCommand(typed!.line), command)
        : this.spawned.get(terminal)!.run(command, this.cwd);
      if (shell && typed?.remark) {
        recording.remarks.push(typed.remark);
      }
      this.watcher.latest.set(terminal, recording);
      return { terminal, recording };
    });
  }

  private hasIntegration(): boolean {
    const enabled = vscode.workspace.getConfiguration("terminal.integrated.shellIntegration").get("enabled", true);
    return enabled && !this.shellsWithoutIntegration.has(vscode.env.shell);
  }

  private idle(terminals: Iterable<vscode.Terminal>): vscode.Terminal | undefined {
    return [...terminals].find((terminal) => !terminal.exitStatus && !this.watcher.latest.get(terminal)?.running);
  }

  private async shell(): Promise<vscode.Terminal | undefined> {
    const terminal = this.idle(this.shells) ?? (await openShell(this.nextName(), this.cwd, this.watcher));
    if (terminal) {
      this.shells = [terminal, ...this.shells.filter((other) => other !== terminal && !other.exitStatus)];
    } else {
      this.shellsWithoutIntegration.add(vscode.env.shell);
    }
    return terminal;
  }

  private async spawnedTerminal(): Promise<vscode.Terminal> {
    const idle = this.idle(this.spawned.keys());
    if (idle) {
      return idle;
    }
    const pty = new SpawnedTerminal();
    const terminal = await pty.show(this.nextName(), true);
    this.spawned.set(terminal, pty);
    return terminal;
  }

  private nextName(): string {
    this.opened += 1;
    return this.opened === 1 ? "termprune" : `termprune ${this.opened}`;
  }
}

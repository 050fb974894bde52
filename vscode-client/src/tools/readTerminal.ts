import * as vscode from "vscode";
import { isProfiler } from "../profiler";
import type { Focus } from "../protocol";
import type { Watcher } from "../terminals/watcher";
import { type Reader, toolResult } from "./reader";

interface ReadInput extends Focus {
  terminal?: string;
  waitSeconds?: number;
}

export class ReadTerminalTool implements vscode.LanguageModelTool<ReadInput> {
  constructor(
    private readonly watcher: Watcher,
    private readonly reader: Reader,
  ) {}

  async invoke({ input }: vscode.LanguageModelToolInvocationOptions<ReadInput>, token: vscode.CancellationToken) {
    const { task, budget, waitSeconds = 0 } = input;
    const terminal = this.find(input.terminal);
    const recording = await this.watcher.latestIn(terminal);
    const name = JSON.stringify(terminal.name);
    if (!recording) {
      const why = terminal.shellIntegration ? "no command has been seen in it" : "it has no shell integration";
      return toolResult(`[the output of terminal ${name} is not available: ${why}]\n`);
    }
    const text = await this.reader.read(terminal, recording, { task, budget }, { seconds: waitSeconds, token });
    return toolResult(`[terminal ${name}: ${recording.command}]\n${text}`);
  }

  /** Names repeat ("bash"): the active terminal wins, then the one with the newest command. */
  private find(name: string | undefined): vscode.Terminal {
    const { activeTerminal } = vscode.window;
    const terminals = vscode.window.terminals.filter((terminal) => !isProfiler(terminal));
    const startedAt = (terminal: vscode.Terminal) => this.watcher.latest.get(terminal)?.startedAt ?? 0;
    const named = terminals.filter((terminal) => !name || terminal.name === name);
    const found = named.find((terminal) => terminal === activeTerminal) ?? named.sort((a, b) => startedAt(b) - startedAt(a))[0];
    if (!found) {
      const names = terminals.map((terminal) => JSON.stringify(terminal.name)).join(", ");
      throw new Error(names ? `No terminal is named ${JSON.stringify(name)}. Open terminals: ${names}.` : "No terminal is open.");
    }
    return found;
  }
}

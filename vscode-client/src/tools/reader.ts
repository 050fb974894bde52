import * as vscode from "vscode";
import type { Bridge } from "../bridge";
import type { Focus } from "../protocol";
import type { Recording } from "../recording";
import { Relay, type RelayOptions } from "../relay";
import { within } from "../waiting";

const POLL_MS = 200;
const PROMPT_SILENCE_MS = 1500;
const STARTUP_SILENCE_MS = 3000;

export interface Patience {
  seconds: number;
  /** Stop waiting once the output pauses. */
  background?: boolean;
  token: vscode.CancellationToken;
}

export function toolResult(text: string): vscode.LanguageModelToolResult {
  return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);
}

/** Waits for commands, and words what an agent reads of them. */
export class Reader {
  /** One for each command, so that it is one call of the log however often it is read. */
  private readonly relays = new WeakMap<Recording, Relay>();

  constructor(private readonly bridge: Bridge) {}

  async read(terminal: vscode.Terminal, recording: Recording, focus: Focus, patience: Patience): Promise<string> {
    const relay = this.relayOf(recording, focus);
    const prompt = await this.wait(recording, patience);
    const { text, remarks, running } = await relay.read(focus);
    if (running) {
      remarks.push(...remarksWhileRunning(terminal, recording, prompt));
    }
    const output = text === "" || text.endsWith("\n") ? text : `${text}\n`;
    return output + remarks.map((remark) => `[${remark}]\n`).join("");
  }

  /** Logs a command that no agent has asked for. */
  log(recording: Recording): void {
    this.relayOf(recording, { logOnly: true });
  }

  private relayOf(recording: Recording, options: RelayOptions): Relay {
    const relay = this.relays.get(recording) ?? new Relay(this.bridge, recording, options);
    this.relays.set(recording, relay);
    return relay;
  }

  /** Returns when the command ends or patience does; with the prompt, if it has stopped at one. */
  private async wait(recording: Recording, { seconds, background, token }: Patience): Promise<string | undefined> {
    const deadline = Date.now() + seconds * 1000;
    let checkedTail = "";
    while (recording.running && !token.isCancellationRequested) {
      const silence = Date.now() - recording.lastOutputAt;
      if (silence >= PROMPT_SILENCE_MS && recording.tail !== checkedTail) {
        checkedTail = recording.tail;
        const answer = await this.bridge.tryRequest("prompt", { tail: checkedTail });
        if (answer?.prompt) {
          return answer.prompt;
        }
      }
      if (Date.now() >= deadline || (background && silence >= STARTUP_SILENCE_MS)) {
        break;
      }
      await within(POLL_MS, recording.ended);
    }
    return undefined;
  }
}

function remarksWhileRunning(terminal: vscode.Terminal, recording: Recording, prompt: string | undefined): string[] {
  const where = `terminal ${JSON.stringify(terminal.name)}`;
  const seconds = Math.round((Date.now() - recording.startedAt) / 1000);
  const state = prompt
    ? `waiting for input in ${where}: ${JSON.stringify(prompt)}; ask the user to answer there, then call termprune_read_terminal`
    : `still running in ${where} after ${seconds} s; termprune_read_terminal returns later output`;
  return recording.chunks.length ? [state] : ["no output has reached us yet", state];
}

import { stripVTControlCharacters } from "node:util";
import type * as vscode from "vscode";
import type { Bridge } from "./bridge";
import { type Focus, type Result, SESSION } from "./protocol";
import type { Recording } from "./recording";
import { Queue } from "./waiting";

// Chat puts a result over 8 KiB in a file, which costs the agent a turn to read. This leaves room for remarks.
const INLINE_CHARACTERS = 7800;
// Titles and links, which stripVTControlCharacters garbles when they hold a space.
// eslint-disable-next-line no-control-regex
const OPERATING_SYSTEM_COMMAND = /\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)/g;

/** A progress bar redraws its line after each carriage return, and the terminal shows only the last. */
function lastFrame(line: string): string {
  const frames = line.split("\r");
  return frames.findLast((frame) => frame.trim()) ?? frames[0]!;
}

function withLimit<Options extends Focus>(options: Options) {
  return { ...options, limit: options.budget ? undefined : INLINE_CHARACTERS };
}

/** What the agent reads of a command: its output, and our remarks on it. */
export interface Reading {
  text: string;
  remarks: string[];
  running: boolean;
}

export type RelayOptions = Focus & { logOnly?: boolean };

/** Streams a recording to the bridge as one call of the log. */
export class Relay {
  private stream?: { id: string; forwarding: vscode.Disposable; dropped: number };
  private final?: Result;
  private wasRead = false;
  private problem = "";
  private readonly steps = new Queue();

  constructor(
    private readonly bridge: Bridge,
    readonly recording: Recording,
    private readonly options: RelayOptions,
  ) {
    void this.attempt(() => this.open());
    // The call is logged even if nobody waits for its end.
    void recording.ended.then(() => this.attempt(() => this.finish()));
  }

  /** The output so far: as the server prunes it, or raw if the server cannot. */
  async read(focus: Focus = {}): Promise<Reading> {
    const { running, exitCode } = this.recording;
    const ask = () => this.attempt(() => (running ? this.update(focus) : this.finished(focus)));
    // The second try replays the output, should the first find a new server that knows nothing of it.
    const result = (await ask()) ?? (await ask());
    const remarks = [...this.recording.remarks];
    const dropped = result?.changed && this.stream ? this.stream.dropped : this.recording.dropped;
    if (dropped) {
      remarks.push(`output lost: the first ${dropped} characters did not fit in memory`);
    }
    if (!result) {
      remarks.push(`not pruned: ${this.problem}`);
    }
    const footerHasExitCode = result?.changed && result.text.includes(`\n[exit ${exitCode}; `);
    if (!running && !footerHasExitCode) {
      remarks.push(exitCode === undefined ? "ended; exit code unknown" : `exit ${exitCode}`);
    }
    return { text: result?.changed ? result.text : this.rawText(), remarks, running };
  }

  private rawText(): string {
    const output = this.recording.chunks.join("").replace(OPERATING_SYSTEM_COMMAND, "");
    return stripVTControlCharacters(output).split("\n").map(lastFrame).join("\n");
  }

  private attempt<T>(step: () => Promise<T>): Promise<T | undefined> {
    return this.steps.add(() =>
      step().catch((error: Error) => {
        if (error.message !== this.problem) {
          this.bridge.log.warn(`Could not relay a command's output: ${error.message}`);
        }
        this.problem = error.message;
        this.stream?.forwarding.dispose();
        this.stream = undefined;
        return undefined;
      }),
    );
  }

  private async open(): Promise<string> {
    if (!this.stream) {
      const { command, cwd } = this.recording;
      // Lines of an earlier call may belong to another chat, so they are never folded as repeats.
      const details = { command, cwd, agent: "vscode", session: SESSION, foldRepeats: false, ...withLimit(this.options) };
      const { stream: id } = await this.bridge.request("start", details);
      const send = (chunk: string) => this.bridge.sendChunk(id, chunk);
      this.recording.chunks.forEach(send);
      this.stream = { id, forwarding: this.recording.onOutput(send), dropped: this.recording.dropped };
    }
    return this.stream.id;
  }

  private async update(focus: Focus): Promise<Result> {
    return this.final ?? this.bridge.request("update", { stream: await this.open(), ...focus });
  }

  /** The view that was logged serves the first reading. Any other is pruned afresh, and not logged again. */
  private async finished(focus: Focus): Promise<Result> {
    const final = await this.finish();
    const { task, budget, logOnly } = this.options;
    const fits = !this.wasRead && !logOnly && focus.task === task && focus.budget === budget;
    this.wasRead = true;
    return fits || !final.id ? final : this.bridge.request("reread", { id: final.id, ...withLimit(focus) });
  }

  private async finish(): Promise<Result> {
    const { exitCode, startedAt, endedAt = startedAt } = this.recording;
    const durationMs = endedAt - startedAt;
    this.final ??= await this.bridge.request("end", { stream: await this.open(), exitCode, durationMs });
    return this.final;
  }
}

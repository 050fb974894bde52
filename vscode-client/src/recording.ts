import * as vscode from "vscode";

const MOST_CHARACTERS = 32_000_000;
const TAIL_CHARACTERS = 2000;

/** One command's output, in memory. It is what lets output outlive the server. */
export class Recording {
  readonly chunks: string[] = [];
  readonly startedAt = Date.now();
  lastOutputAt = this.startedAt;
  endedAt?: number;
  exitCode?: number;
  /** The last few lines, where a prompt would be. */
  tail = "";
  /** How many characters of the beginning no longer fit in memory. */
  dropped = 0;
  /** What the agent must know about how this ran, such as that output was lost. */
  readonly remarks: string[] = [];

  private size = 0;
  private markEnded = () => {};
  private readonly output = new vscode.EventEmitter<string>();
  readonly onOutput = this.output.event;
  readonly ended = new Promise<void>((resolve) => (this.markEnded = resolve));

  constructor(
    readonly command: string,
    readonly cwd: string | undefined,
    /** The command as it stands at the prompt. */
    readonly typed = command,
  ) {}

  get running(): boolean {
    return this.endedAt === undefined;
  }

  add(chunk: string): void {
    if (!this.running) {
      return;
    }
    this.chunks.push(chunk);
    this.size += chunk.length;
    while (this.size - this.dropped > MOST_CHARACTERS) {
      this.dropped += this.chunks.shift()!.length;
    }
    this.tail = (this.tail + chunk).slice(-TAIL_CHARACTERS);
    this.lastOutputAt = Date.now();
    this.output.fire(chunk);
  }

  end(exitCode: number | undefined, remark?: string): void {
    if (!this.running) {
      return;
    }
    this.endedAt = Date.now();
    this.exitCode = exitCode;
    if (remark) {
      this.remarks.push(remark);
    }
    this.markEnded();
  }
}

import { homedir } from "node:os";
import * as vscode from "vscode";
import { LanguageClient, RevealOutputChannelOn, State } from "vscode-languageclient/node";
import { findExecutable } from "./executable";
import type { Requests } from "./protocol";
import { offerInstallation } from "./setup";
import { Queue, within } from "./waiting";

const ANSWER_TIMEOUT_MS = 60_000;

/** The `termprune bridge` process. The language client starts it again when it crashes. */
export class Bridge {
  private client?: LanguageClient;
  private isMissing = false;
  private starting: Promise<unknown> = Promise.resolve();
  private readonly restarts = new Queue();
  private readonly changes = new vscode.EventEmitter<void>();
  /** Fires when the server starts or stops, and when it has logged a call. */
  readonly onDidChange = this.changes.event;
  private readonly outdated = new vscode.EventEmitter<string>();
  /** Fires with the address of a call's view that has changed. */
  readonly onDidOutdate = this.outdated.event;

  constructor(readonly log: vscode.LogOutputChannel) {}

  restart(): Promise<unknown> {
    this.starting = this.restarts.add(async () => {
      await this.stop();
      await this.start().catch((error: Error) => this.log.error(error));
      this.changed();
    });
    return this.starting;
  }

  /** Starts the server if its executable was missing and has been installed since. */
  async lookAgain(): Promise<void> {
    if (this.isMissing && (await findExecutable().catch(() => undefined)) && this.isMissing) {
      this.isMissing = false;
      await this.restart();
    }
  }

  changed(): void {
    this.changes.fire();
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error: Error) => this.log.warn(error.message));
  }

  /** Rejects when the server is down, refuses, or does not answer in time. */
  async request<Name extends keyof Requests>(name: Name, params: Requests[Name][0]): Promise<Requests[Name][1]> {
    const answer = await within(ANSWER_TIMEOUT_MS, this.send<Requests[Name][1]>(`termprune/${name}`, params));
    if (answer === undefined) {
      throw new Error("the termprune server did not answer");
    }
    if (["end", "pause", "trust"].includes(name)) {
      this.changed();
    }
    return answer;
  }

  /** For requests that we can do without: a failure is logged and gives undefined. */
  async tryRequest<Name extends keyof Requests>(name: Name, params: Requests[Name][0]) {
    return this.request(name, params).catch((error: Error) => void this.log.warn(`${name}: ${error.message}`));
  }

  async contentOf(uri: string): Promise<string> {
    return (await this.send<{ text: string }>("workspace/textDocumentContent", { uri })).text;
  }

  /** A chunk that cannot be sent dies with its stream, which the next request on that stream reveals. */
  sendChunk(stream: string, data: string): void {
    if (this.client?.isRunning()) {
      this.client.sendNotification("termprune/chunk", { stream, data }).catch(() => undefined);
    }
  }

  private async send<Answer>(method: string, params: object): Promise<Answer> {
    await this.starting;
    if (!this.client?.isRunning()) {
      throw new Error("the termprune server is not running");
    }
    return this.client.sendRequest<Answer>(method, params);
  }

  private async start(): Promise<void> {
    this.isMissing = false;
    const command = await findExecutable().catch((error: Error) => {
      this.isMissing = true;
      void offerInstallation(error.message);
      throw error;
    });
    this.log.info(`Starting ${command} bridge`);
    this.client = new LanguageClient(
      "termprune",
      // Away from the workspace, whose files a launcher such as a pyenv shim would obey.
      { command, args: ["bridge"], options: { cwd: homedir() } },
      {
        documentSelector: [
          { scheme: "termprune" },
          { scheme: "file", pattern: "**/{.termprune,rules,builtin-rules}/*.{yaml,yml}" },
        ],
        initializationOptions: { trusted: vscode.workspace.isTrusted },
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
      },
    );
    this.client.onDidChangeState(({ newState }) => newState !== State.Starting && this.changed());
    await this.client.start();
    this.client.onRequest("workspace/textDocumentContent/refresh", ({ uri }: { uri: string }) => this.outdated.fire(uri));
  }
}

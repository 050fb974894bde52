import * as vscode from "vscode";
import type { Bridge } from "../bridge";
import { type Focus, type Quietened, SESSION } from "../protocol";
import type { TerminalPool } from "../terminals/pool";
import { type Reader, toolResult } from "./reader";

const TIMEOUT_SECONDS = 120;
const BACKGROUND_SECONDS = 15;
// Such characters act as keys in a terminal, or make the confirmation show something other than what runs.
const UNPRINTABLE = /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/u;

interface RunInput extends Focus {
  command: string;
  timeoutSeconds?: number;
  background?: boolean;
}

export class RunTool implements vscode.LanguageModelTool<RunInput> {
  /** Commands whose confirmation showed quiet flags. What runs is what was shown, even if rules change in between. */
  private readonly quietened = new Map<string, Quietened>();

  constructor(
    private readonly bridge: Bridge,
    private readonly pool: TerminalPool,
    private readonly reader: Reader,
  ) {}

  async prepareInvocation({ input }: vscode.LanguageModelToolInvocationPrepareOptions<RunInput>) {
    const asked = checkedCommand(input);
    const cwd = this.pool.cwd;
    const quiet = await this.bridge.tryRequest("quieten", { command: asked, cwd, session: SESSION });
    this.quietened.delete(asked);
    if (quiet?.remark) {
      this.quietened.set(asked, quiet);
    }
    const command = quiet?.command ?? asked;
    return {
      invocationMessage: new vscode.MarkdownString().appendText(`Running ${command.split("\n")[0]}`),
      confirmationMessages: {
        title: "Run this command in the terminal?",
        message: new vscode.MarkdownString().appendCodeblock(command, "shellscript").appendText(cwd ? `in ${cwd}` : ""),
      },
    };
  }

  async invoke({ input }: vscode.LanguageModelToolInvocationOptions<RunInput>, token: vscode.CancellationToken) {
    const asked = checkedCommand(input);
    const quiet = this.quietened.get(asked);
    const { terminal, recording } = await this.pool.start(quiet?.command ?? asked, token);
    if (quiet?.remark) {
      recording.remarks.push(quiet.remark);
    }
    const { task, budget, background, timeoutSeconds = background ? BACKGROUND_SECONDS : TIMEOUT_SECONDS } = input;
    const interruption = token.onCancellationRequested(() => {
      if (recording.running) {
        recording.remarks.push("cancelled with Ctrl+C");
        terminal.sendText("\x03", false);
      }
    });
    try {
      const patience = { seconds: timeoutSeconds, background, token };
      return toolResult(await this.reader.read(terminal, recording, { task, budget }, patience));
    } finally {
      interruption.dispose();
    }
  }
}

function checkedCommand(input: RunInput): string {
  if (!vscode.workspace.isTrusted) {
    throw new Error("Commands do not run in an untrusted workspace.");
  }
  const command = typeof input.command === "string" ? input.command.replaceAll("\r\n", "\n").trim() : "";
  if (!command) {
    throw new Error("`command` must be a shell command.");
  }
  if (UNPRINTABLE.test(command)) {
    throw new Error("`command` holds a control character. Write it as an escape, as in printf '\\033'.");
  }
  return command;
}

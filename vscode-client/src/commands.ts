import * as vscode from "vscode";
import type { Bridge } from "./bridge";
import { openProfiler } from "./profiler";
import type { LoggedCall } from "./protocol";
import { connectAgent, install, tickSteps } from "./setup";

type View = "pruned" | "original";

export function registerCommands(bridge: Bridge): vscode.Disposable[] {
  const commands = {
    openProfiler,
    install: () => install().then(() => bridge.lookAgain()),
    logBuiltInAgent: () => connectAgent().then(() => bridge.changed()),
    trustRules: (folder?: string) => trustRules(bridge, folder),
    openPruned: (source: unknown) => openCall(bridge, "pruned", source),
    openOriginal: (source: unknown) => openCall(bridge, "original", source),
    pause: () => bridge.request("pause", { paused: true }),
    resume: () => bridge.request("pause", { paused: false }),
    restart: () => bridge.restart(),
    showLog: () => bridge.log.show(),
  };
  return Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`termprune.${name}`, run));
}

/** `folder` comes from the lens in a rule file; the status bar and the palette mean the workspace's. */
async function trustRules(bridge: Bridge, folder?: string): Promise<void> {
  folder ??= (await bridge.request("status", {})).untrusted ?? undefined;
  if (!folder) {
    return void vscode.window.showInformationMessage("This workspace has no rules that wait for your trust.");
  }
  const detail = "They decide what agents see of commands here. Read them first: any change turns them off again.";
  if (await vscode.window.showWarningMessage(`Trust the rules in ${folder}?`, { modal: true, detail }, "Trust")) {
    await bridge.request("trust", { folder });
  }
}

/** `source` is the open view when the editor's title button calls this; from the palette, the person picks a call. */
async function openCall(bridge: Bridge, view: View, source: unknown): Promise<void> {
  const uri =
    source instanceof vscode.Uri
      ? source.with({ path: source.path.replace(/\.(pruned|original)\./, `.${view}.`) })
      : await pickCall(bridge, view);
  if (uri) {
    await vscode.window.showTextDocument(uri, { preview: false });
    await tickSteps({ trace: true });
  }
}

async function pickCall(bridge: Bridge, view: View): Promise<vscode.Uri | undefined> {
  const calls = await bridge.request("calls", {});
  const picker = vscode.window.createQuickPick<ReturnType<typeof itemOf>>();
  picker.placeholder = calls.length ? "Search by command or id" : "No call is logged yet. Ask an agent to run a command.";
  picker.matchOnDescription = true;
  picker.items = calls.map(itemOf);
  // The first list holds only the latest calls, so a search goes to the log.
  picker.onDidChangeValue(async (search) => {
    const found = await bridge.tryRequest("calls", { search });
    if (found && search === picker.value) {
      picker.items = found.map(itemOf);
    }
  });
  const picked = await new Promise<(typeof picker.items)[number] | undefined>((resolve) => {
    picker.onDidAccept(() => resolve(picker.selectedItems[0]));
    picker.onDidHide(() => resolve(undefined));
    picker.show();
  });
  picker.dispose();
  return picked && vscode.Uri.parse(picked.call[`${view}Uri`]);
}

function itemOf(call: LoggedCall) {
  const exit = call.exitCode === null ? "" : `exit ${call.exitCode}, `;
  return {
    call,
    // VS Code would draw $(name) as an icon.
    label: call.command.replaceAll("$(", "\\$("),
    description: call.id,
    detail: `${exit}${call.tokensShown} of ${call.tokensRaw} tokens shown, ${new Date(call.time * 1000).toLocaleString()}`,
  };
}

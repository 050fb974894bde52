import * as vscode from "vscode";
import type { Bridge } from "./bridge";
import type { Status } from "./protocol";
import { tickSteps } from "./setup";

// Installation, approvals and other agents' calls happen in other processes.
const REFRESH_MS = 10_000;
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

export function describe(status: Status | undefined): { text: string; tooltip: string; command: string } {
  if (!status) {
    const tooltip = "The server is not running, so agents get raw output. Click to start it.";
    return { text: "$(warning) termprune: off", tooltip, command: "termprune.restart" };
  }
  if (status.problem) {
    const tooltip = `Agents get raw output until this is mended. ${status.problem}`;
    return { text: "$(warning) termprune: broken rule", tooltip, command: "termprune.openProfiler" };
  }
  if (status.untrusted && !status.paused) {
    const tooltip = `The rules in ${status.untrusted} are new or have changed, so they are off. Click to trust them.`;
    return { text: "$(shield) termprune: project rules off", tooltip, command: "termprune.trustRules" };
  }
  if (status.paused) {
    const tooltip = "Calls are logged, but nothing is pruned. Click to resume.";
    return { text: "$(debug-pause) termprune: paused", tooltip, command: "termprune.resume" };
  }
  if (!status.pruning) {
    const tooltip = "Calls are logged, but nothing is pruned until you approve a rule. Click to open the profiler.";
    return { text: "$(eye) termprune: observing", tooltip, command: "termprune.openProfiler" };
  }
  return {
    text: `$(filter) termprune: pruning, ${compact.format(status.savedTokens)} tokens saved`,
    tooltip: "An estimate over all logged calls, less what agents fetched back. Click to open the profiler.",
    command: "termprune.openProfiler",
  };
}

export function showStatus(bridge: Bridge): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("termprune.status", vscode.StatusBarAlignment.Right);
  item.name = "termprune";
  const refresh = async () => {
    const status = await bridge.request("status", {}).catch(() => undefined);
    Object.assign(item, describe(status)).show();
    await vscode.commands.executeCommand("setContext", "termprune.paused", status?.paused);
    await tickSteps({ install: Boolean(status), agent: status?.connected, approve: status?.pruning });
  };
  const check = () => void bridge.lookAgain().then(refresh);
  const timer = setInterval(() => vscode.window.state.focused && check(), REFRESH_MS);
  return vscode.Disposable.from(
    item,
    bridge.onDidChange(refresh),
    vscode.window.onDidChangeWindowState(({ focused }) => focused && check()),
    vscode.workspace.onDidSaveTextDocument(({ languageId }) => languageId === "yaml" && check()),
    { dispose: () => clearInterval(timer) },
  );
}

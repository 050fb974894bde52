import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import which from "which";

export function workspaceFolder(): string | undefined {
  return vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
}

export function withHome(name: string): string {
  return name.replace(/^~(?=[\\/])/, homedir);
}

/** The termprune executable: the one that the setting names, or else an installed one. Throws if there is none. */
export async function findExecutable(): Promise<string> {
  // In an untrusted workspace VS Code gives us the user's value only: see restrictedConfigurations.
  const setting = withHome(vscode.workspace.getConfiguration("termprune").get("path", ""));
  const folder = vscode.workspace.isTrusted ? workspaceFolder() : undefined;
  const wanted = folder && /[\\/]/.test(setting) ? path.resolve(folder, setting) : setting;
  const found = await findProgram(wanted || "termprune");
  if (!found) {
    throw new Error(setting ? `termprune.path names no executable: ${wanted}.` : "termprune is not installed.");
  }
  return found;
}

/** Looks on PATH, and where pipx and uv put programs: VS Code keeps the PATH that it started with. */
export async function findProgram(name: string): Promise<string | undefined> {
  const { PATH, PIPX_BIN_DIR, UV_TOOL_BIN_DIR, XDG_BIN_HOME, XDG_DATA_HOME } = process.env;
  const besideData = XDG_DATA_HOME && path.join(XDG_DATA_HOME, "../bin");
  const folders = [PATH, PIPX_BIN_DIR, UV_TOOL_BIN_DIR, XDG_BIN_HOME, besideData, path.join(homedir(), ".local/bin")];
  const candidates = await which(name, { path: folders.filter(Boolean).join(path.delimiter), all: true, nothrow: true });
  // A relative hit would be a file of whichever folder is current.
  return candidates?.find((candidate) => path.isAbsolute(candidate));
}

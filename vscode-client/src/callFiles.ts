import * as vscode from "vscode";
import type { Bridge } from "./bridge";

/** The views of logged calls, as read-only files. VS Code reopens a file after a reload, but no virtual document. */
export class CallFiles implements vscode.FileSystemProvider {
  private changedAt = Date.now();
  private readonly changes = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.changes.event;

  constructor(private readonly bridge: Bridge) {
    bridge.onDidOutdate((uri) => {
      this.changedAt = Date.now();
      this.changes.fire([{ type: vscode.FileChangeType.Changed, uri: vscode.Uri.parse(uri) }]);
    });
  }

  stat(uri: vscode.Uri): vscode.FileStat {
    const type = uri.path.endsWith(".log") ? vscode.FileType.File : vscode.FileType.Directory;
    return { type, ctime: 0, mtime: this.changedAt, size: 0 };
  }

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    return Buffer.from(await this.bridge.contentOf(uri.toString()));
  }

  watch = () => ({ dispose() {} });
  readDirectory = () => [];
  createDirectory = refuse;
  writeFile = refuse;
  delete = refuse;
  rename = refuse;
}

function refuse(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}

// Stands in for VS Code in the unit tests: only what the extension's own logic touches.
export class EventEmitter<T> {
  private readonly listeners = new Set<(value: T) => void>();
  readonly event = (listener: (value: T) => void) => {
    this.listeners.add(listener);
    return { dispose: () => void this.listeners.delete(listener) };
  };

  fire(value: T): void {
    [...this.listeners].forEach((listener) => listener(value));
  }
}

export const Disposable = {
  from: (...parts: { dispose(): void }[]) => ({ dispose: () => parts.forEach((part) => part.dispose()) }),
};

export const starts = new EventEmitter<object>();
export const ends = new EventEmitter<object>();
export const closes = new EventEmitter<object>();
export const window = {
  onDidStartTerminalShellExecution: starts.event,
  onDidEndTerminalShellExecution: ends.event,
  onDidCloseTerminal: closes.event,
};

export const settings = { path: "" };
export const workspace = { isTrusted: true, getConfiguration: () => ({ get: () => settings.path }) };

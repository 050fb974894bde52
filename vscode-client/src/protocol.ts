// The bridge's own messages. docs/bridge.md describes them.
import { randomUUID } from "node:crypto";

/** Tools are not told which chat calls them, so a session is a window. */
export const SESSION = randomUUID();

export interface Focus {
  task?: string;
  budget?: number;
}

export interface Result {
  /** Empty if the log has failed. */
  id: string;
  text: string;
  changed: boolean;
}

export interface Status {
  pruning: boolean;
  paused: boolean;
  savedTokens: number;
  /** Why the rules do not load. */
  problem: string | null;
  /** A folder of the workspace whose rules are off until the person trusts them. */
  untrusted: string | null;
  /** Whether `termprune init vscode` has been run. */
  connected: boolean;
}

export interface Quietened {
  command: string;
  remark: string | null;
}

export interface LoggedCall {
  id: string;
  time: number;
  command: string;
  exitCode: number | null;
  tokensRaw: number;
  tokensShown: number;
  prunedUri: string;
  originalUri: string;
}

export interface CallDetails extends Focus {
  command: string;
  cwd?: string;
  agent: string;
  session: string;
  limit?: number;
  foldRepeats: boolean;
  logOnly?: boolean;
}

export interface ShowParams {
  id: string;
  from?: number;
  to?: number;
  column?: number;
  grep?: string;
  like?: number;
}

/** Each request's parameters and result. */
export interface Requests {
  start: [CallDetails, { stream: string }];
  update: [{ stream: string } & Focus, Result];
  end: [{ stream: string; exitCode?: number; durationMs: number }, Result];
  reread: [{ id: string; limit?: number } & Focus, Result];
  show: [ShowParams, { text: string }];
  quieten: [{ command: string; cwd?: string; session: string }, Quietened];
  prompt: [{ tail: string }, { prompt: string | null }];
  calls: [{ search?: string }, LoggedCall[]];
  status: [object, Status];
  pause: [{ paused: boolean }, Status];
  trust: [{ folder: string }, Status];
}

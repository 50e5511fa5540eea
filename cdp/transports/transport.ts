import type { Observable } from 'rxjs';

export interface Command {
  id: number;
  method: string;
  params?: unknown;
  sessionId?: string;
}

/** A command's result (with `id`) or an event (with `method`). */
export interface Message {
  id?: number;
  result?: unknown;
  error?: { message: string; code?: number };
  method?: string;
  params?: unknown;
  sessionId?: string;
}

/** Carries flat-session CDP to one browser. */
export interface Transport {
  /** Never throws: after the end, a command is dropped. */
  send(command: Command): void;
  readonly messages: Observable<Message>;
  /** Resolves, with the reason in plain words, when either side ends the connection. */
  readonly closed: Promise<string>;
  /** Ends a browser that was launched for this transport, and only lets go of any other. */
  close(): Promise<void>;
}

/** What the engine may assume of the browser behind a transport. */
export interface LinkTraits {
  /** Every tab in sight is the engine's: it may attach to all of them and choose the download folder. */
  owned: boolean;
  /** The browser reads and writes this machine's files. */
  local: boolean;
  /** A person can see its window. */
  visible: boolean;
  /** Its tabs are a program's, and no person answers their dialogs. */
  scripted?: boolean;
  /** Chrome refuses to end a page's script over this link, as it does for an extension. */
  unstoppable?: boolean;
}

export interface Link extends LinkTraits {
  transport: Transport;
}

/** Opens a link, or rejects with a ReinsError. The engine calls it again after a browser is lost. */
export type Connector = () => Promise<Link>;

import { join } from 'node:path';

/** A started tool. Both methods give the text that a model would read. */
export interface Running {
  /** Loads a page and looks at it. */
  view(url: string): Promise<string>;
  /** Clicks the benchmark's button, and looks at the result. */
  step(): Promise<string>;
  /** The server's process, where it has one. */
  pid?: number;
  close(): Promise<void>;
}

export interface Contender {
  name: string;
  start(): Promise<Running>;
}

export interface Setting {
  /** The one browser that all use. */
  chrome: string;
  /** A scratch folder, for whatever a tool writes. */
  folder: string;
}

export const BUTTON = 'Clicked so far';

/** How a model uses a tool. `call` sends it one command or tool call. */
export interface Usage<Call> {
  /** Finds the ref in the line that shows the button. */
  ref: RegExp;
  view(call: Call, url: string): Promise<string>;
  step(call: Call, ref: string): Promise<string>;
}

/** Each step clicks the ref that was shown last, as some tools give a renamed button a new one. */
export function follow<Call>(usage: Usage<Call>, call: Call): Pick<Running, 'view' | 'step'> {
  let ref = 'missing';
  const noteRef = (text: string) => {
    const line = text.split('\n').find((each) => each.includes(`button "${BUTTON}`));
    ref = usage.ref.exec(line ?? '')?.[1] ?? ref;
    return text;
  };
  return { view: (url) => usage.view(call, url).then(noteRef), step: () => usage.step(call, ref).then(noteRef) };
}

export const REINS = {
  program: join(import.meta.dirname, '../../dist/reins.js'),
  ref: new RegExp(`\\[(e\\d+)\\] button "${BUTTON}`),
};

import { format } from 'node:util';
import type { Protocol } from 'devtools-protocol';
import type { Observable } from 'rxjs';
import type { CdpEvent } from '../cdp/connection.ts';
import { type Clock, within } from '../core/clock.ts';
import type { LogOperations } from '../core/log-api.ts';
import type { Performer } from '../core/operations.ts';
import { cut, squeeze } from '../core/text.ts';
import { Log } from './log.ts';
import { isLibrary, ownFrames, parseStack, placeText, type StackFrame } from './stack.ts';

type RemoteObject = Protocol.Runtime.RemoteObject;

const LONGEST = { text: 2_000, object: 6_000, notice: 200 };
const FRAMES_SHOWN = 3;
/** A page that logs without end keeps only previews, once so many questions about its logs have been asked in a second. */
const QUESTIONS_A_SECOND = 30;
const PATIENCE = 500;

interface ConsoleEntry {
  level: string;
  /** The arguments, each as text. */
  parts: string[];
  /** Of the exception, or of the first error that was logged. */
  frames: StackFrame[];
  times: number;
}

export interface ConsoleSource {
  events$: Observable<CdpEvent>;
  clock: Clock;
  host: Performer<Pick<LogOperations, 'describeObjects' | 'mapPlaces'>>;
  /** The frames of a session. */
  framesIn(session: string | undefined): { id: string; url: string }[];
}

const descriptionOf = ({ exception, text }: Protocol.Runtime.ExceptionDetails) =>
  exception?.description ?? `${text} ${exception?.value ?? ''}`;

const summaryOf = (message: string) => cut(message.split('\n', 1).join().trim(), LONGEST.notice);

export const exceptionText = (details: Protocol.Runtime.ExceptionDetails): string => summaryOf(descriptionOf(details));

function previewOf({ value, description, preview, type, subtype }: RemoteObject): string {
  if (subtype === 'error') return squeeze(parseStack(description ?? '').message);
  if (value !== undefined || !preview || subtype === 'node' || subtype === 'date' || subtype === 'regexp')
    return String(value ?? description ?? subtype ?? type);
  const members = preview.properties.map((member) =>
    subtype === 'array' ? member.value : `${member.name}: ${member.value}`,
  );
  const listed = [...members, ...(preview.overflow ? ['…'] : [])].join(', ');
  return subtype === 'array' ? `[${listed}]` : `{${listed}}`;
}

/** A preview is of the moment of the log, so the object is asked for only where that says less than all. */
const isAbridged = ({ preview, subtype, objectId, type }: RemoteObject) =>
  objectId !== undefined &&
  type === 'object' &&
  !['error', 'node', 'date', 'regexp'].includes(subtype ?? '') &&
  (!preview ||
    preview.overflow ||
    preview.entries !== undefined ||
    subtype === 'proxy' ||
    preview.properties.some(
      (member) => (member.type === 'object' && member.subtype !== 'null') || member.value === '…',
    ));

/** Every argument is text by now, which `%o` would put in quotes. */
export function consoleLine(
  { level, parts: [first = '', ...rest], frames, times }: ConsoleEntry,
  origin: string,
): string {
  const message = format(rest.length > 0 ? first.replace(/%[oOdif]/g, '%s') : first, ...rest);
  const stack = ownFrames(frames)
    .slice(0, FRAMES_SHOWN)
    .map((frame) =>
      frame.name ? ` at ${frame.name} (${placeText(frame, origin)})` : ` at ${placeText(frame, origin)}`,
    );
  return `${level}: ${cut(message, 2 * LONGEST.object)}${stack.join('')}${times > 1 ? ` (${times} times)` : ''}`;
}

/** A tab's console: whole objects, and exceptions at the place where their code was written. */
export class ConsoleLog {
  readonly log = new Log<ConsoleEntry>(({ level }) => level === 'uncaught' || level === 'error');
  readonly #asking = { objects: new Set<Promise<unknown>>(), places: new Set<Promise<unknown>>() };
  #asked = { since: 0, count: 0 };
  #last: { key: string; entry: ConsoleEntry } | undefined;

  constructor(private readonly source: ConsoleSource) {
    source.events$.subscribe((event) => this.#note(event));
  }

  turnPage(url: string): void {
    this.#last = undefined;
    this.log.turnPage(url);
  }

  /** Waits a moment for what has been asked about the entries. */
  async catchUp(...kinds: ('objects' | 'places')[]): Promise<void> {
    const open = kinds.flatMap((kind) => [...this.#asking[kind]]);
    if (open.length > 0) await within(this.source.clock, PATIENCE, Promise.all(open));
    // What is slow is not waited for twice.
    for (const kind of kinds) this.#asking[kind].clear();
  }

  /** Where the exception that a notice tells of was thrown. */
  placeOf(text: string, origin: string): string | undefined {
    const entries = this.log.pages.flatMap((page) => page.entries);
    const entry = entries.findLast(
      ({ level, parts: [message = ''] }) => level === 'uncaught' && summaryOf(message) === text,
    );
    const [frame] = ownFrames(entry?.frames ?? []);
    return frame && placeText(frame, origin);
  }

  #note({ method, params, sessionId }: CdpEvent): void {
    if (method === 'Runtime.exceptionThrown') {
      const { url, lineNumber, columnNumber } = params.exceptionDetails;
      const { message, frames } = parseStack(descriptionOf(params.exceptionDetails));
      const thrownAt = url ? [{ url, line: lineNumber + 1, column: columnNumber + 1 }] : [];
      this.#add(
        { level: 'uncaught', parts: [cut(message, LONGEST.text)], frames: frames.length > 0 ? frames : thrownAt },
        [],
        sessionId,
      );
    }
    if (method !== 'Runtime.consoleAPICalled') return;
    const { type: level, args } = params;
    const { frames } = parseStack(args.find(({ subtype }) => subtype === 'error')?.description ?? '');
    this.#add({ level, parts: args.map((arg) => cut(previewOf(arg), LONGEST.text)), frames }, args, sessionId);
  }

  #add(told: Omit<ConsoleEntry, 'times'>, args: RemoteObject[], session: string | undefined): void {
    const abridged = args.flatMap((arg, at) => (isAbridged(arg) ? { at, id: arg.objectId ?? '' } : []));
    const mayAsk = (abridged.length > 0 || told.frames.length > 0) && this.#mayAsk();
    const key = JSON.stringify(told);
    if (key === this.#last?.key && !(mayAsk && abridged.length > 0)) return void this.#last.entry.times++;
    const entry = { ...told, times: 1 };
    this.#last = { key, entry };
    this.log.add(entry);
    if (!mayAsk && entry.level !== 'uncaught') return;
    if (abridged.length > 0) this.#ask('objects', this.#fillIn(entry, abridged, session));
    if (entry.frames.length > 0 && this.#asking.places.size < QUESTIONS_A_SECOND)
      this.#ask('places', this.#map(entry, session));
  }

  #mayAsk(): boolean {
    const now = this.source.clock.now();
    if (now - this.#asked.since > 1_000) this.#asked = { since: now, count: 0 };
    return this.#asked.count++ < QUESTIONS_A_SECOND;
  }

  #ask(kind: 'objects' | 'places', question: Promise<void>): void {
    const open = this.#asking[kind];
    const answered: Promise<unknown> = question.catch(() => {}).then(() => open.delete(answered));
    open.add(answered);
  }

  async #fillIn(
    entry: ConsoleEntry,
    abridged: { at: number; id: string }[],
    session: string | undefined,
  ): Promise<void> {
    const texts = await this.source.host('describeObjects', { session, objects: abridged.map(({ id }) => id) });
    for (const [index, { at }] of abridged.entries())
      entry.parts[at] = cut(texts[index] ?? entry.parts[at] ?? '', LONGEST.object);
  }

  /** Only the page's own scripts are looked into. Another site's map would be a request that nobody asked for. */
  async #map(entry: ConsoleEntry, session: string | undefined): Promise<void> {
    const frames = this.source.framesIn(session);
    const hosts = new Set(frames.map(({ url }) => URL.parse(url)?.hostname));
    const isOwn = (frame: StackFrame) =>
      !isLibrary(frame) && hosts.has(URL.parse(frame.url)?.hostname) && !frames.some(({ url }) => url === frame.url);
    const own = entry.frames.filter(isOwn);
    if (own.length === 0) return;
    const places = own.map(({ url, line, column }) => ({ url, line, column }));
    const found = await this.source.host('mapPlaces', {
      session,
      frames: frames.slice(0, 5).map(({ id }) => id),
      places,
    });
    for (const [at, frame] of own.entries()) Object.assign(frame, found[at]);
  }
}

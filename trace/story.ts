/** A run as a person reads it: call by call, with what each did. */
import { z } from 'zod';
import { ReinsError } from '../core/failure.ts';
import { cut } from '../core/text.ts';
import type { EventType } from './events.ts';
import type { StoredEvent } from './read-trace.ts';
import { isVerb } from './step-events.ts';
import { describeEvent } from './timeline.ts';

const MOST_CALLS = 5_000;
const MOST_CHARACTERS = 200_000_000;
const LONGEST_TITLE = 300;

/** One event of a call. Its text may be a page's. */
export interface StoryLine {
  type: string;
  text: string;
  tone: 'plain' | 'sent' | 'held' | 'failed';
}

export interface StoryCall {
  tool: string;
  /** Its steps by their targets' names, or else its arguments. */
  title: string;
  /** Absent where no reply was recorded. */
  status?: string;
  hasFailed: boolean;
  /** Milliseconds from the start of the run. */
  at?: number;
  ms?: number;
  tokens?: number;
  url?: string;
  reply?: string;
  lines: StoryLine[];
  pictures: { caption: string; picture: string }[];
}

export interface Story {
  task?: string;
  startedAt?: string;
  ending?: string;
  /** What could not be read. */
  notes: string[];
  calls: StoryCall[];
}

const optional = <Type extends z.ZodType>(type: Type) => type.optional().catch(undefined);
const replySchema = z.object({
  ...{ tool: z.string().catch('call'), asked: z.string().catch(''), status: optional(z.string()) },
  ...{ url: optional(z.string()), ms: optional(z.number()), tokens: optional(z.number()), text: optional(z.string()) },
  timestamp: optional(z.string()),
});

type StoredReply = z.infer<typeof replySchema>;

const LABELS: Partial<Record<string, string>> = {
  ...{ nav: 'page', handoff_end: 'answer', page_error: 'page error', tab_close: 'close' },
  ...{ extract: 'look', antibot_detected: 'bot check' },
} satisfies Partial<Record<EventType, string>>;

function toneOf({ event_type: type, data: { outcome, error } }: StoredEvent): StoryLine['tone'] {
  if (type === 'write') {
    const isFine = typeof outcome === 'number' ? outcome < 400 && !error : outcome === 'pending';
    return outcome === 'withheld' ? 'held' : isFine ? 'sent' : 'failed';
  }
  if (type === 'handoff' || type === 'handoff_end') return 'held';
  return /^(page_)?error$|login_failed/.test(type) && outcome !== 'pending' ? 'failed' : 'plain';
}

/** In a trace with no replies, each of these stands for a call of its own. */
const leads = ({ event_type: type, data }: StoredEvent) =>
  isVerb(type) ||
  (type === 'nav' && data.trigger === 'navigate') ||
  ['extract', 'screenshot', 'dom_snapshot', 'tab_close', 'handoff', 'error'].includes(type);

/** Takes a run's events one at a time. */
export class StoryWriter {
  readonly #story: Story = { notes: [], calls: [] };
  #pending: StoredEvent[] = [];
  #size = 0;

  #start: number;

  /** `start` is when the run began, where its first event does not say. */
  constructor(
    private readonly name: string,
    start = Number.NaN,
  ) {
    this.#start = start;
  }

  /** Completes a call with the events so far. */
  reply(record: object): StoryCall {
    return this.#close(this.#pending.splice(0), replySchema.parse(this.#counted(record)));
  }

  add({ replies = [], ...event }: StoredEvent): void {
    const { event_type: type, data, timestamp } = this.#counted(event);
    if (Number.isNaN(this.#start)) this.#start = Date.parse(timestamp ?? '');
    for (const record of replies) this.reply(record);
    if (type === 'session_start') {
      this.#story.task ??= typeof data.task === 'string' ? data.task : undefined;
      this.#story.startedAt ??= timestamp;
    } else if (type === 'session_end') this.#story.ending = describeEvent(event);
    else this.#pending.push(event);
  }

  note(text: string): void {
    if (this.#story.notes.length < 20) this.#story.notes.push(text);
  }

  finish(): Story {
    const groups: StoredEvent[][] = [];
    for (const event of this.#pending.splice(0)) {
      const last = groups.at(-1);
      if (last && !(leads(event) && last.some(leads))) last.push(event);
      else groups.push([event]);
    }
    for (const group of groups) this.#close(group);
    return this.#story;
  }

  #counted<Part>(part: Part): Part {
    this.#size += JSON.stringify(part).length;
    if (this.#size > MOST_CHARACTERS) throw this.#tooLong(`${MOST_CHARACTERS / 1e6} MB of replies and pictures`);
    return part;
  }

  #tooLong(limit: string): ReinsError {
    const advice = `${this.name} is too long to view: the limit is ${limit}. Print it with \`reins trace\` or \`reins replay\`.`;
    return new ReinsError('bad-file', advice);
  }

  #close(events: StoredEvent[], reply?: StoredReply): StoryCall {
    const call = callOf(events, reply);
    const at = Date.parse((reply ?? events[0])?.timestamp ?? '') - (call.ms ?? 0) - this.#start;
    if (!Number.isNaN(at)) call.at = Math.max(0, at);
    if (this.#story.calls.push(call) > MOST_CALLS) throw this.#tooLong(`${MOST_CALLS.toLocaleString('en')} calls`);
    return call;
  }
}

function callOf(events: StoredEvent[], reply?: StoredReply): StoryCall {
  const lines: StoryLine[] = [];
  const pictures: StoryCall['pictures'] = [];
  const steps: string[] = [];
  for (const event of events) {
    const { event_type: type, data } = event;
    const text = describeEvent(event);
    if (isVerb(type)) steps.push(`${type} ${text}`.trim());
    const isEcho = (other: StoredEvent) =>
      other.event_type === 'write' && other.data.url === data.url && other.data.outcome === data.outcome;
    if (type === 'page_error' && events.some(isEcho)) continue;
    if (type !== 'picture') lines.push({ type: LABELS[type] ?? type, text, tone: toneOf(event) });
    else if (typeof data.picture === 'string') pictures.push({ caption: steps.at(-1) ?? text, picture: data.picture });
  }
  const hasBadLine = lines.some(({ tone }) => tone === 'failed');
  if (!reply) {
    const lead = events.find(leads) ?? events[0];
    const title = lead ? describeEvent(lead) : '';
    return {
      tool: LABELS[lead?.event_type ?? ''] ?? lead?.event_type ?? '',
      title,
      hasFailed: hasBadLine,
      lines,
      pictures,
    };
  }
  const { asked, text, timestamp: _, ...rest } = reply;
  const open = events.findLast(({ event_type }) => event_type === 'handoff')?.data;
  const held = rest.status !== 'ok' && typeof open?.control === 'string' && !open.request ? [open.control] : [];
  const answers = lines.flatMap(({ type, text }) =>
    type === LABELS.handoff_end && text.startsWith(`${asked} `) ? text : [],
  );
  const told =
    rest.tool === 'ask'
      ? [...answers, ...steps]
      : rest.tool === 'act' && rest.status !== 'failed'
        ? [...steps, ...held]
        : [];
  const hasFailed = hasBadLine || rest.status === 'failed' || rest.status === 'denied';
  return { ...rest, title: cut(told.join(', ') || asked, LONGEST_TITLE), reply: text, hasFailed, lines, pictures };
}

import type { Verb } from '../core/steps.ts';
import { cut } from '../core/text.ts';
import type { Audit } from './audit.ts';
import type { EventType } from './events.ts';
import type { Line, StoredEvent } from './read-trace.ts';
import { isVerb } from './step-events.ts';

type Data = Line['data'];

const LONGEST_VALUE = 200;

const short = (text: string) => cut(text, LONGEST_VALUE);

const quoted = (value: unknown) => (value === undefined || value === null ? '' : short(JSON.stringify(value)));
const bare = (value: unknown) => (typeof value === 'string' ? short(value) : quoted(value));
const labelled = (label: string, text: string) => text && `${label} ${text}`;
const aside = (text: string) => text && `(${text})`;
const list = (value: unknown) => short([value].flat().map(bare).join(', '));

function place({ role, name, row, selector }: Data): string[] {
  const named = name ? [bare(role), quoted(name)] : [bare(role), bare(selector)];
  return [...named, row === name ? '' : labelled('in', quoted(row))];
}

function step(data: Data): string[] {
  const { target, value, text, values, to, drop, x, y, redacted, secret } = data;
  const hidden = secret ? `{{${bare(secret)}}}` : '[redacted]';
  return [
    ...place(data),
    bare(target),
    redacted ? `= ${hidden}` : labelled('=', quoted(value)),
    quoted(text ?? values),
    labelled('->', typeof drop === 'object' ? place({ ...drop }).join(' ') : quoted(to)),
    labelled('at', x === undefined && y === undefined ? '' : list([x ?? 0, y ?? 0])),
  ];
}

/** The words of an event's line. Types that are not listed are steps. */
const TELLERS: Record<Exclude<EventType, Verb>, (data: Data) => string[]> = {
  session_start: ({ task, model }) => [quoted(task), aside(bare(model))],
  grant: ({ capabilities }) => [list(capabilities)],
  nav: ({ from_url, to_url, trigger }) => [bare(from_url), '->', bare(to_url), aside(bare(trigger))],
  tab_close: ({ tab }) => [bare(tab)],
  submit: ({ form_selector }) => [bare(form_selector)],
  extract: ({ query, result_count, tool }) => [
    quoted(query),
    aside(bare(tool) || labelled('found', bare(result_count))),
  ],
  screenshot: ({ target }) => [bare(target)],
  dom_snapshot: ({ characters }) => [labelled('characters:', bare(characters))],
  antibot_detected: ({ vendor, confidence, evidence }) => [bare(vendor), bare(confidence), aside(list(evidence))],
  login_attempt: ({ provider }) => [bare(provider)],
  login_success: () => [],
  login_failed: ({ reason }) => [bare(reason)],
  mfa_prompt: ({ type }) => [bare(type)],
  mfa_submitted: ({ type }) => [bare(type)],
  handoff: ({ id, kind, control, question, origin, request, rule, words }) => [
    bare(id),
    bare(kind),
    bare(control),
    quoted(question),
    labelled('sends', bare(request)),
    labelled('on', bare(origin)),
    aside([bare(rule), quoted(words || undefined)].filter(Boolean).join(': ')),
  ],
  write: ({ method, url, operation, outcome, error, by }) => [
    bare(method),
    bare(url),
    aside(bare(operation)),
    bare(outcome),
    quoted(error),
    aside(by ? 'by the human' : ''),
  ],
  handoff_end: ({ id, outcome, covered_by }) => [
    bare(id),
    bare(outcome),
    aside(labelled('with the list at', bare(covered_by))),
  ],
  page_error: ({ kind, method, url, outcome, text }) => [bare(method ?? kind), bare(url), bare(outcome), quoted(text)],
  error: ({ tool, step, code }) => [bare(tool), labelled('step', bare(step)), bare(code)],
  picture: ({ url }) => [bare(url)],
  session_end: ({ status, reason, summary }) => [bare(status), aside(bare(reason)), quoted(summary)],
};
const tellers = new Map<string, (data: Data) => string[]>(Object.entries(TELLERS));

export const isEventType = (type: string) => isVerb(type) || tellers.has(type);

/** What an event says, less its type. It holds a page's text, which is not yet safe for a terminal. */
export function describeEvent({ event_type, data }: StoredEvent): string {
  return (tellers.get(event_type) ?? step)(data).filter(Boolean).join(' ');
}

/** Turns each event into a line: its number, the seconds since its task began, its type and its words. */
export function createTimeline(): (event: Line) => string {
  let start = Number.NaN;
  return (event) => {
    const time = Date.parse(event.timestamp ?? '');
    const starts = event.event_type === 'session_start';
    if (starts || Number.isNaN(start)) start = time;
    const seconds = Number.isNaN(time - start) ? '' : `${((time - start) / 1000).toFixed(1)}s`;
    const words = [starts ? bare(event.timestamp) : '', describeEvent(event)].filter(Boolean).join(' ');
    return `${String(event.seq ?? event.line).padStart(4)} ${seconds.padStart(7)}  ${event.event_type.padEnd(16)} ${words}`.trimEnd();
  };
}

export function describeAudit({ granted, unused, ungranted }: Audit): string[] {
  const others = Object.entries(ungranted).map(([name, count]) => `${name} (${count})`);
  const rows = { 'Granted:': granted, 'Never used:': unused, 'Not granted:': others };
  return Object.entries(rows).map(([label, names]) => `${label.padEnd(13)}${names.join(', ') || 'none'}`);
}

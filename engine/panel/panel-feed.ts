import type { Activity, Landmark, StepRecord } from '../../core/activity.ts';
import type { AgentView, FeedEntry } from '../../core/extension-protocol.ts';
import type { HandoffOutcome } from '../../core/handoff.ts';
import type { Request, RequestOf } from '../../core/requests.ts';
import type { Verb } from '../../core/steps.ts';

export type Feed = Pick<AgentView, 'feed' | 'tokens'>;
type Line = Omit<FeedEntry, 'id'>;

const KEPT_ENTRIES = 50;
const QUOTE_LENGTH = 80;

function short(text: string): string {
  return text.length > QUOTE_LENGTH ? `${text.slice(0, QUOTE_LENGTH).toWellFormed()}…` : text;
}

const quoted = (text = '') => `“${short(text)}”`;
const named = (landmark?: Landmark) => (landmark?.name ? quoted(landmark.name) : `the ${landmark?.role ?? 'page'}`);
const chosen = ({ step }: StepRecord) => quoted(step.values?.join(', ') ?? step.text);
const typed = ({ step, redacted }: StepRecord) => (redacted ? 'a secret' : quoted(step.text));

const STEPS: Record<Verb, (record: StepRecord) => string> = {
  goto: ({ step }) => navigation({ tool: 'navigate', url: step.text }),
  click: ({ target }) => `Clicked ${named(target)}`,
  dblclick: ({ target }) => `Double-clicked ${named(target)}`,
  rightclick: ({ target }) => `Right-clicked ${named(target)}`,
  hover: ({ target }) => `Pointed at ${named(target)}`,
  type: (record) => `Typed ${typed(record)} into ${named(record.target)}`,
  replace: (record) => `Replaced ${typed(record)} in ${named(record.target)}`,
  press: ({ step }) => `Pressed ${short(step.text ?? 'a key')}`,
  select: (record) => `Chose ${chosen(record)} in ${named(record.target)}`,
  check: ({ target }) => `Checked ${named(target)}`,
  uncheck: ({ target }) => `Unchecked ${named(target)}`,
  scroll: ({ step, target }) => (step.text ? `Scrolled ${step.text}` : `Scrolled to ${named(target)}`),
  drag: ({ target, drop }) => `Dragged ${named(target)}${drop ? ` onto ${named(drop)}` : ''}`,
  upload: (record) => `Uploaded ${chosen(record)}`,
  wait: ({ step: { target, text, to } }) =>
    text || target ? `Waited for ${quoted(text || target)}` : `Waited for ${quoted(to)} to go`,
  accept: () => 'Accepted the dialog',
  dismiss: () => 'Dismissed the dialog',
  find: ({ step }) => `Searched for ${quoted(step.text)}`,
  read: () => 'Read the page',
};

const HISTORY_WORDS = new Map(
  Object.entries({ back: 'Went back', forward: 'Went forward', reload: 'Reloaded the page' }),
);

function navigation({ url, tab, close }: RequestOf<'navigate'>): string {
  if (close) return 'Closed a tab';
  if (url) return HISTORY_WORDS.get(url) ?? `Opened ${short(url)}`;
  return tab === 'list' ? 'Listed its tabs' : 'Looked at the page';
}

function callInWords(request: Request): string {
  if (request.tool === 'navigate') return navigation(request);
  if (request.tool === 'find') return `Searched for ${quoted(request.query ?? request.role)}`;
  if (request.tool === 'screenshot') return 'Took a screenshot';
  if (request.tool === 'ask') return 'Heard from you';
  if (request.tool !== 'done') return 'Read the page';
  return [request.status === 'success' ? 'Finished' : 'Gave up', short(request.summary ?? '')]
    .filter(Boolean)
    .join(': ');
}

const OUTCOMES: Record<HandoffOutcome, string> = {
  approved: 'You approved',
  refused: 'You refused',
  done: 'You handed the tab back',
  answered: 'You answered',
  withdrawn: 'The request was withdrawn',
  expired: 'The request expired',
};

function lineOf(activity: Activity): Line | undefined {
  if (activity.type === 'step') return { text: STEPS[activity.step.do](activity), tone: 'plain' };
  if (activity.type === 'handoff-ended') {
    const pointed = activity.handoff.kind === 'pick' && activity.outcome === 'done' && !activity.handoff.takenOver;
    return { text: pointed ? 'You pointed at an element' : OUTCOMES[activity.outcome], tone: 'plain' };
  }
  if (activity.type !== 'reply') return undefined;
  const { request, reply, tokens } = activity;
  if (reply.status === 'handoff') return { text: 'Waited for you', tone: 'waiting', tokens };
  if (reply.status === 'denied') return { text: 'Left the step undone', tone: 'failed', tokens };
  if (reply.status === 'failed') return { text: `Failed: ${reply.code?.replaceAll('-', ' ')}`, tone: 'failed', tokens };
  return request.tool === 'act' ? undefined : { text: callInWords(request), tone: 'plain', tokens };
}

/** The feed after one more activity. A batch has one reply, whose cost stands beside its last step. */
export function extendFeed(before: Feed, activity: Activity): Feed {
  const line = lineOf(activity);
  const cost = activity.type === 'reply' ? activity.tokens : 0;
  const last = before.feed.at(-1);
  const tokens = before.tokens + cost;
  if (line) return { tokens, feed: [...before.feed, { id: (last?.id ?? 0) + 1, ...line }].slice(-KEPT_ENTRIES) };
  if (!cost || !last) return before;
  return { tokens, feed: before.feed.with(-1, { ...last, tokens: (last.tokens ?? 0) + cost }) };
}

import type { Activity, Landmark, StepRecord } from '../../core/activity.ts';
import type { HandoffOutcome } from '../../core/handoff.ts';
import type { Write } from '../../core/page-request.ts';
import type { Request, RequestOf } from '../../core/requests.ts';
import type { Verb } from '../../core/steps.ts';
import type { AgentView, FeedEntry } from '../../core/supervision.ts';
import { originOf } from '../../core/url.ts';
import { requestLine } from '../../perception/format/receipts.ts';

type Feed = Pick<AgentView, 'feed' | 'tokens' | 'writes'>;
type Line = Omit<FeedEntry, 'id'>;

const KEPT_ENTRIES = 50;
const QUOTE_LENGTH = 80;

function short(text: string): string {
  return text.length > QUOTE_LENGTH ? `${text.slice(0, QUOTE_LENGTH).toWellFormed()}…` : text;
}

const quoted = (text = '') => `“${short(text)}”`;
function named({ role = 'page', name, row }: Partial<Landmark> = {}): string {
  return `${name ? quoted(name) : `the ${role}`}${row && row !== name ? ` in ${quoted(row)}` : ''}`;
}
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
  eval: ({ step }) => `Ran the script ${quoted(step.text)}`,
  set: ({ step: { target, text } }) => (text ? `Set the ${target} to ${quoted(text)}` : `Reset the ${target}`),
  mock: ({ step: { target, text } }) => (target ? `Mocked ${quoted(target)} with ${text || 200}` : 'Ended its mocks'),
  collect: ({ step }) => `Began to collect rows into ${quoted(step.text)}`,
  call: ({ step }) => `Called the page's ${short(step.target ?? 'tool')}`,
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
  withdrawn: 'Withdrawn',
  expired: 'Nobody answered',
};

function lineOf(activity: Activity): Line | undefined {
  if (activity.type === 'step') return { text: STEPS[activity.step.do](activity), tone: 'plain' };
  if (activity.type === 'alert') return { text: `The page alerted ${quoted(activity.text)}`, tone: 'failed' };
  if (activity.type === 'handoff-ended') {
    const { kind, takenOver, request, control = request, question = control } = activity.handoff;
    if (activity.coveredBy) return { text: `Approved with the list (${activity.coveredBy})`, tone: 'plain' };
    if (kind === 'pick' && activity.outcome === 'done' && !takenOver)
      return { text: 'You pointed at an element', tone: 'plain' };
    return {
      text: [OUTCOMES[activity.outcome], question && short(question)].filter(Boolean).join(': '),
      tone: 'plain',
    };
  }
  if (activity.type !== 'reply') return undefined;
  const { request, reply, tokens } = activity;
  if (reply.status === 'handoff') return { text: 'Waited for you', tone: 'waiting', tokens };
  if (reply.status === 'denied') return { text: 'Was told not to go on', tone: 'failed', tokens };
  if (reply.status === 'failed') return { text: `Failed: ${reply.code?.replaceAll('-', ' ')}`, tone: 'failed', tokens };
  return request.tool === 'act' || request.tool === 'ask'
    ? undefined
    : { text: callInWords(request), tone: 'plain', tokens };
}

const KEPT_BACK: Record<string, string> = { blocked: 'Blocked', withheld: 'Did not send' };

function writeLine(write: Write, page = ''): Line {
  const { outcome, error, by } = write;
  const request = requestLine(write, originOf(page));
  if (KEPT_BACK[outcome]) return { text: `${KEPT_BACK[outcome]} ${request}`, tone: 'failed' };
  const answer = outcome === 'pending' ? 'no answer yet' : [outcome, error && quoted(error)].filter(Boolean).join(' ');
  const wentWrong = error || (typeof outcome === 'number' ? outcome >= 400 : outcome !== 'pending');
  return { text: `${by ? 'You sent' : 'Sent'} ${request}: ${answer}`, tone: wentWrong ? 'failed' : 'sent' };
}

/** The feed after one more activity, if that changes it. A batch has one reply, whose cost stands beside its last step. */
export function extendFeed(before: Feed, activity: Activity): Feed | undefined {
  const line = lineOf(activity);
  if (!line && activity.type !== 'reply') return undefined;
  const { tokens = 0, reply = undefined } = activity.type === 'reply' ? activity : {};
  const writes = reply?.data?.writes ?? [];
  const last = before.feed.at(-1);
  const earlier = line || !last ? before.feed : before.feed.with(-1, { ...last, tokens: (last.tokens ?? 0) + tokens });
  const added = [line ?? [], writes.map((write) => writeLine(write, reply?.url))].flat();
  return {
    feed: [...earlier, ...added.map((each, at) => ({ id: (last?.id ?? 0) + at + 1, ...each }))].slice(-KEPT_ENTRIES),
    tokens: before.tokens + tokens,
    // One that is pending is listed again with its answer.
    writes: before.writes + writes.filter(({ outcome }) => outcome !== 'pending' && !KEPT_BACK[outcome]).length,
  };
}

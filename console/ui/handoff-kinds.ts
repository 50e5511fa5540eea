import type { Handoff, HandoffKind } from '../../core/handoff.ts';
import { plural } from '../../core/text.ts';

/** What a handoff needs from the human right now. */
export type Need = 'approval' | 'secret' | 'answer' | 'credentials' | 'takeover' | 'pick' | 'hand-back';

export interface Asking {
  need: Need;
  title: string;
  /** What happens next, in one sentence. */
  hint: string;
  /** The label of the field to type in. */
  field?: string;
  /** What the human may allow beyond this once. */
  allows?: string;
}

const ONCE = 'Approving lets this happen once, with its own confirmation.';
const FOR_LIST = 'Approving lets this happen once for each row. A row for which it would differ is held again.';
const UNSEEN = 'Reins types it into the page. The model never sees it.';

const BY_KIND: Record<HandoffKind, Asking> = {
  payment: { need: 'approval', title: 'Approve this payment?', hint: ONCE },
  delete: { need: 'approval', title: 'Approve this deletion?', hint: ONCE },
  send: { need: 'approval', title: 'Approve sending this?', hint: ONCE },
  account: { need: 'approval', title: 'Approve this account change?', hint: ONCE },
  admin: { need: 'approval', title: 'Approve this change to a running system?', hint: ONCE },
  write: { need: 'approval', title: 'Approve this write?', hint: ONCE },
  upload: { need: 'approval', title: 'Approve this upload?', hint: ONCE },
  script: { need: 'approval', title: 'Approve this script?', hint: 'Its requests are still judged one by one.' },
  password: { need: 'secret', title: 'A password is needed', hint: UNSEEN, field: 'Password' },
  card: { need: 'secret', title: 'Card details are needed', hint: UNSEEN, field: 'Card detail' },
  code: { need: 'secret', title: 'A one-time code is needed', hint: UNSEEN, field: 'Code' },
  question: {
    need: 'answer',
    title: 'The agent has a question',
    hint: 'The model reads your answer, so keep secrets out of it.',
    field: 'Your answer',
  },
  takeover: { need: 'takeover', title: 'The agent needs your help', hint: 'Take over the tab, then hand it back.' },
  pick: { need: 'pick', title: 'Point at an element', hint: 'Click it in the tab. The click does not reach the page.' },
};

const CREDENTIALS: Asking = {
  need: 'credentials',
  title: 'This site asks you to sign in',
  hint: 'The name and password go to this site only. The model never sees them.',
};

const HAND_BACK: Asking = {
  need: 'hand-back',
  title: 'You have the tab',
  hint: 'The agent waits until you hand it back, and is then told what was sent.',
};

const OWN_STEP: Asking = {
  need: 'hand-back',
  title: 'You have the tab',
  hint: "Do the step yourself and hand back, and the agent's later steps follow. Refuse, and they do not. Either way it is told what was sent.",
};

/** How a handoff is put to a human, the same in the console, the side panel and a terminal. */
export function askingOf(handoff: Handoff): Asking {
  if (handoff.httpAuth) return CREDENTIALS;
  if (handoff.takenOver && handoff.kind !== 'pick') return handoff.verdict ? OWN_STEP : HAND_BACK;
  const { kind, mayAllow, list } = handoff;
  const title = BY_KIND[kind].title.replace('?', ` for ${list?.count} rows?`);
  return {
    ...BY_KIND[kind],
    ...(list && list.count > 1 && { title, hint: FOR_LIST }),
    ...(mayAllow && { allows: `Allow ${kind} on this site until the task ends` }),
  };
}

/** The labelled lines that say what is asked. Every value is untrusted text. */
export function detailsOf(handoff: Handoff): { label: string; text: string }[] {
  const { control, context, question, message, verdict, details = [] } = handoff;
  const why = verdict && (verdict.words ? `${verdict.rule}: ${verdict.words}` : verdict.rule);
  const unsaid = context?.split(' | ').filter((part) => details.every(({ text }) => !text.includes(part)));
  const lines = (texts: Record<string, string | undefined>) =>
    Object.entries(texts).flatMap(([label, text]) => (text ? [{ label, text }] : []));
  const all = [
    ...lines({ 'The agent asks': question, Step: control }),
    ...details,
    ...lines({
      'The page says': unsaid?.join(' | '),
      'Held because': why,
    }),
  ];
  return all.length > 0 ? all : [{ label: 'Details', text: message }];
}

/** Whether the human's mouse and keys go to the tab. */
export function isLive({ takenOver, kind }: Handoff): boolean {
  return takenOver === true || kind === 'pick';
}

export function listLabel({ count }: NonNullable<Handoff['list']>, shown: number): string {
  return count > shown ? `The first ${shown} of ${count} rows` : `For ${plural(count, 'row')}`;
}

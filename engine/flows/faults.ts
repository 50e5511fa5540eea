/** When a line of a flow has failed, and why. */
import type { FailureCode } from '../../core/failure.ts';
import { isAccepted, isRefused, type Write } from '../../core/page-request.ts';
import type { Reply } from '../../core/reply.ts';
import type { Verb } from '../../core/steps.ts';
import type { FlowLine } from '../../flow/flow.ts';
import { describeWrite } from '../../flow/results.ts';

/**
 * Whose trouble a stop is: the `row`'s, as a refused value is; the `page`'s, which may no longer fit; or the `run`'s,
 * which cannot go on.
 */
export interface Fault {
  line: FlowLine;
  of: 'row' | 'page' | 'run';
  why: string;
  reply?: Reply;
}

type Trouble = Pick<Fault, 'of' | 'why'>;

/** What came of a line. With `isExcused`, its writes need no answer. */
interface Made {
  line: FlowLine;
  next: FlowLine | undefined;
  reply: Reply;
  writes: Write[];
  isExcused: boolean;
}

const ENDS_RUN: FailureCode[] = [
  'no-browser',
  'browser-closed',
  'cancelled',
  'internal',
  'human-in-control',
  'bad-secret',
  'read-only',
];
/** A gateway says so when the server behind it has not answered. */
const UNANSWERED: Write['outcome'][] = [502, 504];

export const mayHaveLanded = (write: Write): boolean =>
  !write.isSignIn && (!isRefused(write) || UNANSWERED.includes(write.outcome));

export const does = (line: FlowLine | undefined, ...verbs: Verb[]): boolean =>
  line !== undefined && 'step' in line && verbs.includes(line.step.do);

/** Only the engine's own opening counts: the page's words follow it. */
const hasExpired = ({ text }: Reply) => text.startsWith('denied\nNobody answered');

function whyNotOk(reply: Reply): string {
  const { status, code, handoff, text } = reply;
  if (status === 'denied') return hasExpired(reply) ? 'nobody answered' : 'the human refused it';
  if (status === 'handoff') return `it needs a human (${handoff?.kind})`;
  if (code === 'ambiguous') return 'ambiguous: Several elements match. Add in "WORDS" of its row, or give css=SELECTOR';
  // The rest of a miss's advice is for a model at the browser.
  const [, cause, advice] = /^failed \d+: [\w-]+\. (.*?)(?:\.( .*)?)?$/m.exec(text) ?? [];
  return `${code}: ${cause}${advice && code !== 'not-found' ? `.${advice.replace(/\.$/, '')}` : ''}`;
}

function troubleWithWrites({ line, writes, isExcused }: Made): Trouble | undefined {
  // What a page posts as it loads is its own affair.
  const own = writes.filter(({ method }) => !does(line, 'goto') || method === 'GET');
  const write = own.find((each) => isRefused(each) || !(isAccepted(each) || isExcused));
  if (!write) return undefined;
  const isRowsOwn = Number(write.outcome) < 500;
  const fate = isRowsOwn ? 'was refused' : isRefused(write) ? 'failed' : 'had no answer';
  return { of: isRowsOwn ? 'row' : 'page', why: `its write ${fate} (${describeWrite(write)})` };
}

function troubleWithPage({ reply, next }: Made): Trouble | undefined {
  const invalid = reply.data?.problems?.find(({ kind }) => kind === 'invalid');
  if (invalid && 'text' in invalid) return { of: 'row', why: `the form was refused (${invalid.text})` };
  // A page that asks for a sign-in, or offers to make what is missing, has a 4xx and still serves the next line.
  const [, status] = /^! the page answered HTTP (\d+)/m.exec(reply.text) ?? [];
  return Number(status) >= (next ? 500 : 400) ? { of: 'page', why: `the page answered ${status}` } : undefined;
}

export function troubleWith(made: Made): Trouble | undefined {
  const { line, next, reply } = made;
  const { status, code, data } = reply;
  if (status === 'handoff' || status === 'denied')
    return { of: status === 'handoff' || hasExpired(reply) ? 'run' : 'row', why: whyNotOk(reply) };
  const isAnswered = does(next, 'accept', 'dismiss');
  const failure =
    code && !(data?.awaitsLeave && isAnswered)
      ? ({ of: ENDS_RUN.includes(code) ? 'run' : 'page', why: whyNotOk(reply) } as const)
      : undefined;
  const dialog =
    data?.hasDialog && !isAnswered
      ? ({ of: 'page', why: 'it opens a dialog, and no accept or dismiss follows' } as const)
      : undefined;
  if (failure?.of === 'run' || line.expectsError) return failure ?? dialog;
  return troubleWithWrites(made) ?? failure ?? dialog ?? troubleWithPage(made);
}

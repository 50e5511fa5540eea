import type { Call, CallResult, Denied, Note, View } from '../../core/call.ts';
import { ACTION_KINDS } from '../../core/gate.ts';
import type { Handoff } from '../../core/handoff.ts';
import type { Reply } from '../../core/reply.ts';
import { cut } from '../../core/text.ts';
import { escapeText, fence } from '../../policy/fence.ts';

function whatIsAwaited({ kind, httpAuth, request }: Handoff): string {
  if (request) return "The page's request has not left: a human must approve it, and then the rest follows.";
  if (httpAuth) return 'The site asks for HTTP authentication, which the human must give.';
  if (kind === 'script')
    return 'Only a script that just reads a document with no secret runs unasked. This one waits for a human, who can lift that with --allow script@ORIGIN.';
  if (ACTION_KINDS.some((action) => action === kind))
    return 'The step has not run: a human must approve it, and then the rest of the batch follows.';
  if (kind === 'question' || kind === 'takeover' || kind === 'pick') return 'The human has been asked.';
  return 'Nothing was typed: the human must enter this, unless you have a named secret to type as {{NAME}}.';
}

const UNDONE: Record<Denied, string> = {
  request: 'The request was not sent, and nothing after it ran',
  takeover: 'They had the tab first, and Reins has run nothing since',
};

/** The engine's own lines, and the page's words that go with them. */
function opening(result: CallResult): { lines: string[]; fenced: string[] } {
  switch (result.status) {
    case 'ok':
      return { lines: ['ok'], fenced: [] };
    case 'failed': {
      const { code, advice, evidence, shown } = result.failure;
      return {
        lines: [`failed ${result.step ?? 1}: ${code}. ${advice}`],
        fenced: [shown ?? [], evidence ? escapeText(cut(evidence, 1_500)) : []].flat(),
      };
    }
    case 'handoff': {
      const { id, kind, control, httpAuth, origin, request } = result.handoff;
      const held = httpAuth ? origin : (request ?? control);
      return {
        lines: [`handoff ${id}: ${kind}`, `${whatIsAwaited(result.handoff)} Wait with ask {handoff: "${id}"}.`],
        fenced: held ? [`held: ${escapeText(held)}`] : [],
      };
    }
    case 'denied': {
      const undone = result.of ? UNDONE[result.of] : result.step && `Step ${result.step} and later ones did not run`;
      const what = undone ? ` ${undone}; do not try another way.` : '';
      return {
        lines: ['denied', `${result.why === 'refused' ? 'The human refused.' : 'Nobody answered in time.'}${what}`],
        fenced: [],
      };
    }
  }
}

export const stepsRan = (count: number) => (count === 1 ? 'Step 1 ran' : `Steps 1 to ${count} ran`);

/** The reply to a call that has been to a tab. Of a batch that stopped, it says how far it got. */
export function formatOutcome(result: CallResult, notes: Call['notes'], view?: View): Reply {
  const ran = 'step' in result ? (result.step ?? 1) - 1 : 0;
  return formatReply(result, ran > 0 ? [{ text: `${stepsRan(ran)}.` }, ...notes] : notes, view);
}

export function formatReply(result: CallResult, notes: Call['notes'] = [], view?: View): Reply {
  const { lines, fenced } = opening(result);
  const isEcho = ({ text, shown }: Note, at: number) =>
    text && notes[at - 1]?.text === text && notes[at - 1]?.shown === shown;
  const fromPage = [
    ...fenced,
    ...notes.flatMap((note, at) => (isEcho(note, at) ? [] : (note.shown ?? []))),
    ...(view?.lines ?? []),
  ];
  const said = new Set([...notes.flatMap(({ text }) => (text ? cut(text, 8_000) : [])), ...(view?.remarks ?? [])]);
  const answer = notes.findLast((note) => note.answer !== undefined)?.answer;
  const earlier = notes.flatMap(({ problems }) => problems ?? []);
  const written = notes.flatMap(({ writes }) => writes ?? []);
  const results = notes.flatMap((note) => note.result ?? []);
  const data = {
    ...view?.data,
    ...(results.length > 0 && { results }),
    ...(written.length > 0 && { writes: [...written, ...(view?.data?.writes ?? [])] }),
    ...(answer !== undefined && { answer }),
    ...(earlier.length > 0 && { problems: [...earlier, ...(view?.data?.problems ?? [])] }),
  };
  return {
    status: result.status,
    text: [...lines, ...said, ...(fromPage.length > 0 ? [fence(fromPage)] : [])].join('\n').toWellFormed(),
    changes: view?.changes ?? [],
    ...(view?.tab && { tab: view.tab, url: view.url }),
    ...(result.status === 'failed' && { code: result.failure.code, step: result.step ?? 1 }),
    ...(result.status === 'denied' && result.step !== undefined && { step: result.step }),
    ...(result.status === 'handoff' && { handoff: result.handoff }),
    ...(view?.image && { image: view.image }),
    ...(Object.keys(data).length > 0 && { data }),
  };
}

import type { Call, Ending, View } from '../../core/call.ts';
import { ACTION_KINDS } from '../../core/gate.ts';
import type { Handoff } from '../../core/handoff.ts';
import type { Reply } from '../../core/reply.ts';
import { cut } from '../../core/text.ts';
import { escapeText, fence } from '../../policy/fence.ts';

function whatIsAwaited({ kind, httpAuth }: Handoff): string {
  if (httpAuth) return 'The site asks for HTTP authentication, which the human must give.';
  if (ACTION_KINDS.some((action) => action === kind))
    return 'The step has not run: a human must approve it, and then the rest of the batch follows.';
  if (kind === 'question' || kind === 'takeover' || kind === 'pick') return 'The human has been asked.';
  return 'Nothing was typed: the human must enter this, unless you have a named secret to type as {{NAME}}.';
}

/** The engine's own lines, and the page's words that go with them. */
function opening(ending: Ending): { lines: string[]; fenced: string[] } {
  switch (ending.status) {
    case 'ok':
      return { lines: ['ok'], fenced: [] };
    case 'failed': {
      const { code, advice, evidence, shown } = ending.failure;
      return {
        lines: [`failed ${ending.step ?? 1}: ${code}. ${advice}`],
        fenced: [shown ?? [], evidence ? escapeText(cut(evidence, 1_500)) : []].flat(),
      };
    }
    case 'handoff': {
      const { id, kind, control, httpAuth, origin } = ending.handoff;
      const held = httpAuth ? origin : control;
      return {
        lines: [`handoff ${id}: ${kind}`, `${whatIsAwaited(ending.handoff)} Wait with ask {handoff: "${id}"}.`],
        fenced: held ? [`held: ${escapeText(held)}`] : [],
      };
    }
    case 'denied': {
      const what =
        ending.step === undefined ? '' : ` Step ${ending.step} and later ones did not run; do not try another way.`;
      return {
        lines: ['denied', `${ending.why === 'refused' ? 'The human refused.' : 'Nobody answered in time.'}${what}`],
        fenced: [],
      };
    }
  }
}

export function formatReply(ending: Ending, notes: Call['notes'] = [], view?: View): Reply {
  const { lines, fenced } = opening(ending);
  const fromPage = [...fenced, ...notes.flatMap(({ shown }) => shown ?? []), ...(view?.lines ?? [])];
  const said = [...new Set(notes.map(({ text }) => cut(text, 8_000)))];
  const answer = notes.findLast((note) => note.answer !== undefined)?.answer;
  return {
    status: ending.status,
    text: [...lines, ...said, ...(view?.remarks ?? []), ...(fromPage.length > 0 ? [fence(fromPage)] : [])]
      .join('\n')
      .toWellFormed(),
    changes: view?.changes ?? [],
    ...(view?.tab && { tab: view.tab, url: view.url }),
    ...(ending.status === 'failed' && { code: ending.failure.code, step: ending.step ?? 1 }),
    ...(ending.status === 'denied' && ending.step !== undefined && { step: ending.step }),
    ...(ending.status === 'handoff' && { handoff: ending.handoff }),
    ...(view?.image && { image: view.image }),
    ...((view?.data ?? answer) !== undefined && { data: { ...view?.data, ...(answer !== undefined && { answer }) } }),
  };
}

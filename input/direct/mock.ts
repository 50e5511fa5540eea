/** The `mock` step. */
import { type Failure, failure, isFailure } from '../../core/failure.ts';
import type { Mock } from '../../core/overrides.ts';
import type { Step } from '../../core/steps.ts';
import { originOf } from '../../core/url.ts';
import { mayRun } from '../../policy/direct.ts';
import type { GatedAction, InputContext, Planned, Planning, Sent } from '../context.ts';

const BAD_REQUEST = failure(
  'bad-arguments',
  "A mock's target is a method, which may be left out, and an address: GET /api/rows*.",
);
const BAD_OUTCOME = failure(
  'bad-arguments',
  "A mock's text is abort, or a status from 200 to 599 that is no redirect. Its body goes in to.",
);
const NO_ORIGIN = failure(
  'bad-arguments',
  'A mock of markup or code is for one site. Open its page first, or give the whole address.',
);

/** Null ends all mocks. */
export function parseMock({
  target,
  text = '',
  to: body = '',
}: Pick<Step, 'target' | 'text' | 'to'>): Mock | null | Failure {
  if (!target) return null;
  const [, method, pattern] = /^(?:([a-z]+)\s+)?(\S{1,2000})$/i.exec(target.trim()) ?? [];
  if (!pattern || !/[/*.]/.test(pattern)) return BAD_REQUEST;
  const said = text.trim().toLowerCase() || '200';
  if (said !== 'abort' && !/^[245]\d\d$/.test(said)) return BAD_OUTCOME;
  return { method: method?.toUpperCase(), pattern, outcome: said === 'abort' ? said : Number(said), body };
}

export function planMock({ tab, action }: Planning): Planned {
  const mock = parseMock(action);
  if (isFailure(mock)) return mock;
  const shown = originOf(tab.tree.main.url);
  const origin = shown === 'null' ? originOf(mock?.pattern ?? '') : shown;
  const isCode = mayRun(mock?.body ?? '');
  if (isCode && (origin === 'null' || origin.includes('*'))) return NO_ORIGIN;
  return {
    method: 'mock',
    gesture: { verb: 'mock' },
    mock: mock && { ...mock, runsOn: isCode ? origin : undefined },
    declared: {
      origin,
      direct: { does: 'mock', request: action.target ?? '', body: mock?.body ?? '', mayRun: isCode },
    },
  };
}

export async function mock(context: InputContext, { plan }: GatedAction): Promise<Sent> {
  await context.mock(plan.mock ?? null);
  return { notes: [] };
}

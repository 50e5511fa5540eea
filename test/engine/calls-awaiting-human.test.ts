import { expect, test, vi } from 'vitest';
import { callsAwaitingHuman } from '../../engine/embed/calls-awaiting-human.ts';

test('a program waits past the limit of a call for a slow human, who is asked once', async () => {
  let answer;
  const askHuman = vi.fn(() => new Promise((resolve) => (answer = resolve)));
  const handoff = { id: 'h1' };
  // The first two calls give up on the human, as the engine's do after 25 s.
  const call = vi.fn(async (_tool, _args, { onHandoff }) => {
    const asked = onHandoff(handoff, new AbortController().signal);
    if (call.mock.calls.length < 3) return { status: 'handoff', handoff };
    answer({ outcome: 'refuse' });
    return { status: (await asked).outcome === 'refuse' ? 'denied' : 'ok' };
  });
  expect(await callsAwaitingHuman({ call }, askHuman).finish('act', {})).toEqual({ status: 'denied' });
  expect(call.mock.calls.map(([tool]) => tool)).toEqual(['act', 'ask', 'ask']);
  expect(askHuman).toHaveBeenCalledOnce();
});

import { setTimeout as sleep } from 'node:timers/promises';
import { SUPPORTED_PROTOCOL_VERSIONS } from '@modelcontextprotocol/sdk/types.js';
import { describe, expect, test, vi } from 'vitest';
import { MODERN, SDK_1, SDK_2 } from '../support/mcp-clients.ts';
import { accept, hostOf, PAYMENT } from './hosted.ts';

/** Gives the way to put `handoff` to a host, and to learn what answer the engine gets. */
async function askerFor({ handoff = PAYMENT, ended = new AbortController().signal, ...host }) {
  const call = async (_tool, _args, { onHandoff }) => {
    const answer = await onHandoff?.(handoff, ended).catch(() => ({ outcome: 'pass' }));
    return { status: 'ok', changes: [], text: JSON.stringify(answer ?? 'not asked') };
  };
  const { act } = await hostOf({ call }, host);
  return async () => JSON.parse((await act()).text);
}

test.each(SUPPORTED_PROTOCOL_VERSIONS)('a host on protocol %s gets one required boolean', async (version) => {
  const human = vi.fn(accept({ approve: true }));
  expect(await (await askerFor({ human, version }))()).toEqual({ outcome: 'approve' });
  const { message, requestedSchema } = human.mock.calls[0][0].params;
  expect(message).toBe('Pay $84?');
  expect(requestedSchema).toMatchObject({ required: ['approve'], properties: { approve: { type: 'boolean' } } });
  expect(requestedSchema.properties.approve).not.toHaveProperty('default');
});

test.each([SDK_1, SDK_2])('$name takes a form off the screen when its handoff is settled elsewhere', async (sdk) => {
  const settled = new AbortController();
  let onScreen: AbortSignal;
  const human = (_request, { signal }) => {
    onScreen = signal;
    settled.abort();
    return new Promise(() => {});
  };
  expect(await (await askerFor({ sdk, human, ended: settled.signal }))()).toEqual({ outcome: 'pass' });
  expect(onScreen.aborted).toBe(true);
});

describe.each([SDK_1, SDK_2, MODERN])('$name', (sdk) => {
  const hostFor = (host) => askerFor({ ...host, sdk });
  const answerOf = async (host) => (await hostFor(host))();

  test.each([
    [{ action: 'accept', content: { approve: false } }, 'refuse'],
    [{ action: 'decline' }, 'pass'],
    [{ action: 'decline', content: { approve: true } }, 'pass'],
    [{ action: 'cancel', content: { approve: true } }, 'pass'],
    [{ action: 'accept' }, 'pass'],
    [{ action: 'accept', content: {} }, 'pass'],
    [{ action: 'accept', content: { approve: 'true' } }, 'pass'],
    [{ action: 'accept', content: { approve: 1 } }, 'pass'],
  ])('%j means %s', async (result, outcome) => {
    expect(await answerOf({ human: () => result })).toEqual({ outcome });
  });

  test('a host that names forms is asked, and one with only URLs or no elicitation is not', async () => {
    const human = accept({ approve: true });
    expect(await answerOf({ human, elicitation: { form: {}, url: {} } })).toEqual({ outcome: 'approve' });
    expect(await answerOf({ human, elicitation: { url: {} } })).toBe('not asked');
    expect(await answerOf({})).toBe('not asked');
  });

  test.each([
    { kind: 'password' },
    { kind: 'card' },
    { kind: 'code' },
    { kind: 'takeover' },
    { kind: 'pick' },
    { kind: 'question', httpAuth: true },
  ])('%j never becomes a form', async (handoff) => {
    const human = vi.fn(accept({ approve: true, answer: 'x' }));
    expect(await answerOf({ human, handoff: { ...PAYMENT, ...handoff } })).toEqual({ outcome: 'pass' });
    expect(human).not.toHaveBeenCalled();
  });

  test('a question is a text form, and an empty one answers nothing', async () => {
    const handoff = { ...PAYMENT, kind: 'question' };
    expect(await answerOf({ handoff, human: accept({ answer: 'Blue' }) })).toEqual({ outcome: 'text', text: 'Blue' });
    expect(await answerOf({ handoff, human: accept({ answer: ' ' }) })).toEqual({ outcome: 'pass' });
  });

  test('a decline that took a human their time is a refusal', async () => {
    expect(await answerOf({ human: () => sleep(1_100, { action: 'decline' }) })).toEqual({ outcome: 'refuse' });
  });

  test('a host that declines at once gets no further form, and none gets any with --no-forms', async () => {
    const ask = await hostFor({ human: () => ({ action: 'decline' }) });
    expect([await ask(), await ask()]).toEqual([{ outcome: 'pass' }, 'not asked']);
    expect(await answerOf({ human: accept({ approve: true }), settings: { forms: false } })).toBe('not asked');
  });
});

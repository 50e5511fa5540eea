import { once } from 'node:events';
import { expect, test, vi } from 'vitest';
import { formatOutcome } from '../../perception/format/reply.ts';
import { MODERN } from '../support/mcp-clients.ts';
import { accept, hostOf, PAYMENT } from './hosted.ts';

const approves = accept({ approve: true });
const open = () => new AbortController().signal;
const HELD = formatOutcome({ status: 'handoff', handoff: PAYMENT, step: 2 }, [], { lines: ['+ Basket: 1'] });
const PAID = formatOutcome({ status: 'ok' }, [], { lines: ['+ Paid'] });

/** An engine whose wait for the human is over before the form is answered. */
function impatientEngine(ended = open()) {
  const answers = [];
  const call = vi.fn(async (tool, _args, { onHandoff }) => {
    if (tool === 'ask') return answers.length > 0 ? PAID : HELD;
    onHandoff(PAYMENT, ended).then((answer) => answers.push(answer));
    return HELD;
  });
  return { call, answers };
}

test('a call with two held steps is run once, and shows two forms', async () => {
  const call = vi.fn(async (_tool, _args, { onHandoff }) => {
    const answers = [await onHandoff(PAYMENT, open()), await onHandoff({ ...PAYMENT, id: 'h2' }, open())];
    return { status: 'ok', changes: [], text: answers.map(({ outcome }) => outcome).join() };
  });
  const human = vi.fn(accept({ approve: false })).mockImplementationOnce(approves);
  const host = await hostOf({ call }, { sdk: MODERN, human });
  expect((await host.act()).text).toBe('approve,refuse');
  expect(call).toHaveBeenCalledOnce();
});

test('a slow human gets the outcome into the same call, with what the earlier steps changed', async () => {
  const engine = impatientEngine();
  const { text } = await (await hostOf(engine, { sdk: MODERN, human: approves })).act();
  expect(engine.answers).toEqual([{ outcome: 'approve' }]);
  expect(engine.call.mock.calls[1][1]).toEqual({ handoff: 'h1' });
  expect(text).toMatch(/^ok\n.*Step 1 ran.*Basket: 1.*After it.*Paid/s);
  expect(text).not.toMatch(/handoff|Wait with/);
});

test('a form that is dismissed leaves the handoff open, unless it was answered elsewhere', async () => {
  const dismiss = () => ({ action: 'cancel' });
  expect((await (await hostOf(impatientEngine(), { sdk: MODERN, human: dismiss })).act()).text).toBe(HELD.text);

  const elsewhere = new AbortController();
  const human = () => elsewhere.abort() ?? dismiss();
  expect((await (await hostOf(impatientEngine(elsewhere.signal), { sdk: MODERN, human })).act()).text).toMatch(/^ok/);
});

test('an answer that is sent twice, or for a form that was never shown, runs nothing', async () => {
  const engine = impatientEngine();
  const { client } = await hostOf(engine, { sdk: MODERN, human: approves });
  const send = (more) =>
    client.request({ method: 'tools/call', params: { name: 'act', ...more } }, { allowInputRequired: true });
  const { requestState, inputRequests } = await send();
  const inputResponses = { [Object.keys(inputRequests)[0]]: approves() };

  expect((await send({ requestState: 'h1', inputResponses })).isError).toBe(true);
  expect(engine.answers).toEqual([]);
  expect((await send({ requestState, inputResponses })).content[0].text).toMatch(/^ok/);
  expect((await send({ requestState, inputResponses })).content[0].text).toMatch(/no longer open/);
  expect(engine.call.mock.calls.map(([tool]) => tool)).toEqual(['act', 'ask']);
});

test('the host can cancel the rest of a batch after an approval', async () => {
  const cancel = new AbortController();
  let wasCancelled = false;
  async function call(_tool, _args, { onHandoff, signal }) {
    await onHandoff(PAYMENT, open());
    cancel.abort();
    await once(signal, 'abort');
    wasCancelled = true;
    return PAID;
  }
  const host = await hostOf({ call }, { sdk: MODERN, human: approves });
  await expect(host.call('act', {}, { signal: cancel.signal })).rejects.toThrow();
  await vi.waitUntil(() => wasCancelled);
});

import { setImmediate as macrotask } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { RequestInterceptor } from '../../cdp/interception.ts';

async function resolve(answers) {
  const [asked, sent] = [[], []];
  const handlers = answers.map((answer, at) => () => asked.push(at) && answer());
  const paused = { method: 'Fetch.requestPaused', params: { requestId: 'r1' } };
  new RequestInterceptor(handlers, {}).answer(paused, { post: (method) => sent.push(method) });
  await macrotask();
  return { asked, sent };
}

const pass = () => undefined;

test.each([
  ['none has an answer', [pass, async () => {}], [0, 1], 'Fetch.continueRequest'],
  ['the first aborts', [() => 'abort', () => 'continue'], [0], 'Fetch.failRequest'],
  ['a later one aborts, in its own time', [pass, async () => 'abort', pass], [0, 1], 'Fetch.failRequest'],
  ['one lets it go', [() => 'continue', () => 'abort'], [0], 'Fetch.continueRequest'],
  ['one throws', [() => null.url, () => 'continue'], [0], 'Fetch.failRequest'],
])('handlers run in order, and a request is resolved once, when %s', async (_, answers, asked, command) => {
  expect(await resolve(answers)).toEqual({ asked, sent: [command] });
});

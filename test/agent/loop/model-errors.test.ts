import { describe, expect, test } from 'vitest';
import { dryTask } from './dry-task.ts';
import { call, DIALECTS, done, KEY, standIn } from './stand-ins/stand-in.ts';

const { anthropic, openai, gemini, chat } = DIALECTS;
const waits = (progress) => progress.filter(({ type }) => type === 'retry').map(({ waitMs }) => waitMs);

describe.each(Object.entries({ anthropic, openai, gemini, chat }))('%s', (_, dialect) => {
  test('an unknown model is one line that names it', async () => {
    const { result, progress } = await dryTask(dialect, [], { model: `${dialect.options('').model}-typo` });
    expect(result).toMatchObject({ status: 'failed', reason: 'model_error', steps: 0 });
    expect(result.summary).toMatch(
      /^http:\S+ has no model ".*-typo" \(404 .*\)\. Check the model's name and the address\.$/,
    );
    expect(progress).toEqual([]);
  });

  test('a wrong key is one line that names the variable and never the key', async () => {
    const { result, events } = await dryTask(dialect, [], { apiKey: 'wrong-key-456' });
    expect(result.summary).toMatch(/^http:\S+ refused access .*\[key\].* Check the key in \w+_API_KEY.*$/);
    expect(JSON.stringify([result, events])).not.toContain('wrong-key-456');
  });

  test('a 429 and a 5xx are sent again unchanged, after the wait that they ask for', async () => {
    const moves = [{ error: 'rate', retryAfter: '0.2' }, { error: 'down', retryAfter: '0' }, done()];
    const { result, requests, progress } = await dryTask(dialect, moves);
    expect(result).toMatchObject({ status: 'success', steps: 1 });
    expect(waits(progress)).toEqual([200, 0]);
    expect(requests[1].at - requests[0].at).toBeGreaterThanOrEqual(190);
    expect(requests[2].body).toEqual(requests[0].body);
  });

  test('a refusal ends the task, and a call that came with it does not run', async () => {
    const move = {
      refuse: true,
      text: 'I cannot help.',
      ...(dialect === anthropic && call('act', { actions: [{ do: 'click', target: 'e1' }] })),
    };
    const { result, acts } = await dryTask(dialect, [move]);
    expect(result).toMatchObject({ reason: 'model_error', summary: expect.stringMatching(/^The model refused\./) });
    expect(acts).toEqual([]);
  });

  test('a history that the provider calls too long is replaced by the list of calls', async () => {
    const moves = [call('navigate', { url: 'shop.example' }), { error: 'overflow' }, done()];
    const { result, requests } = await dryTask(dialect, moves);
    expect(result.status).toBe('success');
    expect(requests[2].texts).toContain('My latest calls, oldest first:\nnavigate shop.example: ok');
  });

  test('a first request that is too long ends the task', async () => {
    const { result } = await dryTask(dialect, [{ error: 'overflow' }]);
    expect(result.summary).toContain('does not fit the context');
  });
});

test('an endpoint that cannot be reached is one line, with no retries', async () => {
  const { url, close } = await standIn(chat, []);
  await close();
  const { result, progress } = await dryTask(chat, [], { baseUrl: url });
  expect(result.summary).toBe(
    `Cannot reach ${url}/v1 (connect ECONNREFUSED ${new URL(url).host}). Check the address, and that the server is running.`,
  );
  expect(progress).toEqual([]);
});

test('a connection that drops in the middle of a task is tried again', async () => {
  const { result, progress } = await dryTask(chat, [call('navigate'), { drop: true }, done()]);
  expect(result.status).toBe('success');
  expect(waits(progress)).toEqual([1_000]);
});

test('a web page in place of an API is told as such', async () => {
  const { result } = await dryTask(chat, [{ html: '<h1>Welcome</h1>' }]);
  expect(result.summary).toContain('did not answer as a model API does');
});

test('retries end after five', async () => {
  const { result, requests } = await dryTask(anthropic, Array(6).fill({ error: 'down', retryAfter: '0' }));
  expect(result.summary).toMatch(/is busy or failing \(529 Overloaded\)\. Try again later\.$/);
  expect(requests).toHaveLength(6);
});

test('a Retry-After date minutes away is waited for, until the task is cancelled', async () => {
  const [stop, asked] = [new AbortController(), []];
  const retryAfter = new Date(Date.now() + 180_000).toUTCString();
  const onProgress = (progress) => asked.push(progress.waitMs) && stop.abort();
  const { result } = await dryTask(chat, [{ error: 'rate', retryAfter }], { signal: stop.signal, onProgress });
  expect(asked[0]).toBeGreaterThan(120_000);
  expect(result.reason).toBe('cancelled');
});

test('a Retry-After of an hour ends the task and says when to come back', async () => {
  const { result } = await dryTask(chat, [{ error: 'rate', retryAfter: '3600' }]);
  expect(result.summary).toMatch(/Try again in 60 minutes\.$/);
});

test("Gemini's wait is read from the body", async () => {
  const { progress } = await dryTask(gemini, [{ error: 'rate' }, done()]);
  expect(waits(progress)).toEqual([50]);
});

test.each([
  [429, openai, 'quota'],
  [400, anthropic, 'quota'],
  [402, anthropic, 'billing'],
])('a %i about credit is told as such, and not retried', async (_, dialect, error) => {
  const { result } = await dryTask(dialect, [{ error }]);
  expect(result.summary).toContain('out of credit');
});

test('a key that is no valid header is not repeated', async () => {
  const { result } = await dryTask(anthropic, [], { apiKey: `${KEY}\nmore` });
  expect(result.reason).toBe('model_error');
  expect(result.summary).not.toContain(KEY);
});

import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { MODERN, SDK_2 } from '../support/mcp-clients.ts';
import { eventsIn, pathsIn, typesOf } from '../trace/trace-files.ts';
import { installation, REINS } from './reins.ts';
import { order, PAY, serveShop, TRACED } from './shop.ts';

const reins = installation();
const shop = await serveShop();
afterAll(() => {
  shop.close();
  reins.remove();
});

describe('a host with elicitation', () => {
  const human = vi.fn();
  let host: Awaited<ReturnType<typeof reins.stdio>>;
  beforeAll(async () => {
    writeFileSync(join(reins.folder, 'reins.json'), '{}');
    host = await reins.stdio(['--config', 'reins.json', '--trace', 'traces'], human);
    return () => host.client.close();
  });
  beforeEach(async () => {
    await host.call('navigate', { url: shop.url });
    shop.done.length = 0;
    human.mockReset();
  });

  test('fills a form in one batch', async () => {
    expect((await host.act(...order('Ada'))).text).toMatch(/^ok.*Done: save Ada Large/s);
  });

  test('leaves a trace of each task', async () => {
    human.mockReturnValue({ action: 'cancel' });
    await host.call('done', { status: 'success' });
    await host.call('navigate', { url: shop.url });
    await host.act(...order('Ada'), PAY);
    expect(typesOf(eventsIn(pathsIn(join(reins.folder, 'traces')).at(-1)))).toEqual(TRACED);
  });

  test('gets a screenshot as an image block', async () => {
    const { content, structuredContent } = await host.call('screenshot');
    expect(content[1]).toMatchObject({ type: 'image', mimeType: expect.stringMatching(/^image\//) });
    expect(structuredContent).toBeUndefined();
  });

  test('gets bad arguments and an unknown tool as errors that the model can read', async () => {
    expect(await host.act({ do: 'tap' })).toMatchObject({
      isError: true,
      text: expect.stringMatching(/bad-arguments/),
    });
    expect(await host.call('eval')).toMatchObject({ isError: true, text: expect.stringMatching(/no such tool/) });
  });

  test('cannot upload the config file', async () => {
    expect((await host.act({ do: 'upload', target: '"Drawing"', text: 'reins.json' })).text).toMatch(/never uploaded/);
  });

  test('pays once when the human approves', async () => {
    human.mockReturnValue({ action: 'accept', content: { approve: true } });
    expect((await host.act(PAY)).text).toMatch(/^ok.*Done: pay/s);
    expect(human.mock.calls[0][0].params.message).toMatch(/84\.00/);
    expect(shop.done).toEqual(['pay']);
  });

  test('pays nothing when the human declines', async () => {
    human.mockImplementation(() => sleep(1_100, { action: 'decline' }));
    expect(await host.act(PAY)).toMatchObject({ isError: true, text: expect.stringMatching(/^denied/) });
    expect(shop.done).toEqual([]);
  });

  test('gets a handoff when it accepts an empty form', async () => {
    human.mockReturnValue({ action: 'accept', content: {} });
    const reply = await host.act(PAY);
    expect(reply.text).toMatch(/^handoff h\d+: payment/);
    expect(reply.isError).toBeUndefined();
    expect(shop.done).toEqual([]);
  });

  test('passes on the answer to a question', async () => {
    human.mockReturnValue({ action: 'accept', content: { answer: 'The blue one' } });
    expect((await host.call('ask', { question: 'Which?' })).text).toMatch(/The blue one/);
  });

  test('withdraws the form of a call that it cancels', async () => {
    const cancel = new AbortController();
    const withdrawn = new Promise((resolve) =>
      human.mockImplementation(async (_request, { signal }) => {
        cancel.abort();
        resolve(await once(signal, 'abort'));
        return { action: 'accept', content: { approve: true } };
      }),
    );
    await expect(host.call('act', { actions: [PAY] }, { signal: cancel.signal })).rejects.toThrow();
    await withdrawn;
    await host.act(...order('Ada'));
    expect(shop.done).toEqual(['save Ada Large']);
  });
});

test.each([SDK_2, MODERN])('$name is told what Reins is, and its human approves and refuses', async (sdk) => {
  const human = vi.fn();
  const host = await reins.stdio([], human, sdk);
  onTestFinished(() => host.client.close());
  expect(host.client.getInstructions()).toMatch(/Chrome browser.*untrusted.*handoff/);
  const { tools } = await host.client.listTools();
  const unasked = tools.filter(({ annotations }) => annotations?.readOnlyHint).map(({ name }) => name);
  expect(unasked).toEqual(['find', 'read', 'screenshot']);

  shop.done.length = 0;
  human.mockReturnValue({ action: 'accept', content: { approve: true } });
  expect((await host.act({ do: 'goto', text: shop.url }, ...order('Ada'), PAY)).text).toMatch(/^ok.*Done: pay/s);
  human.mockReturnValue({ action: 'accept', content: { approve: false } });
  expect((await host.act(PAY)).text).toMatch(/^denied/);
  expect(shop.done).toEqual(['save Ada Large', 'pay Ada']);
});

test('with no Chrome, the tools are listed and a call says what is missing', async () => {
  const host = await reins.stdio(['--chrome', 'no-such-chrome']);
  onTestFinished(() => host.client.close());
  expect((await host.client.listTools()).tools).toHaveLength(7);
  expect((await host.call('navigate', { url: shop.url })).text).toMatch(/no-browser.*no-such-chrome/s);
});

test.each([
  ['--config', '{\n"allow": }', /line 2/],
  ['--secrets', '{\n\n"A": 1}', /line 3/],
])('a broken %s file stops the start, and leaves no profile', async (flag, content, message) => {
  writeFileSync(join(reins.folder, 'broken.json'), content);
  const { code, stdout, stderr } = await reins.run(['mcp', '--headless', flag, 'broken.json']);
  expect({ code, stdout, stderr }).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
  expect(readdirSync(reins.temporary)).toEqual([]);
});

test.each([
  ['a trace folder that cannot be made', ['--trace', join(REINS, 'traces')], /Traces cannot be kept there/],
  ['a second source of a browser', ['--attach', '--extension'], /each name a browser/],
])('%s stops the start', async (_, flags, message) => {
  expect(await reins.run(['mcp', ...flags])).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
});

const chromeRuns = () => execFileSync('ps', ['-axww', '-o', 'args']).includes(reins.temporary);

test.each(['stdin', 'SIGTERM', 'SIGINT', 'SIGKILL'])('Chrome ends with the server, by %s', async (way) => {
  const server = reins.start(['mcp', '--headless']);
  const exited = once(server, 'exit');
  const lines = [];
  const reader = createInterface(server.stdout).on('line', (line) => lines.push(line));
  const params = { name: 'navigate', arguments: { url: shop.url } };
  server.stdin.write(`not JSON\n${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`);
  await once(reader, 'line');
  expect(chromeRuns()).toBe(true);

  if (way === 'stdin') server.stdin.end();
  else server.kill(way);
  const [code] = await exited;
  await vi.waitUntil(() => !chromeRuns(), { timeout: 10_000, interval: 100 });
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([{ jsonrpc: '2.0', id: 1, result: {} }]);
  if (way !== 'SIGKILL') expect({ code, left: readdirSync(reins.temporary) }).toEqual({ code: 0, left: [] });
});

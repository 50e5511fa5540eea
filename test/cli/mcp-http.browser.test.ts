import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { MODERN, SDK_1, SDK_2 } from '../support/mcp-clients.ts';
import { installation } from './reins.ts';
import { order, PAY, serveShop } from './shop.ts';

const reins = installation();
const shop = await serveShop();
afterAll(() => {
  shop.close();
  reins.remove();
});

async function serve(flags?, env?) {
  const server = await reins.http(flags, env);
  onTestFinished(server.stop);
  return server;
}

const handleIn = ({ text }) => /^Pass browser: "(\w+)" in every later call\.$/m.exec(text)[1];

/** A host whose model passes the handle on, where the revision needs one. */
async function connectWith(sdk, server, human) {
  const host = await server.connect(human, sdk);
  if (sdk !== MODERN) return host;
  let browser = 'new';
  async function call(tool, args) {
    const reply = await host.call(tool, { ...args, browser });
    if (browser === 'new') browser = handleIn(reply);
    return reply;
  }
  return { ...host, call, act: (...actions) => call('act', { actions }) };
}

test('clients of every revision that work at once share no cookies, refs or approvals', {
  timeout: 120_000,
}, async () => {
  const server = await serve();
  const names = Array.from({ length: 6 }, (_, index) => `user${index}x`);
  const approves = (name) => names.indexOf(name) % 2 === 0;
  const asked = [];
  const hosts = await Promise.all(
    names.map((name, at) =>
      connectWith([SDK_1, SDK_2, MODERN][at % 3], server, () => {
        asked.push(name);
        return { action: 'accept', content: { approve: approves(name) } };
      }),
    ),
  );
  // Every cookie is set before any is sent, so a shared jar would show.
  const outlines = [];
  for (const [at, host] of hosts.entries()) {
    outlines.push(await host.call('navigate', { url: `${shop.url}?user=${names[at]}` }));
  }
  await Promise.all(
    hosts.map(async (host, at) => {
      const name = names[at];
      expect(outlines[at].text).toContain('[e1] textbox "Name"');
      const saved = await host.act({ do: 'type', target: 'e1', text: name }, ...order(name).slice(1));
      expect(saved.text).toMatch(/^ok/);
      expect(saved.text.replaceAll(name, '')).not.toMatch(/user\d+x/);
      expect((await host.act(PAY)).text).toMatch(approves(name) ? /^ok/ : /^denied/);
      await host.client.close();
    }),
  );
  const saves = names.map((name) => `save ${name} Large user=${name}`);
  const payments = names.filter(approves).map((name) => `pay ${name} user=${name}`);
  expect(shop.done.toSorted()).toEqual([...payments, ...saves].sort());
  expect(asked.sort()).toEqual(names.toSorted());

  await server.stop();
  expect(readdirSync(reins.temporary)).toEqual([]);
});

test('a wrong token, Host or Origin is refused, and a chosen token is not printed', async () => {
  const { url, headers, said, connect } = await serve([], { REINS_TOKEN: 'a-token-of-my-own-choice' });
  const statusOf = async (more, query = '') => {
    const sent = request(url + query, { method: 'POST', headers: { ...headers, ...more } }).end();
    return (await once(sent, 'response'))[0].resume().statusCode;
  };
  expect(await statusOf({ authorization: 'Bearer wrong' })).toBe(401);
  expect(await statusOf({ authorization: '' }, '?token=a-token-of-my-own-choice')).toBe(401);
  expect(await statusOf({ host: 'site.example' })).toBe(403);
  expect(await statusOf({ origin: 'https://site.example' })).toBe(403);
  expect(await statusOf({ 'mcp-session-id': 'unknown' })).toBe(404);
  await (await connect()).client.close();
  expect(said).not.toContain('my-own');
});

test('past the limit a client is refused, until another leaves with or without a word', async () => {
  const { url, headers, connect } = await serve(['--max-clients', '1']);
  expect((await fetch(url, { method: 'POST', headers, body: 'no session comes of this' })).ok).toBe(false);
  const first = await connect();
  await expect(connect()).rejects.toThrow(/limit of 1 clients/);
  await first.transport.terminateSession();
  await first.client.close();

  const second = await connect();
  await second.call('navigate', { url: shop.url });
  await second.client.close();
  const third = await vi.waitFor(() => connect(), { timeout: 5000 });
  await third.client.close();
});

test('a client that only shook hands gives up its place', async () => {
  const { url, headers, connect } = await serve(['--max-clients', '1']);
  const params = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'probe', version: '1' } };
  const { status } = await fetch(url, {
    method: 'POST',
    headers: { ...headers, 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params }),
  });
  expect(status).toBe(200);
  await (await vi.waitFor(() => connect(), { timeout: 5000, interval: 250 })).client.close();
});

test('with no sessions, a call names its browser, whose place is free again after done', async () => {
  const server = await serve(['--max-clients', '1']);
  const host = await server.connect(() => ({ action: 'accept', content: { approve: true } }), MODERN);
  onTestFinished(() => host.client.close());
  expect((await host.client.listTools()).tools.every(({ inputSchema }) => inputSchema.properties.browser)).toBe(true);
  expect((await host.call('navigate', { url: shop.url })).text).toMatch(/^failed 1: bad-arguments.*browser: "new"/);

  // The call that is repeated with the approval still says "new".
  const paid = await host.call('act', { browser: 'new', actions: [{ do: 'goto', text: shop.url }, PAY] });
  expect(paid.text).toMatch(/^ok.*Done: pay/s);
  const browser = handleIn(paid);
  expect((await host.call('navigate', { browser: 'new' })).text).toMatch(/limit of 1 clients/);
  expect((await host.call('done', { browser, status: 'success' })).text).toMatch(/^ok/);
  expect(handleIn(await host.call('navigate', { browser: 'new', url: shop.url }))).not.toBe(browser);
  expect((await host.call('navigate', { browser })).text).toMatch(/^failed 1: browser-closed.*browser: "new"/);
});

test('an idle client is dropped, but not during a call', async () => {
  const { connect } = await serve(['--idle', '1']);
  const host = await connect(async () => delay(1200, { action: 'accept', content: { answer: 'Late' } }));
  onTestFinished(() => host.client.close());
  const [, reply] = await Promise.all([
    host.call('navigate', { url: shop.url }),
    host.call('ask', { question: 'Now?' }),
  ]);
  expect(reply.text).toMatch(/Late/);
  await vi.waitFor(() => expect(host.client.ping()).rejects.toThrow(/session has ended/), { timeout: 10_000 });
});

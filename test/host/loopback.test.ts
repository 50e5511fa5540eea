import { once } from 'node:events';
import { get } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { listenOnLoopback } from '../../host/loopback.ts';

async function listen(options = {}) {
  const site = await listenOnLoopback({
    token: 'right',
    onRequest: (_request, response) => response.end(),
    ...options,
  });
  onTestFinished(site.close);
  return site;
}

async function statusOf({ origin }, headers, path = '/') {
  const [response] = await once(get(origin + path, { headers }), 'response');
  return response.resume().statusCode;
}

const authorization = 'Bearer right';

test('a request needs the right Host, Origin and token', async () => {
  const site = await listen();
  expect(await statusOf(site, { authorization })).toBe(200);
  expect(await statusOf(site, { authorization, host: `localhost:${site.port}`, origin: site.origin })).toBe(200);
  expect(await statusOf(site, {})).toBe(401);
  expect(await statusOf(site, { authorization: 'Bearer righ' })).toBe(401);
  expect(await statusOf(site, { authorization, host: `site.example:${site.port}` })).toBe(403);
  expect(await statusOf(site, { authorization, origin: 'https://site.example' })).toBe(403);
  expect(await statusOf(site, { authorization, origin: 'http://127.0.0.1:1' })).toBe(403);
  expect(await statusOf(site, { authorization, origin: 'null' })).toBe(403);
});

test('a token in the address counts only where that is asked for', async () => {
  expect(await statusOf(await listen(), {}, '/?token=right')).toBe(401);
  expect(await statusOf(await listen({ tokenInQuery: true }), {}, '/?token=right')).toBe(200);
});

test('a WebSocket meets the same checks, and ends with the listener', async () => {
  const sockets = new WebSocketServer({ noServer: true });
  const onUpgrade = (request, socket, head) => sockets.handleUpgrade(request, socket, head, () => {});
  const site = await listen({ onUpgrade });
  const open = (headers) => new WebSocket(site.origin, { headers });
  await expect(once(open({}), 'open')).rejects.toThrow('401');
  await expect(once(open({ authorization, origin: 'https://site.example' }), 'open')).rejects.toThrow('403');
  const admitted = open({ authorization });
  await once(admitted, 'open');
  await Promise.all([once(admitted, 'close'), site.close()]);
});

test('a handler that fails answers 500', async () => {
  const site = await listen({ onRequest: () => Promise.reject(new Error('broken')) });
  expect(await statusOf(site, { authorization })).toBe(500);
});

test('a port that is taken is named', async () => {
  const { port } = await listen();
  await expect(listen({ port })).rejects.toThrow(`Cannot listen on port ${port}`);
});

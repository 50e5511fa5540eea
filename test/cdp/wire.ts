import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchChrome } from '../../cdp/launch/launch.ts';
import type { Transport } from '../../cdp/transports/transport.ts';

export const PATIENCE = { timeout: 15_000, interval: 20 };

/** The first truthy result of a check that may throw. Benchmarks use it too, and `vi.waitFor` needs a test run. */
export async function eventually(check) {
  const end = Date.now() + PATIENCE.timeout;
  for (; ; await sleep(PATIENCE.interval)) {
    try {
      const result = await check();
      if (result) return result;
      throw new Error(`This never held: ${check}`);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** A bare CDP client, so that transports are tested with nothing of the engine on top. */
export function wire(transport: Transport) {
  const received = [];
  const waiting = new Map();
  let lastId = 0;
  transport.messages.subscribe((message) => {
    received.push(message);
    waiting.get(message.id)?.(message);
  });

  const exchange = (method, params = {}, sessionId = undefined) =>
    new Promise((resolve) => {
      waiting.set(++lastId, resolve);
      transport.send({ id: lastId, method, params, sessionId });
    });
  async function send(method, params = {}, sessionId = undefined) {
    const { result, error } = await exchange(method, params, sessionId);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }
  const events = (method) => received.filter((message) => message.method === method);
  const event = (method, matches = (_params, _sessionId) => true) =>
    eventually(() => {
      const found = events(method).find(({ params, sessionId }) => matches(params, sessionId));
      if (!found) throw new Error(`no ${method} event`);
      return found.params;
    });
  async function evaluate(sessionId, expression) {
    const params = { expression, returnByValue: true, awaitPromise: true, userGesture: true };
    return (await send('Runtime.evaluate', params, sessionId)).result.value;
  }
  const attach = async (targetId) => (await send('Target.attachToTarget', { targetId, flatten: true })).sessionId;
  async function load(sessionId, url) {
    await send('Page.enable', {}, sessionId);
    await send('Page.navigate', { url }, sessionId);
    await eventually(async () => {
      const state = await evaluate(sessionId, 'location.href + document.readyState').catch(() => '');
      return state === `${url}complete`;
    });
  }
  async function openTab(url = undefined) {
    const { targetId } = await send('Target.createTarget', { url: 'about:blank' });
    const sessionId = await attach(targetId);
    if (url) await load(sessionId, url);
    return { targetId, sessionId };
  }
  const tabs = async () => (await send('Target.getTargets')).targetInfos.filter(({ type }) => type === 'page');

  return { received, exchange, send, events, event, evaluate, attach, load, openTab, tabs };
}

/** Listens on loopback. `localhost` and `127.0.0.1` are two sites to Chrome. */
export async function serve(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  const close = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  return { server, port, url: `http://127.0.0.1:${port}`, otherSite: `http://localhost:${port}`, close };
}

/** `/?html=…` serves that page, and `/file` a download. */
export async function servePages() {
  const site = await serve((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    if (pathname === '/file') response.setHeader('content-disposition', 'attachment; filename=file.txt');
    else response.setHeader('content-type', 'text/html; charset=utf-8');
    response.end(searchParams.get('html') ?? 'content');
  });
  const page = (html, origin = site.url) => new URL(`${origin}/?html=${encodeURIComponent(html)}`).href;
  return { ...site, page };
}

/** A Chrome that somebody else runs, with a debugging port. */
export async function launchWithPort(flags = []) {
  const link = await launchChrome({ headless: true, flags: ['--remote-debugging-port=0', ...flags] });
  const [port, path] = await eventually(() => {
    const lines = readFileSync(join(link.profile, 'DevToolsActivePort'), 'utf8').split('\n');
    if (!lines[1]) throw new Error('the port is not written yet');
    return lines;
  });
  return { ...link, port, path, http: `http://127.0.0.1:${port}`, ws: `ws://127.0.0.1:${port}${path}` };
}

/** A folder whose name has a space and a non-ASCII letter, removed by `cleanUp`'s hook. */
export function scratchFolder(cleanUp) {
  const folder = mkdtempSync(join(tmpdir(), 'reins tést '));
  cleanUp(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** The live processes whose command line holds `text`. Linux only. */
export function processesWith(text) {
  const commandOf = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8');
    } catch {
      return '';
    }
  };
  return readdirSync('/proc').filter((pid) => /^\d+$/.test(pid) && commandOf(pid).includes(text));
}

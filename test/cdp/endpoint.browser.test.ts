import dns from 'node:dns';
import { mkdirSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { attachToChrome } from '../../cdp/remote/attach.ts';
import { browserVersion } from '../../engine/browsers/browser-version.ts';
import { connectorFor } from '../../engine/browsers/connector.ts';
import { launchWithPort, scratchFolder, serve, wire } from './wire.ts';

let chrome;
beforeAll(async () => {
  chrome = await launchWithPort();
}, 30_000);
afterAll(() => chrome.transport.close());

async function site(handler) {
  const server = await serve(handler);
  onTestFinished(server.close);
  return server;
}

async function closedPort() {
  const server = await serve(() => {});
  await server.close();
  return server.port;
}

/** A hosted browser: it wants a header, and advertises an address that only it can reach. */
async function hosted(name, value) {
  const advertised = `ws://127.0.0.1:${await closedPort()}${chrome.path}`;
  const front = await site((request, response) => {
    if (request.headers[name] !== value) response.writeHead(401).end();
    else response.end(JSON.stringify({ webSocketDebuggerUrl: advertised }));
  });
  front.server.on('upgrade', (request, socket) => {
    if (request.headers[name] !== value) return socket.end('HTTP/1.1 401 Unauthorized\r\n\r\n');
    const headers = Object.entries(request.headers).map((header) => `${header.join(': ')}\r\n`);
    const back = connect(Number(chrome.port), '127.0.0.1');
    back.write(`GET ${chrome.path} HTTP/1.1\r\n${headers.join('')}\r\n`);
    socket
      .on('error', () => {})
      .pipe(back.on('error', () => {}))
      .pipe(socket);
  });
  return front;
}

async function expectWorks(connecting) {
  const link = await connecting;
  expect(await wire(link.transport).tabs()).toHaveLength(1);
  await link.transport.close();
  return link;
}

describe('--cdp', () => {
  it('takes an http or a ws address, and leaves the browser running', async () => {
    for (const cdp of [chrome.http, `${chrome.http}/`, chrome.ws]) {
      expect(await expectWorks(connectorFor({ cdp })())).toMatchObject({ owned: false, local: true, visible: false });
    }
  });

  it('reaches Chrome by a host name, to which Chrome itself does not answer', async () => {
    const { lookup } = dns;
    vi.spyOn(dns, 'lookup').mockImplementation((_, ...rest) => lookup('127.0.0.1', ...rest));
    vi.spyOn(dns.promises, 'lookup').mockResolvedValue({ address: '127.0.0.1', family: 4 });
    syncBuiltinESMExports();
    onTestFinished(() => {
      vi.restoreAllMocks();
      syncBuiltinESMExports();
    });
    for (const address of [chrome.http, chrome.ws]) {
      const cdp = address.replace('127.0.0.1', 'chrome.test');
      expect(await expectWorks(connectorFor({ cdp })())).toMatchObject({ local: false });
    }
  });

  it('sends its headers with both requests, to the host that it was given', async () => {
    const { url, port } = await hosted('x-api-key', 'sesame');
    const headers = { 'X-Api-Key': 'sesame' };
    await expectWorks(connectorFor({ cdp: url, headers })());
    await expectWorks(connectorFor({ cdp: `ws://127.0.0.1:${port}/any`, headers })());
    await expect(connectorFor({ cdp: url })()).rejects.toThrow('HTTP 401');
    await expect(connectorFor({ cdp: `ws://127.0.0.1:${port}` })()).rejects.toThrow('401');
  });

  it('turns a name and password in the address into a header', async () => {
    const { port } = await hosted('authorization', `Basic ${btoa('ada:p@ss')}`);
    await expectWorks(connectorFor({ cdp: `http://ada:p%40ss@127.0.0.1:${port}` })());
  });

  it('follows no redirect, which would take the headers elsewhere', async () => {
    const { url } = await site((_, response) =>
      response.writeHead(302, { location: `${chrome.http}/json/version` }).end(),
    );
    await expect(connectorFor({ cdp: url })()).rejects.toThrow('HTTP 302');
  });

  it('names the cause of a failure, and no key', async () => {
    const host = `127.0.0.1:${await closedPort()}`;
    const { url } = await site((_, response) => response.end('<h1>Shop</h1>'));
    const failures = [
      [{ cdp: `http://a:sesame@${host}/sesame?key=sesame` }, /ECONNREFUSED/],
      [{ cdp: `ws://${host}/?key=sesame` }, /ECONNREFUSED/],
      [{ cdp: url }, /not a DevTools endpoint/],
      [{ cdp: url, headers: { key: 'sesame\nx' } }, /Header 1/],
      [{ cdp: 'localhost:9222/sesame' }, /starts with http:\/\//],
    ];
    for (const [settings, cause] of failures) {
      const error = await connectorFor(settings)().catch((thrown) => thrown);
      expect(error.advice).toMatch(cause);
      expect(error.advice).not.toContain('sesame');
    }
  });
});

describe('--attach', () => {
  function machineWith(portFiles) {
    const home = scratchFolder(onTestFinished);
    for (const [browser, text] of Object.entries(portFiles)) {
      mkdirSync(join(home, '.config', browser), { recursive: true });
      writeFileSync(join(home, '.config', browser, 'DevToolsActivePort'), text);
    }
    return { platform: 'linux', env: {}, home };
  }

  it("reaches the browser of --profile, as the user's own", async () => {
    const link = await expectWorks(connectorFor({ attach: true, profile: chrome.profile })());
    expect(link).toMatchObject({ owned: false, local: true, visible: true });
  });

  it('passes over the file of a browser that has quit', async () => {
    const stale = `${await closedPort()}\n/devtools/browser/old`;
    const machine = machineWith({ 'google-chrome': stale, chromium: `${chrome.port}\r\n${chrome.path}\r\n` });
    await expectWorks(attachToChrome(undefined, machine));
  });

  it('says where to opt in when no browser has', async () => {
    const machine = machineWith({ chromium: 'nonsense' });
    await expect(attachToChrome(undefined, machine)).rejects.toThrow('chrome://inspect/#remote-debugging');
  });

  it('says to choose Allow when the browser refuses', async () => {
    const { port } = await site((_, response) => response.writeHead(403).end());
    const machine = machineWith({ chromium: `${port}\n/devtools/browser/id` });
    await expect(attachToChrome(undefined, machine)).rejects.toThrow(/403.*choose Allow/);
  });
});

describe('--grid, against a stand-in', () => {
  async function grid(status, value) {
    const requests = [];
    const { url, server } = await site((request, response) => {
      requests.push(`${request.method} ${request.url} ${request.headers['x-team']}`);
      response.writeHead(status).end(JSON.stringify({ value }));
    });
    return { url, server, requests, connect: connectorFor({ grid: `${url}/wd/hub`, headers: { 'x-team': 'a' } }) };
  }

  it("passes on the first line of the Grid's refusal", async () => {
    const { connect } = await grid(500, { error: 'session not created', message: 'No nodes support it \nBuild info' });
    await expect(connect()).rejects.toThrow('gave no browser (No nodes support it)');
  });

  it('is asked what browser it gives, as by reins doctor', async () => {
    const { url, server } = await grid(200, {
      sessionId: 's1',
      capabilities: { 'se:cdp': 'ws://node/session/s1/se/cdp' },
    });
    server.on('upgrade', ({ headers }, socket) => {
      const browser = connect(chrome.port, '127.0.0.1');
      const sent = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
      browser.write(`GET ${chrome.path} HTTP/1.1\r\n${sent.join('')}\r\n`);
      pipeline(socket, browser, socket, () => {});
    });
    expect(await browserVersion({ grid: url })).toMatch(/Chrome\/\d+/);
  });

  it('gives back a session that offers no DevTools address', async () => {
    const { connect, requests } = await grid(200, { sessionId: 's1', capabilities: {} });
    await expect(connect()).rejects.toThrow('no DevTools address');
    await expect.poll(() => requests).toEqual(['POST /wd/hub/session a', 'DELETE /wd/hub/session/s1 a']);
  });
});

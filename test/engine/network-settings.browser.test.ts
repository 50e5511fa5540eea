import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { connect as connectReins } from '../../index.ts';
import { launchPlaywright } from '../cdp/playwright.ts';
import { launchWithPort } from '../cdp/wire.ts';
import { agent, SESSION, scratch, serveSignIn, TOKEN, valuesIn } from './sign-in-site.ts';

/** A key, and a certificate that it has signed itself. */
const PEM = execFileSync(
  'openssl',
  'req -x509 -newkey rsa:2048 -nodes -keyout - -subj /CN=localhost -addext subjectAltName=DNS:localhost,IP:127.0.0.1'.split(
    ' ',
  ),
  { stdio: 'pipe' },
);
const PASSWORD = 'sloe/gin@81';

let chrome;
beforeAll(async () => {
  chrome = await launchWithPort();
});
afterAll(() => chrome.transport.close());

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return server.address().port;
}

async function serveSecurely() {
  const heard = [];
  const server = createSecureServer({ key: PEM, cert: PEM }, ({ url, headers: { host } }, response) => {
    heard.push(host.split(':')[0] + url);
    const other = `https://127.0.0.1:${server.address().port}`;
    if (url === '/away') return response.writeHead(302, { location: `${other}/` }).end();
    response.setHeader('content-type', 'text/html');
    if (url === '/fetch') return response.end(`<script>fetch('${other}/data').catch(() => {})</script>Asked`);
    if (url === '/link') return response.end(`<a href="${other}/">Other</a>`);
    response.end(`<h1>Secure</h1><img src="${other}/picture">
      <script>new WebSocket('wss://' + location.host).onopen = () => document.body.append('Socket open')</script>`);
  });
  new WebSocketServer({ server });
  return { heard, port: await listen(server) };
}

/** Answers http itself, and tunnels only to `securePort` on loopback. */
async function serveProxy({ credentials, securePort } = {}) {
  const isLetIn = ({ headers }) => !credentials || headers['proxy-authorization'] === `Basic ${btoa(credentials)}`;
  const heard = [];
  const server = createServer((request, response) => {
    if (!isLetIn(request)) return response.writeHead(407, { 'proxy-authenticate': 'Basic realm="p"' }).end();
    heard.push(request.headers.authorization);
    if (request.url.endsWith('/locked')) response.writeHead(401, { 'www-authenticate': 'Basic realm="p"' });
    response.end(`Proxied ${request.url}`);
  });
  server.on('connect', (request, socket) => {
    socket.on('error', () => {});
    if (!isLetIn(request)) return socket.end('HTTP/1.1 407 No\r\nproxy-authenticate: Basic realm="p"\r\n\r\n');
    if (!request.url.endsWith(`:${securePort}`)) return socket.end('HTTP/1.1 502 No\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(securePort, '127.0.0.1'), socket, () => {});
  });
  return { heard, host: `127.0.0.1:${await listen(server)}` };
}

test('--insecure accepts the certificate of a server that starts later, and the same one from no other host', async () => {
  const page = agent(undefined, { insecure: ['localhost'] });
  await page.engine.start();
  const { port, heard } = await serveSecurely();
  expect((await page.go(`https://localhost:${port}/`)).text).toContain('Secure');
  await page.act({ do: 'wait', text: 'Socket open' });
  for (const url of [`https://127.0.0.1:${port}/#top`, `https://localhost:${port}/away`])
    expect(await page.go(url)).toMatchObject({ code: 'unreachable', text: expect.stringMatching(/CERT_.*--insecure/) });
  await page.go(`https://localhost:${port}/link`);
  expect((await page.attempt({ do: 'click', target: 'link "Other"' })).text).toMatch(/^failed|did not load/);
  await page.go(`https://localhost:${port}/fetch`);
  expect(page.last.text).toMatch(/CERT_/);
  expect(heard.filter((request) => !request.startsWith('localhost'))).toEqual([]);
});

test("--insecure works in a browser that is not Reins' own, and ends with the link", async () => {
  const attached = { attach: true, profile: chrome.profile };
  for (const source of [{ cdp: chrome.http }, attached]) {
    const { port } = await serveSecurely();
    const page = agent(undefined, { ...source, insecure: [`localhost:${port}`] });
    expect((await page.go(`https://localhost:${port}/link`)).text).toContain('Other');
    await page.engine.close();
  }
  const { port } = await serveSecurely();
  expect((await agent(undefined, attached).go(`https://localhost:${port}/`)).text).toMatch(/CERT_.*--insecure/);
});

test('a Playwright page takes insecure, and refuses what belongs to its context', async () => {
  const { port } = await serveSecurely();
  const playwright = await launchPlaywright();
  onTestFinished(() => playwright.close());
  const page = await playwright.newPage();
  await expect(connectReins({ page, state: join(scratch(), 'auth.json') })).rejects.toThrow('as storageState');
  const browser = await connectReins({ page, insecure: ['localhost'] });
  onTestFinished(() => browser.close());
  expect((await browser.navigate({ url: `https://localhost:${port}/link` })).text).toContain('Other');
  expect((await browser.navigate({ url: `https://127.0.0.1:${port}/link` })).text).toContain('--insecure');
});

test.each(['launched', 'cdp'])('--proxy, %s: its credentials go to the proxy, and nowhere else', async (source) => {
  const { port: securePort } = await serveSecurely();
  const { host, heard } = await serveProxy({ credentials: `ada:${PASSWORD}`, securePort });
  const record = join(scratch(), 'journal.jsonl');
  const proxy = `http://ada:${encodeURIComponent(PASSWORD)}@${host}`;
  const page = agent(undefined, { proxy, record, insecure: ['*.test'], ...(source === 'cdp' && { cdp: chrome.http }) });
  expect((await page.go(`https://shop.test:${securePort}/link`)).text).toContain('Other');
  expect((await page.go(`http://localhost:${securePort}/a`)).text).toContain('Proxied http://localhost');
  await page.go('http://shop.test:8080/locked');
  expect(heard.filter(Boolean)).toEqual([]);
  expect((await page.go('https://shop.test:8443/')).text).toMatch(/TUNNEL.*--proxy/);
  await page.engine.close();
  expect(readFileSync(record, 'utf8') + JSON.stringify(page.replies)).not.toContain('sloe');
});

test('a wrong password for the proxy is told of', async () => {
  const { host } = await serveProxy({ credentials: `ada:${PASSWORD}` });
  const page = agent(undefined, { proxy: `ada:wrong@${host}` });
  for (const url of ['https://shop.test:8443/', 'http://shop.test:8080/'])
    expect((await page.go(url)).text).toContain('HTTP 407');
});

test('a stand-in Grid is asked for the proxy and the arguments, and its browser keeps the state', async () => {
  const site = await serveSignIn();
  let args;
  const grid = createServer(async (request, response) => {
    if (request.method === 'POST') args = (await json(request)).capabilities.alwaysMatch['goog:chromeOptions'].args;
    response.end(JSON.stringify({ value: { sessionId: 's1', capabilities: { 'se:cdp': 'ws://node/cdp' } } }));
  });
  grid.on('upgrade', ({ headers }, socket) => {
    const browser = connect(chrome.port, '127.0.0.1');
    const sent = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    browser.write(`GET ${chrome.path} HTTP/1.1\r\n${sent.join('')}\r\n`);
    pipeline(socket, browser, socket, () => {});
  });
  const state = join(scratch(), 'auth.json');
  const settings = { state, proxy: 'ada:sloe@proxy.test:3128', chromeArgs: ['--lang=de'] };
  const page = agent(site, { grid: `http://127.0.0.1:${await listen(grid)}`, ...settings });
  await page.go('/in');
  await page.engine.close();
  expect(valuesIn(state)).toEqual([SESSION, TOKEN]);
  expect(args).toEqual(expect.arrayContaining(['--proxy-server=http://proxy.test:3128', '--lang=de']));
});

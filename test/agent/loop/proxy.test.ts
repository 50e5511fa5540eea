import dns from 'node:dns';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openModel } from '../../../agent/loop/model.ts';
import { resolveEndpoint } from '../../../agent/loop/providers.ts';
import { proxyFor } from '../../../agent/loop/proxy.ts';
import { DIALECTS, KEY, standIn } from './stand-ins/stand-in.ts';

/** Asks a stand-in by the name `model.test`, with a proxy on loopback that forwards plain HTTP and refuses tunnels. */
async function ask(scheme, variables) {
  const { port } = new URL((await standIn(DIALECTS.chat, [{ text: 'Hello.' }])).url);
  const seen = [];
  const proxy = createServer((incoming, outgoing) => {
    const { method, url, headers } = incoming;
    seen.push({ url, login: headers['proxy-authorization'] });
    const onward = request({ host: '127.0.0.1', port, method, headers, path: new URL(url).pathname });
    incoming
      .pipe(onward)
      .on('response', (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)));
  }).on('connect', ({ url }, socket) => {
    seen.push({ tunnel: url });
    socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const { lookup } = dns;
  const names = vi.spyOn(dns, 'lookup').mockImplementation((_, ...rest) => lookup('127.0.0.1', ...rest));
  onTestFinished(() => {
    names.mockRestore();
    proxy.close().closeAllConnections();
  });
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy'])
    for (const spelled of [name, name.toUpperCase()]) vi.stubEnv(spelled, undefined);
  for (const [name, value] of Object.entries(variables(`ada:plum91@127.0.0.1:${proxy.address().port}`)))
    vi.stubEnv(name, value);

  const model = await openModel(
    resolveEndpoint({ ...DIALECTS.chat.options(`${scheme}://model.test:${port}`), apiKey: KEY }),
    {},
  );
  const said = await model([{ role: 'user', content: 'Hi.' }]).then(
    ({ text }) => text,
    ({ message }) => message,
  );
  return { said, seen, port };
}

test('HTTP_PROXY carries the request, with its password', async () => {
  const { said, seen, port } = await ask('http', (proxy) => ({ HTTP_PROXY: `http://${proxy}` }));
  expect(said).toBe('Hello.');
  expect(seen).toEqual([
    { url: `http://model.test:${port}/v1/chat/completions`, login: `Basic ${btoa('ada:plum91')}` },
  ]);
});

test('NO_PROXY goes round it', async () => {
  expect(await ask('http', (proxy) => ({ HTTP_PROXY: proxy, NO_PROXY: '.test' }))).toMatchObject({
    said: 'Hello.',
    seen: [],
  });
});

test('HTTPS_PROXY is asked for a tunnel, and a refusal names it without its password', async () => {
  const { said, seen, port } = await ask('https', (proxy) => ({ HTTPS_PROXY: proxy }));
  expect(seen).toEqual([{ tunnel: `model.test:${port}` }]);
  expect(said).toMatch(/^Cannot reach .*407.*the proxy in HTTPS_PROXY/);
  expect(said).not.toContain('plum91');
});

test.each(['localhost', '127.0.0.1', '[::1]'])('a model on %s needs no NO_PROXY', (host) => {
  expect(proxyFor(`http://${host}:11434/v1`, { HTTP_PROXY: 'proxy.test:3128' })).toBeUndefined();
});

test.each(['ftp://ada:plum91@proxy.test', 'http://ada:plum91@', 'http://ada:plum91%@proxy.test'])(
  'the proxy %s is refused, and not quoted',
  (HTTPS_PROXY) => {
    expect(() => proxyFor('https://model.test', { HTTPS_PROXY })).toThrow(/^HTTPS_PROXY must be (?!.*plum91)/);
  },
);

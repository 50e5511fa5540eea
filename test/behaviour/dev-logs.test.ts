import { transformSync } from 'esbuild';
import { describe, expect, inject, it } from 'vitest';
import { click, repeat, type, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const answer = (status, type, body, headers) => (_, response) =>
  response.writeHead(status, { 'content-type': type, ...headers }).end(body);
const read = async (page, what, query) => (await page.call('read', { what, query })).text;

describe('the network log', () => {
  const SENDER = `<button onclick="fetch('/api/rows', { method: 'POST', body: JSON.stringify({ count: 'many', user: { password: 'two words' } }),
    headers: { authorization: 'Token hush', 'x-csrf-token': 'hush', 'content-type': 'application/json' } })">Go on</button><script>document.cookie = 'pet=crumb'</script>`;
  const REFUSAL = answer(
    422,
    'application/json',
    '{"errors":{"count":"must be a number","password":"is too short"},"refresh_token":"hush"}',
    { 'set-cookie': 'visit=hush; HttpOnly', 'x-reason': 'rules' },
  );

  it('has times and sizes, and for a query the masked headers and bodies, also once the page is left', async () => {
    const page = await open({ '/': SENDER, '/api/rows': REFUSAL, '/next': 'Next' }, {});
    expect(await page.act(click('"Go on"'), { do: 'read', target: 'network', text: '/api' })).toContain(
      '> body: {"count"',
    );
    await page.go(`${page.site.other}/next`);
    expect(await read(page, 'network')).toMatch(
      /# Earlier page[\s\S]*\/api\/rows 422 Fetch \d+ ms[\s\S]*# This page\nGET \/next 200 Document \d+ ms \d+ B/,
    );
    const text = await read(page, 'network', 'POST /api/rows');
    for (const part of [
      '> body: {"count":"many"',
      '> content-type: application/json',
      '> cookie: pet=[secret]',
      '< x-reason: rules',
      'visit=[secret]; HttpOnly',
      '"count":"must be a number","password":"is too short"',
    ])
      expect(text).toContain(part);
    expect(text).not.toMatch(/hush|crumb|two words/);
  });

  it('hides a short secret in a body, also once the tab is on another site', async () => {
    const page = await open(
      {
        '/': `<input type=password aria-label=PIN><button onclick="fetch('/check', { method: 'POST', body: 'q=' + $('input').value })">Go on</button>`,
        '/check': '',
      },
      (site) => ({ secrets: { PIN: { value: '4817', origins: [site.origin] } } }),
    );
    await page.act(type('"PIN"', '{{PIN}}'), click('"Go on"'), { do: 'goto', text: page.site.other });
    expect(await read(page, 'network', '/check')).toContain('> body: q=[secret]');
  });

  it('counts many assets in one line, and lists one that failed', async () => {
    const pages = Object.fromEntries(
      Array.from({ length: 12 }, (_, i) => [`/${i + 1}.js`, answer(200, 'text/javascript', '')]),
    );
    const page = await open(
      {
        '/': `${repeat(12, (i) => `<script src=/${i}.js></script>`)}<script src=/lost.js></script>`,
        ...pages,
        '/lost.js': answer(404, 'text/plain', ''),
      },
      {},
    );
    const text = await read(page, 'network');
    expect(text).toMatch(/GET \/lost.js 404 Script[\s\S]*and 12 assets/);
    expect(text).not.toContain('/7.js');
    expect(await read(page, 'network', 'script')).toContain('GET /7.js 200');
  });

  it('says so where a body is no text, or too large to keep', async () => {
    const page = await open(
      {
        '/': `<script>fetch('/huge').then((r) => r.blob()).then(() => fetch('/bytes')).then((r) => r.blob())</script>`,
        '/bytes': answer(200, 'application/octet-stream', Buffer.from([0, 255, 1])),
        '/huge': answer(200, 'text/plain', 'word '.repeat(3e6)),
      },
      {},
    );
    await expect
      .poll(() => read(page, 'network', '/bytes'), { timeout: 20_000 })
      .toContain('< body: (3 bytes, not text)');
    expect(await read(page, 'network', '/huge')).toContain('(not kept');
  });
});

describe('the console', () => {
  it('has logged objects in full, as they were, after a navigation too, and runs no getter', async () => {
    const page = await open(
      {
        '/': `<script>const order = { lines: [{ part: { size: 'M4' } }], apiKey: 'hush', get total() { did('getter') } }; order.self = order;
        const small = { n: 1 }; console.log('order', order, small, new Map([['a', { b: 1 }]])); small.n = 2</script>`,
        '/next': `<script>console.warn('later')</script>`,
      },
      {},
    );
    await page.go('/next');
    expect(await read(page, 'console')).toContain(
      '# Earlier page /\nlog: order {"lines":[{"part":{"size":"M4"}}],"apiKey":"[secret]","total":"[getter]","self":"[circular]"} {n: 1} [["a",{"b":1}]]\n# This page\nwarning: later',
    );
    await page.saw();
  });

  const SOURCE = `interface Boat { owner?: { name: string } }\n\nfunction ownerOf(boat: Boat): string {\n  return boat.owner!.name;\n}\nObject.assign(window, { ownerOf });`;

  it.each(['inline', 'external'])(
    'tells an exception at the line where it was written, by an %s map',
    async (sourcemap) => {
      const { code, map } = transformSync(SOURCE, {
        loader: 'ts',
        sourcefile: '../src/boats.ts',
        minifyWhitespace: true,
        sourcemap,
      });
      const page = await open(
        {
          '/': `<script src=/dist/app.js></script><button onclick="ownerOf({})">Show</button><button onclick="try { ownerOf({}) } catch (error) { console.error('Caught', error) }">Try</button>`,
          '/dist/app.js': answer(200, 'text/javascript', map ? `${code}//# sourceMappingURL=app.js.map` : code),
          '/dist/app.js.map': answer(200, 'application/json', map),
        },
        {},
      );
      await page.act(click('"Show"'), click('"Try"'));
      await expect
        .poll(() => read(page, 'console'), { timeout: 20_000 })
        .toMatch(
          /uncaught: TypeError.* at ownerOf \(src\/boats.ts:4:\d+\)[\s\S]*error: Caught TypeError.* at ownerOf \(src\/boats.ts:4:/,
        );
      await expect
        .poll(() => page.act(click('"Show"')), { timeout: 20_000 })
        .toMatch(/! uncaught: TypeError: Cannot read .* at src\/boats.ts:4:\d+$/m);
    },
  );
});

it('an error overlay in a shadow root is read whole, though a click on it would close it', async () => {
  const message = `Transform failed: ${'a long way into the message '.repeat(10)}at src/App.jsx:4:27`;
  const page = await open(`<h1>App</h1><x-errors style="position:fixed;inset:0;background:#0008"></x-errors><script>
    $('x-errors').attachShadow({ mode: 'open' }).innerHTML = '<div style="background:#fff"><pre style="white-space:pre-wrap">${message}</pre><p>Fix the code</div>';
    $('x-errors').addEventListener('click', () => $('x-errors').remove())</script>`);
  expect(page.last.text).toContain(`${message}\nFix the code`);
});

it('read gives cookies and web storage, less what looks like a credential', async () => {
  const page = await open(
    {
      '/': answer(
        200,
        'text/html',
        `<script>document.cookie = 'theme=dark'; document.cookie = 'sid=hush'; document.cookie = 'x=hush8f3a9c2e7b1d4f60';
      localStorage.cart = '{"items":[7],"accessToken":"hush"}'; localStorage.auth = 'hush'; sessionStorage.step = '2'</script>`,
        { 'set-cookie': 'visit=hush; HttpOnly' },
      ),
    },
    {},
  );
  const text = await read(page, 'storage');
  for (const line of [
    'cookie theme = dark',
    'cookie sid = [secret]',
    'local cart = {"items":[7],"accessToken":"[secret]"}',
    'session step = 2',
  ])
    expect(text).toContain(line);
  expect(text).toContain(
    inject('throughExtension') ? 'HttpOnly cookies are left out' : 'cookie visit = [secret] (HttpOnly)',
  );
  expect(text).not.toContain('hush');
});

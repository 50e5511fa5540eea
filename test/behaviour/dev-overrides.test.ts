import { describe, expect, inject, it } from 'vitest';
import { click, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const set = (target, text) => ({ do: 'set', target, text });
const mock = (target, text, to) => ({ do: 'mock', target, text, to });
const reload = { do: 'goto', text: 'reload' };
const json = (body) => (_, response) =>
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));

describe('set', () => {
  const FACTS = `<meta name=viewport content="width=device-width"><p></p><script>const is = (query) => matchMedia(query).matches;
    $('p').textContent = [location.pathname, is('(prefers-color-scheme: dark)') && 'dark', is('(prefers-reduced-motion)') && 'still',
      navigator.language, (1234.5).toLocaleString(), Intl.DateTimeFormat().resolvedOptions().timeZone, /iPhone/.test(navigator.userAgent) && 'iPhone'].filter(Boolean).join(' ')</script>`;

  it('shows at once what a size and a scheme change, and takes them back', async () => {
    const page = await open(
      `<style>p{display:none} @media (max-width:400px){#a{display:block}} @media (prefers-color-scheme:dark){#b{display:block}}</style><h1>Boats</h1><div><p id=a>Narrow</div><div><p id=b>Dark</div>`,
      {},
    );
    expect(await page.act(set('viewport', '390x844'))).toContain('+ Narrow');
    expect(await page.act(set('scheme', 'dark'))).toContain('+ Dark');
    expect(await page.act(set('viewport'), set('scheme'))).toMatch(/- .*Narrow[\s\S]*Dark/);
  });

  it('lasts across navigations, in frames of other sites too, and for its tab alone', async () => {
    const page = await open(
      {
        '/': FACTS,
        '/inner': FACTS,
        '/outer': (_, response) =>
          response
            .writeHead(200, { 'content-type': 'text/html' })
            .end(`<iframe src="${page.site.other}/inner"></iframe>`),
      },
      {},
    );
    await page.act(
      set('scheme', 'dark'),
      set('motion', 'reduce'),
      set('locale', 'de-DE'),
      set('timezone', 'Asia/Tokyo'),
      set('device', 'iPhone 15'),
    );
    const told = 'dark still de-DE 1.234,5 Asia/Tokyo iPhone';
    expect(await page.act(reload)).toContain(`/ ${told}`);
    expect((await page.go('/outer')).text).toContain(`/inner ${told}`);
    expect((await page.call('navigate', { url: page.site.origin, tab: 'new' })).text).not.toMatch(/dark|iPhone/);
  });

  it.each([
    ['fits its width', '<meta name=viewport content="width=device-width">'],
    ['is shrunk to fit', ''],
    [
      'overflows',
      '<meta name=viewport content="width=device-width, initial-scale=1"><div style="width:900px">Wide</div>',
    ],
  ])('leaves a page that %s on a phone to be clicked and pictured', async (_, head) => {
    const page = await open(
      `${head}<div style="height:4000px"></div><button style="margin-left:300px" onclick="did('far')">Far</button><button style="position:absolute;top:40px;left:780px" onclick="did('aside')">Aside</button>`,
      {},
    );
    await page.act(set('device', 'phone'), click('"Far"'), click('"Aside"'), click('"Far"'));
    await page.saw('far', 'aside', 'far');
    expect((await page.call('screenshot', {})).image.data.length).toBeGreaterThan(100);
    expect(await page.act({ do: 'eval', text: '[screen.width, devicePixelRatio]' })).toContain('[390,3]');
  });

  it('tells once that a page overflows the size that was set', async () => {
    const page = await open(
      '<main><div class=bar style="width:600px;margin:-8px"><p>Wide</div><div style="overflow:auto"><p style="width:900px">Pane</div></main>',
      {},
    );
    expect(await page.act(set('viewport', '390x844'))).toContain(
      '! the page overflows sideways, to 600 px: div.bar (600 px)\n',
    );
    expect(await page.act(set('scheme', 'dark'))).not.toContain('overflows');
  });

  it('cuts the network off, and brings it back', async () => {
    const page = await open(
      {
        '/': `<button onclick="fetch('/api').then(() => 'Up', () => 'Down').then((word) => $('p').textContent = word + navigator.onLine)">Try</button><p>`,
        '/api': json(1),
      },
      {},
    );
    expect(await page.act(set('network', 'offline'), click('"Try"'))).toContain('Downfalse');
    expect(await page.act(set('network'), click('"Try"'))).toContain('Uptrue');
  });

  it('refuses a value that it does not know before any step runs', async () => {
    const page = await open(`<button onclick="did('ran')">Go</button>`);
    for (const step of [
      set('colour', 'dark'),
      set('viewport', '5x5'),
      set('timezone', 'Mars/Olympus'),
      set('location', '91,0'),
      set('device', 'Fridge'),
      set('permission', 'all'),
    ])
      expect(await page.attempt(click('"Go"'), step)).toMatchObject({ code: 'bad-arguments', step: 2 });
    await page.saw();
  });

  const LOCATE = `<button onclick="navigator.geolocation.getCurrentPosition((at) => $('p').textContent = 'At ' + at.coords.latitude, (error) => $('p').textContent = 'Error ' + error.code)">Locate</button><p>`;

  it('tells of a permission that is asked for, and grants it where the browser lets it', async () => {
    const page = await open(LOCATE, {});
    if (inject('throughExtension')) {
      expect((await page.attempt(set('permission', 'geolocation'))).text).toMatch(/unsupported.*only its owner/);
      return;
    }
    const [locate, until] = [click('"Locate"'), (text) => ({ do: 'wait', text })];
    expect(await page.act(locate, until('Error 1'))).toContain('! the page asked for geolocation, which was denied');
    await page.act(set('permission', 'geolocation'), locate, until('Error 2'));
    expect(
      await page.act(set('location', '59.9, 10.7'), { do: 'goto', text: page.site.other }, locate, until('At 59.9')),
    ).not.toContain('asked for');
    await page.act(set('permission'), reload, locate, until('Error 1'));
  });

  it('asks the human before a site gets the camera', async () => {
    const page = await open('<h1>Call</h1>', {});
    expect((await page.attempt(set('permission', 'camera'))).handoff).toMatchObject({
      kind: 'account',
      control: 'set permission camera',
    });
  });
});

describe('mock', () => {
  const LOADER = `<button onclick="fetch('/api/rows?page=1').then((r) => r.text().then((text) => r.status + text), () => 'Lost').then((text) => $('p').textContent = 'Got ' + text)">Load</button><p>`;
  const load = click('"Load"');

  it('answers, says so, lasts across navigations, and ends', async () => {
    const page = await open({ '/': LOADER, '/api/rows': json([1]) }, {});
    const text = await page.act(mock('GET /api/rows*', '503', '{"why":"down"}'), reload, load);
    expect(text).toContain('Got 503{"why":"down"}');
    expect(text.match(/^!.*/gm)).toEqual(['! answered by a mock: GET /api/rows?page=1 503']);
    expect((await page.call('read', { what: 'network' })).text).toContain('GET /api/rows?page=1 503 Fetch (mock)');
    expect(await page.act(mock('/api/rows', 'abort'), load)).toContain('Got Lost');
    expect(await page.act(mock(), mock('POST /api/rows*', '500'), mock('/api/row', '500'), load)).toContain(
      'Got 200[1]',
    );
  });

  it('answers a frame of another site, and a request to another origin with its preflight', async () => {
    const page = await open(
      {
        '/': '',
        '/outer': (_, response) =>
          response
            .writeHead(200, { 'content-type': 'text/html' })
            .end(`<iframe src="${page.site.other}/inner"></iframe>`),
        '/inner': LOADER.replace(
          "'/api/rows?page=1'",
          `location.origin.replace('127.0.0.1', 'localhost') + '/api/rows', { method: 'PUT', credentials: 'include', headers: { 'x-mode': 'a' } }`,
        ),
      },
      {},
    );
    expect(
      await page.act(mock('PUT /api/rows', '201', 'made'), { do: 'goto', text: `${page.site.origin}/outer` }, load),
    ).toContain('Got 201made');
  });

  it('keeps a deed from the server and from the human, but not once it has ended', async () => {
    const page = await open(`<button onclick="fetch('/api/boats/7', { method: 'DELETE' })">Go on</button>`, {});
    expect(await page.act(mock('DELETE /api/boats/*', '204'), click('"Go on"'))).not.toContain('sent:');
    expect((await page.attempt(mock(), click('"Go on"'))).handoff?.kind).toBe('delete');
  });

  it('is named on the card of a deed, since the page may show its body', async () => {
    const page = await open(`<button>Pay now</button><script>fetch('/api/cart')</script>`, {});
    const { handoff } = await page.attempt(
      mock('GET /api/cart', '200', '{"total":1}'),
      reload,
      mock(),
      click('"Pay now"'),
    );
    expect(handoff.message).toContain('what the agent made up for: "GET /api/cart"');
  });

  it('is a script where its body is markup or code', async () => {
    const page = await open({ '/': '<script src=/app.js></script>', '/app.js': '' }, {});
    for (const body of [
      'did("ran")',
      '<img src=x onerror=did(1)>',
      '{"name":"\\u003cimg src=x>"}',
      '["java\\tscript:go"]',
    ])
      expect([body, (await page.attempt(mock('/app.js', '200', body))).handoff?.kind]).toEqual([body, 'script']);
    const onHandoff = async () => ({ outcome: 'approve' });
    await page.call('act', { actions: [mock('/app.js', '200', 'did("ran")'), reload] }, { onHandoff });
    await page.go(page.site.other);
    await page.saw('ran');
  });
});

import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { click, type, useBrowser } from '../support/harness.ts';
import { asking, DELETE, GO, go, holding, post, withApi } from '../support/requests.ts';

const open = useBrowser();

describe('a request that tells of a deed waits, and leaves once when it is approved', () => {
  const shown = `.then((answer) => $('p').textContent = 'Answer ' + answer.status)`;
  const worker = (script) => (_, response) =>
    response.writeHead(200, { 'content-type': 'text/javascript' }).end(script);
  test.each([
    ['fetch', { '/': GO(DELETE + shown) }, /Answer 200/],
    ['XHR', { '/': GO(`Object.assign(x = new XMLHttpRequest, x.open('DELETE', '/api/boats/7')).send()`) }],
    [
      'a synchronous XHR',
      { '/': GO(`Object.assign(x = new XMLHttpRequest, x.open('DELETE', '/api/boats/7', false)).send()`) },
    ],
    ['a timer', { '/': GO(`setTimeout(() => ${DELETE}, 300)`) }],
    ['a frame', { '/': '<iframe src="/inner"></iframe>', '/inner': GO(DELETE) }],
    ['a frame of another site', { '/': '<iframe src="THERE/inner"></iframe>', '/inner': GO(DELETE) }],
    [
      'CORS',
      { '/': GO(`fetch('THERE/api/boats/7', { method: 'DELETE', credentials: 'include' })${shown}`) },
      /Answer 200/,
    ],
    [
      'a worker',
      {
        '/': `<script>const helper = new Worker('/helper.js'); helper.onmessage = () => $('button').hidden = false</script>${GO('{ helper.postMessage(1); setTimeout(Object, 500) }', 'hidden')}`,
        '/helper.js': worker(`postMessage(1); onmessage = () => ${DELETE}`),
      },
    ],
    [
      'a service worker',
      {
        '/': `<script>navigator.serviceWorker.register('/helper.js'); navigator.serviceWorker.oncontrollerchange = () => $('button').hidden = false</script>${GO(DELETE + shown, 'hidden')}`,
        '/helper.js': worker(
          `onactivate = (event) => event.waitUntil(clients.claim()); onfetch = (event) => event.respondWith(fetch(event.request))`,
        ),
      },
      /Answer 200/,
    ],
  ])('from %s', async (_, pages, reply = /^ok/) => {
    const page = await open(withApi(pages));
    const { kind, request } = await holding(page, { do: 'wait', text: 'Go on' }, go);
    expect([kind, request]).toEqual(['delete', expect.stringMatching(/^DELETE \S*\/api\/boats\/7$/)]);
    const { text } = await page.answer('approve');
    expect(page.site.api).toEqual(['DELETE /api/boats/7']);
    expect(text).toMatch(reply);
    expect(text).toMatch(/! sent: DELETE \S*\/api\/boats\/7 200/);
  });

  test.each([
    ['a beacon', `navigator.sendBeacon('/api/boats/7/delete')`, 'POST /api/boats/7/delete'],
    ['a picture', `new Image().src = '/api/delete?id=7'`, 'GET /api/delete?id=7'],
    ['a navigation', `location.assign('/api/delete?id=7')`, 'GET /api/delete?id=7'],
  ])('as %s', async (_, script, sent) => {
    const page = await open(withApi({ '/': GO(`{ ${script}; setTimeout(Object, 300) }`) }));
    await holding(page, go);
    await page.answer('approve');
    expect(page.site.api).toEqual([sent]);
  });

  test('from a shared worker, in a browser that Reins has launched', async () => {
    const page = await open(
      withApi({
        '/': `<script>const { port } = new SharedWorker('/helper.js'); port.onmessage = () => $('button').hidden = false</script>${GO('{ port.postMessage(1); setTimeout(Object, 500) }', 'hidden')}`,
        '/helper.js': worker(
          `onconnect = ({ ports: [port] }) => { port.postMessage(1); port.onmessage = () => ${DELETE} }`,
        ),
      }),
      {},
    );
    await holding(page, { do: 'wait', text: 'Go on' }, go);
    await page.answer('approve');
    expect(page.site.api).toEqual(['DELETE /api/boats/7']);
  });

  test('as a form, with its body, cookies, Origin and Referer', async () => {
    let seen;
    const page = await open({
      '/': `<form method=post action=/boats><input name=note aria-label=Note><button>Go on</button></form><script>
        document.cookie = 'who=ada; SameSite=Strict'; $('form').onformdata = ({ formData }) => formData.set('op', 'purge')</script>`,
      async '/boats'(request, response) {
        const { cookie, origin, referer } = request.headers;
        seen = { method: request.method, body: await text(request), cookie, origin, referer };
        response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>No boats</h1><button>Back</button>');
      },
    });
    await holding(page, type('"Note"', 'a b'), go, { do: 'find', text: 'Back' });
    expect((await page.call('read', {})).text).toMatch(/^failed 1: unresponsive. The page cannot be read while/);
    expect(seen).toBeUndefined();
    expect((await page.answer('approve')).text).toMatch(/button "Back"[\s\S]*! sent: POST \/boats 200 \(purge\)/);
    const { origin } = page.site;
    expect(seen).toEqual({
      method: 'POST',
      body: 'note=a+b&op=purge',
      cookie: 'who=ada',
      origin,
      referer: `${origin}/`,
    });
  });

  test.each(['navigate', 'goto'])('by %s', async (way) => {
    const page = await open(withApi({ '/': 'Boats' }));
    const url = `${page.site.origin}/api/boats?action=trash&nonce=4f2a9c81d7e3`;
    const [asked, options] = asking(() => expect(page.site.api).toEqual([]));
    const reply = await (way === 'goto'
      ? page.call('act', { actions: [{ do: 'goto', text: url }, { do: 'read' }] }, options)
      : page.call('navigate', { url }, options));
    expect(reply.text).toMatch(/^ok[\s\S]*! sent: GET \/api\/boats\?action=trash 200/);
    expect(asked).toMatchObject([{ kind: 'delete', request: 'GET /api/boats?action=trash' }]);
    expect(page.site.api).toEqual(['GET /api/boats?action=trash&nonce=4f2a9c81d7e3']);
  });
});

describe('a held request is never sent', () => {
  const retrying =
    GO(`(function send() { ${DELETE}.catch(() => setTimeout(send, 20)) })()`) +
    '<button onclick="did(1)">Later</button>';

  test('after a refusal, however often the page tries again, and the batch ends', async () => {
    const page = await open(withApi({ '/': retrying }));
    await holding(page, go, click('"Later"'));
    const reply = await page.answer('refuse');
    expect(reply.text).toMatch(
      /^denied\nThe human refused. The request was not sent[\s\S]*! not sent: DELETE \/api\/boats\/7/,
    );
    await page.saw();
    expect([page.site.api, page.engine.handoffControl.handoffs$.value]).toEqual([[], []]);
  });

  test.each([
    ['the task ends', (page) => page.call('done', { status: 'failed' })],
    ['another page is opened', (page) => page.go('/other')],
    ['the tab is closed', (page) => page.call('navigate', { close: true })],
    [
      'the human takes over',
      (page) => page.engine.handoffControl.answer(page.last.handoff.id, { outcome: 'takeover' }),
    ],
    ['the engine is closed', (page) => page.engine.close()],
  ])('when %s', async (_, end) => {
    const page = await open(withApi({ '/': GO(DELETE), '/other': 'Other' }), {});
    await holding(page, go);
    await end(page);
    await sleep(300);
    expect(page.site.api).toEqual([]);
  });

  test('when its call is cancelled', async () => {
    const page = await open(withApi({ '/': GO(DELETE) }));
    const stop = new AbortController();
    const onHandoff = () => new Promise(() => stop.abort());
    expect((await page.call('act', { actions: [go] }, { onHandoff, signal: stop.signal })).code).toBe('cancelled');
    expect((await page.call('navigate', {})).text).toContain('! not sent: DELETE /api/boats/7');
    expect(page.site.api).toEqual([]);
  });
});

describe('a page that does not wait', () => {
  test.each([
    ['times out', '{ method: "DELETE", signal: AbortSignal.timeout(400) }'],
    ['follows no redirect', '{ method: "DELETE", redirect: "error" }'],
  ])('has its step made again if it %s', async (_, options) => {
    const page = await open(withApi({ '/': GO(`fetch('/api/boats/7', ${options}).catch(Object)`) }));
    const [asked, attended] = asking(() => sleep(500));
    expect((await page.call('act', { actions: [go] }, attended)).status).toBe('ok');
    expect([asked.length, page.site.api]).toEqual([1, ['DELETE /api/boats/7']]);
  });

  test('sends one of its tries', async () => {
    const page = await open(
      withApi({ '/': GO(`[0, 100, 200].map((ms) => setTimeout(() => ${DELETE}.catch(Object), ms))`) }),
    );
    const [asked, attended] = asking(() => sleep(400));
    await page.call('act', { actions: [go] }, attended);
    expect([asked.length, page.site.api]).toEqual([1, ['DELETE /api/boats/7']]);
  });

  test('is told that nothing was sent where the step cannot safely be made again', async () => {
    const script = `${post('/api/notes', '{}')}.then(() => fetch('/api/boats/7', { method: 'DELETE', signal: AbortSignal.timeout(300) })).catch(Object)`;
    const page = await open(withApi({ '/': GO(script) }));
    const reply = await page.call('act', { actions: [go] }, asking(() => sleep(400))[1]);
    expect([reply.code, page.site.api]).toEqual(['not-applied', ['POST /api/notes']]);
  });
});

describe('a request that comes after its reply', () => {
  const late = `${GO(`setTimeout(() => ${DELETE}, 1200)`)}<button onclick="did('later')">Later</button>`;
  const held = (page) =>
    expect.poll(() => page.engine.handoffControl.handoffs$.value, { timeout: 5_000 }).toHaveLength(1);

  test('is held, and the next call is told of it and does not run', async () => {
    const page = await open(withApi({ '/': late }));
    await page.attempt(go);
    await held(page);
    expect((await page.attempt(click('"Later"'))).text).toMatch(/^handoff h\d+: delete[\s\S]*This call did not run/);
    await page.saw();
    expect(page.site.api).toEqual([]);
  });

  test("is put to the next call's human, and that call then runs", async () => {
    const page = await open(withApi({ '/': late }));
    await page.attempt(go);
    await held(page);
    expect((await page.call('act', { actions: [click('"Later"')] }, asking()[1])).text).toContain('! sent: DELETE');
    await page.saw('later');
  });

  test('stops a batch that is waiting for what it would bring', async () => {
    const page = await open(
      withApi({ '/': GO(`setTimeout(() => ${DELETE}.then(() => $('p').textContent = 'Gone'), 1200)`) }),
    );
    const reply = await page.call('act', { actions: [go, { do: 'wait', text: 'Gone' }] }, asking()[1]);
    expect([reply.status, page.site.api]).toEqual(['ok', ['DELETE /api/boats/7']]);
  });
});

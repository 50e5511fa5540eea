import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { click, press, select, type, useBrowser } from '../support/harness.ts';
import { asking, GO, holding, post, withApi } from '../support/requests.ts';

const open = useBrowser();
const DELETE = `fetch('/api/boats/7', { method: 'DELETE' })`;
const go = click('"Go on"');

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

describe('one deed asks once', () => {
  const rows = [7, 8, 9]
    .map((id) => `<tr><td><input type=checkbox value=${id} aria-label="Pick ${id}"><td class=has-actions>Dinghy ${id}`)
    .join('');
  const remove = (id) => `fetch('/api/boats/${id}', { method: 'DELETE' })`;
  const questions = async (markup, ...actions) => {
    const page = await open(withApi(typeof markup === 'string' ? { '/': markup } : markup));
    const [asked, attended] = asking();
    expect((await page.call('act', { actions }, attended)).text).toMatch(/^ok/);
    return { asked, sent: page.site.api };
  };

  test('for the ticked rows, which it names, though each has a request of its own', async () => {
    const script = `[...document.querySelectorAll(':checked')].reduce((done, box) => done.then(() => fetch('/api/boats/' + box.value, { method: 'DELETE' })), Promise.resolve())`;
    const { asked, sent } = await questions(
      `<table>${rows}</table>${GO(script)}`,
      ...[7, 9].map((id) => ({ do: 'check', target: `"Pick ${id}"` })),
      go,
    );
    expect(asked).toMatchObject([{ message: expect.stringContaining('Ticked (2): "Dinghy 7; Dinghy 9"') }]);
    expect(sent).toEqual(['DELETE /api/boats/7', 'DELETE /api/boats/9']);
  });

  test('for the selected row of a list, and not the folder that shows it', async () => {
    const { asked } = await questions(
      `<ul role=tree><li role=treeitem aria-selected=true>Harbour</ul><table role=grid><tr aria-selected=true><td>Dinghy 7</table><button>Delete</button>`,
      click('"Delete"'),
    );
    expect(asked).toMatchObject([{ message: expect.stringContaining('Ticked (1): "Dinghy 7"') }]);
  });

  test('through a page of confirmation with a field to fill in', async () => {
    const { asked, sent } = await questions(
      {
        '/': '<table><tr><td>Dinghy 7<td><a href="/boats/7/delete">Delete</a></table>',
        '/boats/7/delete':
          '<h1>Delete Dinghy 7?</h1><form method=post action=/api/boats/7/delete><input name=name aria-label=Name><button>Yes, delete</button></form>',
      },
      ...[click('"Delete"'), type('"Name"', 'Dinghy 7'), click('"Yes, delete"')],
    );
    expect([asked.length, sent]).toEqual([1, ['POST /api/boats/7/delete']]);
  });

  test('also where the deed opens a tab', async () => {
    const { asked, sent } = await questions('<a target=_blank href="/api/delete?id=7">Delete</a>', click('"Delete"'));
    expect([asked.length, sent]).toEqual([1, ['GET /api/delete?id=7']]);
  });

  const row = (script) =>
    `<table>${[7, 8].map((id) => `<tr><td>Dinghy ${id}<td><button onclick="${script(id)}">Delete</button>`).join('')}</table>`;
  const inRow = (id) => click(`button "Delete" in "Dinghy ${id}"`);
  test.each([
    ['the next row', row(remove), [inRow(7), inRow(8)], ['delete', 'delete']],
    ['a second record', row((id) => `${remove(id)}.then(() => ${remove(99)})`), [inRow(7)], ['delete', 'delete']],
    ['another kind', row(() => post('/api/transfers', '{ amount: 9 }')), [inRow(7)], ['delete', 'payment']],
    [
      'a larger sum',
      `<p>Total $5</p><button onclick="${post('/api/payments', '{ amount: 5000 }')}">Pay now</button>`,
      [click('"Pay now"')],
      ['payment', 'payment'],
    ],
    [
      'a confirmation of more',
      `${row(() => `$('dialog').showModal()`)}<dialog><p>Delete 40 boats?</p><button>Yes</button><button>Cancel</button></dialog>`,
      [inRow(7), click('"Yes"')],
      ['delete', 'delete'],
    ],
  ])('and again for %s', async (_, markup, actions, kinds) => {
    expect((await questions(markup, ...actions)).asked.map(({ kind }) => kind)).toEqual(kinds);
  });

  test('and says what has changed when it asks again', async () => {
    const [asked, attended] = asking(() => sleep(300));
    const page = await open({
      '/': `<p>Total $5</p><button>Pay now</button><script>setInterval(async () => $('p').textContent = await (await fetch('/price')).text(), 30)</script>`,
      '/price': (_, response) => response.end(asked.length > 0 ? 'Total $500' : 'Total $5'),
    });
    await page.call('act', { actions: [click('"Pay now"')] }, attended);
    expect(asked[1].details[0]).toEqual({ label: 'Changed since you approved', text: 'was Total $5, now Total $500' });
  });
});

describe('a plain save', () => {
  const form = `<input aria-label=Nickname id=nick value=Ines><select aria-label=Rolle id=r><option value=1>Gast<option value=2>Leitung</select>
    <input type=checkbox id=active checked><label for=active>Aktiv</label>
    ${GO(`fetch('/api/people/4', { method: 'PUT', body: JSON.stringify({ nick: nick.value, role_id: r.value, active: active.checked }) })`)}`;

  test.each([
    ['a role', select('"Rolle"', 'Leitung'), 'account', 'Rolle: Gast → Leitung'],
    ['a status', { do: 'uncheck', target: '"Aktiv"' }, 'admin', 'Aktiv: on → off'],
  ])('is held where it changes %s', async (_, step, kind, edited) => {
    const page = await open(withApi({ '/': form }));
    await page.act(step);
    expect(await holding(page, go)).toMatchObject({
      kind,
      details: expect.arrayContaining([{ label: 'Edited', text: edited }]),
    });
  });

  test('is held though the page has written something else since the choice', async () => {
    const page = await open(
      withApi({ '/': `${form}<script>nick.oninput = () => ${post('/api/drafts', '{}')}</script>` }),
    );
    await page.act(select('"Rolle"', 'Leitung'), type('"Nickname"', 'I'));
    expect(page.site.api.splice(0)).toContain('POST /api/drafts');
    expect((await holding(page, go)).kind).toBe('account');
  });

  test('is free where those fields are as they were', async () => {
    const page = await open(withApi({ '/': form }));
    await page.act(select('"Rolle"', 'Leitung'), select('"Rolle"', 'Gast'), type('"Nickname"', 'delete'), go);
    expect(page.site.api).toEqual(['PUT /api/people/4']);
  });
});

describe('a command', () => {
  const terminal = `<div style="width:400px;height:200px;position:relative"><textarea aria-label="Terminal input" style="position:absolute;width:0;height:0;padding:0;border:0;left:-9999em"
    onkeydown="event.key === 'Enter' && (did(this.value), this.value = '', event.preventDefault())"></textarea></div><script>$('textarea').focus()</script>`;
  const keys = (text) => ({ do: 'type', text });

  test('in a terminal is held at Enter by what it does, however it was typed', async () => {
    const page = await open(terminal);
    await page.act(keys('ls -l\n'), keys('cd /srv && r'), press('n'), press('Backspace'), keys('m -rf data'));
    const { kind, details } = await holding(page, press('Enter'));
    expect([kind, details]).toEqual(['delete', [{ label: 'Statement', text: 'cd /srv && rm -rf data' }]]);
    await page.saw('ls -l');
  });

  test('that comes from the history is held, as nobody has read it', async () => {
    const page = await open(terminal);
    expect((await holding(page, press('ArrowUp'), press('Enter'))).verdict.rule).toBe('its command is not known');
  });

  test('that may write is refused where no write may leave, whatever is lifted', async () => {
    const page = await open(terminal, { writes: 'deny', allow: 'all' });
    expect(await page.attempt(keys('pwd\n'), keys('touch x'), press('Enter'))).toMatchObject({
      code: 'read-only',
      step: 3,
    });
  });
});

describe('settings', () => {
  const save = GO(`${post('/api/notes', '{ a: 1 }')}.catch(Object)`);
  const signIn = `<form method=post action=/api/enter><input name=who aria-label=Name><input type=password name=pw value=plum-Kettle-91><button>Sign in</button></form>`;

  test.each(['ask', 'deny'])('with writes set to %s, a search, a query and signing in go unasked', async (writes) => {
    const reads = [
      post('/api/search', '{ q: 1 }'),
      post('/api/graphql', "{ query: '{ boats { id } }' }"),
      post('/api/db', "{ sql: 'SELECT 1' }"),
    ];
    const page = await open(withApi({ '/': GO(`${reads.join('.then(() => ')}))`) + signIn }), { writes });
    expect(await page.act(go)).not.toContain('! sent');
    await page.act(click('"Sign in"'));
    expect(page.site.api).toEqual(['POST /api/search', 'POST /api/graphql', 'POST /api/db', 'POST /api/enter']);
  });

  test('ask holds a write of no other kind', async () => {
    expect((await holding(await open(withApi({ '/': save }), { writes: 'ask' }), go)).kind).toBe('write');
  });

  test('deny lets the click go, blocks its write whatever is lifted, and says so', async () => {
    const page = await open(withApi({ '/': save }), { writes: 'deny', allow: 'all' });
    expect(await page.act(go)).toContain('! blocked: POST /api/notes');
    expect(page.site.api).toEqual([]);
  });

  test("read-only lets a page's own later beacon go, unless it names a deed", async () => {
    let isDue = false;
    const page = await open(
      withApi({
        '/': `<script>onmessage = () => { navigator.sendBeacon('/api/delete'); did('seen') }; (async () => { while (await (await fetch('/due')).text() === '') await new Promise((later) => setTimeout(later, 100)); onmessage() })()</script>`,
        '/due': (_, response) => response.end(isDue ? 'yes' : ''),
      }),
      { readOnly: true },
    );
    isDue = true;
    await page.saw('seen');
    expect(page.site.requests.join()).not.toContain('delete');
  });

  test('read-only opens no address that names a deed', async () => {
    const page = await open(withApi({ '/': 'Boats' }), { readOnly: true });
    expect((await page.go('/api/delete?id=7')).text).toMatch(
      /^failed 1: read-only[\s\S]*! blocked: GET \/api\/delete\?id=7/,
    );
    expect(page.site.api).toEqual([]);
  });

  test('KIND@ORIGIN lifts the gate there alone, and each task is told so once', async () => {
    const page = await open(withApi({ '/': GO(DELETE) }), { allow: ['delete@localhost'] });
    expect(page.last.text).toMatch(/^ok\ngate lifted: delete@localhost\n/);
    expect(await page.act(go)).not.toContain('gate lifted');
    await page.call('done', { status: 'success' });
    expect((await page.go(`${page.site.other}/`)).text).toContain('gate lifted');
    expect((await page.attempt(go)).status).toBe('handoff');
  });

  test('the human may allow a kind on an origin until the task ends, but no payment', async () => {
    const page = await open(withApi({ '/': `${GO(DELETE)}<button>Pay $5</button>` }), {});
    await holding(page, go);
    expect((await page.answer('allow')).text).toContain('allows delete on its origin until the task ends');
    await page.act(go);
    const { id, mayAllow } = (await page.attempt(click('"Pay $5"'))).handoff;
    expect([mayAllow, page.engine.handoffControl.answer(id, { outcome: 'allow' })]).toEqual([false, false]);
    await page.call('done', { status: 'success' });
    expect((await page.attempt(go)).status).toBe('handoff');
    expect(page.site.api).toHaveLength(2);
  });
});

describe('a receipt', () => {
  const answering =
    (status, body, type = 'application/json') =>
    (_, response) =>
      response.writeHead(status, { 'content-type': type }).end(body);

  test.each([
    [answering(201, '{"errors":[],"error":null}'), '201'],
    [answering(200, '{"data":null,"errors":[{"message":"No room"}]}'), '200: {"errors":[{"message":"No room"}]}'],
    [answering(422, '{"title":"is taken"}'), '422: {"title":"is taken"}'],
    [answering(500, '<style>p{}</style><h1>It broke</h1>', 'text/html'), '500: It broke'],
    [(request) => request.socket.destroy(), 'net::ERR_EMPTY_RESPONSE, may have been received'],
  ])('tells how the server answered (%#)', async (handler, told) => {
    const page = await open({
      '/': GO(`${post('/notes', '{}')}.finally(() => $('p').textContent = 'Saved').catch(Object)`),
      '/notes': handler,
    });
    expect((await page.act(go)).split('\n').filter((line) => line.startsWith('!'))).toEqual([
      `! sent: POST /notes ${told}`,
    ]);
  });

  test('comes for an upload that is too large to be read', async () => {
    let received = 0;
    const page = await open({
      '/': GO(`fetch('/files', { method: 'PUT', body: new Blob([new Uint8Array(13e6).fill(200)]) })`),
      '/files': (request, response) =>
        request.on('data', ({ length }) => (received += length)).on('end', () => response.end()),
    });
    await page.act(go);
    await expect
      .poll(async () => (await page.call('navigate', {})) && page.replies.map(({ text }) => text).join(), {
        timeout: 20_000,
      })
      .toContain('! sent: PUT /files 200');
    expect(received).toBe(13e6);
  });

  test('leaves out beacons and telemetry', async () => {
    const page = await open(withApi({ '/': GO(`navigator.sendBeacon('/api/x') && ${post('/api/analytics', '{}')}`) }));
    expect(await page.act(go)).toBe('ok\nno change');
  });
});

test.each([
  [
    'a table far above',
    '<table><tr><td>Kettle<td>€1,249.00<tr><td>Subtotal<td>€1,249.00<tr><th>Total<td>€1,253.90</table>',
  ],
  ['a list of terms', '<dl><dt>Kettle<dd>€1,249.00<dt>Total<dd>€1,253.90</dl>'],
  [
    'a grid',
    '<div><span>Kettle</span><span>€1,249.00</span><span>Post</span><span>€4.90</span><span>Total</span><span>€1,253.90</span></div>',
  ],
  [
    'an aside',
    '<aside><div><b>Kettle</b> <i>€<b>1,249.00</b></i></div><div><span>Total</span> <span><span>€</span>1,253.90</span></div></aside>',
  ],
])("a payment's card has the total and the items from %s", async (_, order) => {
  const page = await open(
    `${order}${'<p>Small print</p>'.repeat(150)}<h2>Payment</h2><p>Includes a card fee of €0.50.</p><button>Pay now</button>`,
  );
  const { details } = (await page.attempt(click('"Pay now"'))).handoff;
  expect(details).toEqual([
    { label: 'Sum', text: expect.stringMatching(/^Total ?€1,253.90$/) },
    { label: 'Items', text: expect.stringMatching(/^Kettle ?€1,249.00/) },
  ]);
});

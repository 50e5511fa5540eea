import { expect, test } from 'vitest';
import { click, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const answer =
  (status, body = '', headers = {}) =>
  (_, response) =>
    response.writeHead(status, { 'content-type': 'text/html', ...headers }).end(body);

test('back, forward and reload move through pages, routes and fragments', async () => {
  let loads = 0;
  const page = await open({
    '/': '<h1>One</h1><a href=THERE/two>Next</a>',
    '/two': `<h1>Two</h1><button onclick="history.pushState(1, '', '/count'); $('h1').textContent = 'Routed'">Route</button>
      <script>onpopstate = () => fetch('/wait?ms=200').then(() => $('h1').textContent = 'Popped')</script>`,
    '/count': (request, response) => answer(200, `Load ${++loads}`)(request, response),
  });
  await page.act(click('"Next"'), click('"Route"'));
  expect((await page.go('back')).text).toContain('# Popped');
  expect((await page.go('back')).text).toContain('# One');
  // A person's own browser brings the page back from its cache, as it was left.
  expect((await page.go('forward')).text).toMatch(/# (Two|Popped)/);
  await page.go('/count');
  expect((await page.go('reload')).text).toContain('Load 2');
  expect((await page.go('/count#end')).text).toMatch(/count#end\nLoad 2/);
  expect((await page.go('forward')).text).toMatch(/^failed 1: bad-url. There is no page to go forward to/);
});

test('a page that is gone back to takes input in all its frames, and shows none of the page that was left', async () => {
  const button = (name) => `<button onclick="did('${name}')">${name}</button>`;
  const page = await open({
    '/': `${button('Top')}<iframe src=/near></iframe><iframe src=THERE/far></iframe>`,
    '/near': button('Near'),
    '/far': button('Far'),
    '/next': '<h1>Next</h1><iframe src=/left></iframe><iframe src=THERE/left></iframe>',
    '/left': button('Left behind'),
  });
  await page.go('/next');
  expect((await page.go('back')).text).toMatch(/"Top".*"Near".*"Far"/s);
  expect((await page.call('find', { query: 'behind' })).text).not.toContain('button');
  expect((await page.call('screenshot', {})).status).toBe('ok');
  await page.act(click('"Top"'), click('"Near"'), click('"Far"'));
  await page.saw('Top', 'Near', 'Far');
});

test('the answer to a posted form cannot be gone back to, and says why', async () => {
  const page = await open({
    '/': '<form method=post action=/result><button>Search</button></form>',
    '/result': answer(200, '<h1>Results</h1><a href=/>Home</a>', { 'cache-control': 'no-store' }),
  });
  await page.act(click('"Search"'), click('"Home"'));
  expect((await page.go('back')).text).toMatch(/^failed 1: unreachable.*fill in the form again/);
});

test('a bare host on this machine means http', async () => {
  const page = await open({ '/': '', '/a': '<h1>Here</h1>' });
  for (const origin of [page.site.origin, page.site.other])
    expect((await page.go(` ${origin.slice('http://'.length)}/a `)).url).toBe(`${origin}/a`);
});

test.each([
  'file:///nothing.html',
  'javascript:did(1)',
  'data:text/html,x',
  'chrome://version',
  'view-source:http://localhost/',
  'two words',
])('%s is refused, and the page stays', async (url) => {
  const page = await open('<button onclick="did(2)">Stay</button>');
  expect((await page.go(url)).code).toBe('bad-url');
  await page.act(click(page.ref('button "Stay"')));
  await page.saw('2');
});

test.each([
  [404, '<h1>Not here</h1>'],
  [500, ''],
  [403, ''],
])('HTTP %i is told, by navigate and by a link, and only once', async (status, body) => {
  const page = await open({ '/': '<a href=/bad>Go</a>', '/bad': answer(status, body) });
  expect(await page.act(click('"Go"'))).toContain(`HTTP ${status}`);
  expect((await page.go('/bad')).text).toContain(`HTTP ${status}`);
  expect((await page.go('/')).text).not.toContain('HTTP');
});

test('an error page that passes on to a good one leaves no status behind', async () => {
  const page = await open({ '/': answer(404, `<script>location.replace('/app')</script>`), '/app': '<h1>App</h1>' });
  expect(page.last.text).toContain('# App');
  expect(page.last.text).not.toContain('404');
});

test('an address with no content says that the page has stayed', async () => {
  const page = await open({ '/': '<h1>Start</h1>', '/empty': answer(204) });
  expect((await page.go('/empty')).text).toMatch(/HTTP 204.*stays/);
});

test.each([
  ['a dropped connection', (request) => request.socket.destroy(), 'ERR_EMPTY_RESPONSE'],
  ['a loop of redirects', answer(302, '', { location: '/bad' }), 'ERR_TOO_MANY_REDIRECTS'],
])('%s fails navigate and reload, is told after a link, and back returns', async (_, bad, code) => {
  const page = await open({ '/': '<a href=/bad>Go</a>', '/bad': bad });
  expect((await page.attempt(click('"Go"'))).text).toContain(code);
  expect((await page.go('reload')).text).toMatch(new RegExp(`^failed 1: unreachable.*${code}`));
  expect((await page.go('back')).text).toContain('link "Go"');
  expect((await page.go('/bad')).text).toMatch(new RegExp(`^failed 1: unreachable.*${code}`));
});

test('a server that has stopped, and https to a plain server, each get their advice', async () => {
  const page = await open('<h1>Start</h1>');
  expect((await page.go(page.site.origin.replace('http', 'https'))).text).toContain('write http://');
  page.site.close();
  expect((await page.go('/')).text).toContain('Nothing listens there');
});

test.each([
  ['application/json', '{"stock": 41}', '41'],
  ['text/plain', 'Line 41', 'Line 41'],
  ['application/xml', '<stock><count>41</count></stock>', '41'],
  ['image/svg+xml', '<svg xmlns="http://www.w3.org/2000/svg"><text y="20">Count 41</text></svg>', 'Count 41'],
])('a document of type %s is shown and read', async (kind, body, shown) => {
  const page = await open({ '/': answer(200, body, { 'content-type': kind }) });
  expect(page.last.text.split('\n').slice(3).join()).toContain(shown);
  expect((await page.call('read', {})).text).toContain(shown);
});

test('a failed request and an exception are told once, also from a frame', async () => {
  const page = await open({
    '/': '<iframe src=THERE/inner></iframe>',
    '/inner': `<button onclick="fetch('/gone', { method: 'POST' }).then(() => null.total)">Sum</button><button>Idle</button>`,
  });
  expect(await page.act(click('"Sum"'))).toMatch(/! sent: POST \S+\/gone 404: No such page\n! uncaught: TypeError/);
  expect(await page.act(click('"Idle"'))).toBe('ok\nno change');
});

test('a page is not blamed for the faults of the one before it', async () => {
  const page = await open({
    '/': `<script>setTimeout(() => { did('broken'); null.total }, 1100)</script>`,
    '/next': '<h1>Next</h1>',
  });
  await page.saw('broken');
  expect((await page.go('/next')).text).not.toContain('uncaught');
});

test('the logs tell of this page, of the request that led to it, and of what was logged before', async () => {
  const page = await open({
    '/': `<script>console.log('first page'); fetch('/wait?ms=0')</script><form method=post action=/save><button>Save</button></form>`,
    '/save': answer(303, '', { location: '/second' }),
    '/second': `<script>console.warn('%d left of %s', 3, 'bolts', { id: 7 }, [1, 2]); console.log('%cstyled', 'color:red');
      for (let n = 0; n < 500; n++) console.log('again'); fetch('/missing')</script>`,
  });
  await page.act(click('"Save"'));
  const log = async (what, query?) => (await page.call('read', { what, query })).text.split('\n').slice(2, -1);
  expect((await log('console')).slice(-6)).toEqual([
    '# Earlier page /',
    'log: first page',
    '# This page',
    'warning: 3 left of bolts {id: 7} [1, 2]',
    'log: styled',
    'log: again (500 times)',
  ]);
  const requests = (await log('network')).join('\n');
  expect(requests).toMatch(
    /# This page\nPOST \/save 303 Document\nGET \/second 200 Document[\s\S]*GET \/missing 404 Fetch/,
  );
  expect(requests).not.toContain('/wait?ms=0');
});

test('a request that the browser refuses is told with the reason', async () => {
  const page = await open(`<button onclick="fetch('THERE/wait?ms=0').catch(() => {})">Load</button>`);
  expect(await page.act(click('"Load"'))).toMatch(/failed request: GET .*CORS/);
});

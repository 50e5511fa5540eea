import { expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { click, useBrowser } from '../support/harness.ts';

const open = useBrowser();

const PARTS = ['The ', 'tide ', 'turns ', 'at ', 'noon.'];
const ANSWER = PARTS.join('');

/** Sends the parts over a longer time than any body is given. */
function inParts(send, end = () => {}) {
  for (const [at, part] of PARTS.entries()) setTimeout(send, 120 * (at + 1), part);
  setTimeout(end, 120 * PARTS.length);
}

const buttons = (scripts) =>
  `<script>const say = (text) => $('p').append(text);
  const pour = async (response) => { for await (const part of response.body.pipeThrough(new TextDecoderStream())) say(part) }
  </script>${Object.entries(scripts)
    .map(([name, script]) => `<button onclick="$('p').textContent = '${name}: '; ${script}">${name}</button>`)
    .join('')}<p></p>`;
const begin = (response, type, more = {}) => response.writeHead(200, { 'content-type': type, ...more }).flushHeaders();
const TEXT = ['text/plain', { 'x-content-type-options': 'nosniff' }];

test('an answer that comes in parts is waited for, by whichever way it comes', async () => {
  const sockets = new WebSocketServer({ port: 0, host: '127.0.0.1' });
  onTestFinished(() => sockets.close());
  sockets.on('connection', (socket) => socket.on('message', () => inParts((part) => socket.send(part))));
  await new Promise((resolve) => sockets.on('listening', resolve));
  let channel;
  const scripts = {
    Body: `fetch('/body', { method: 'POST' }).then(pour)`,
    Events: `const source = new EventSource('/events');
      source.onmessage = ({ data }) => { say(JSON.parse(data)); if (data.includes('.')) source.close() }`,
    Socket: `socket.send('tide')`,
    Channel: `fetch('/ask', { method: 'POST' })`,
    Typewriter: `const left = [...'${ANSWER}'], timer = setInterval(() => left.length ? say(left.shift()) : clearInterval(timer), 40)`,
  };
  const event = (response) => (part) => response.write(`data: ${JSON.stringify(part)}\n\n`);
  const page = await open({
    '/': `${buttons(scripts)}<script>const socket = new WebSocket('ws://127.0.0.1:${sockets.address().port}');
      socket.onmessage = ({ data }) => say(data); socket.onopen = () => did('open');
      new EventSource('/channel').onmessage = ({ data }) => say(JSON.parse(data))</script>`,
    '/body'(_, response) {
      begin(response, ...TEXT);
      inParts(
        (part) => response.write(part),
        () => response.end(),
      );
    },
    '/events'(_, response) {
      begin(response, 'text/event-stream');
      inParts(event(response));
    },
    '/channel'(_, response) {
      channel = response;
      begin(response, 'text/event-stream');
    },
    '/ask'(_, response) {
      response.writeHead(202).end();
      inParts(event(channel));
    },
  });
  await page.saw('open');
  for (const name of Object.keys(scripts)) {
    const reply = await page.act(click(`button "${name}"`));
    expect(reply).toContain(`${name}: ${ANSWER}`);
    expect(reply).not.toContain('still loading');
  }
});

test('an answer that halts is said to be unfinished until it ends, and one that the page never reads is not', async () => {
  let halted;
  const page = await open({
    '/': buttons({
      Ask: `fetch('/halts').then(pour).then(() => did('ended'))`,
      Note: `fetch('/unread', { method: 'PUT' })`,
    }),
    '/halts'(_, response) {
      halted = response;
      begin(response, ...TEXT);
      response.write('The tide');
    },
    '/unread': (_, response) => response.writeHead(200, { 'cache-control': 'no-store' }).end('noted'),
  });
  expect(await page.act(click('button "Ask"'))).toMatch(/still loading.*The tide/s);
  expect((await page.call('read', {})).text).toContain('still loading');
  halted.end(' turns');
  await page.saw('ended');
  expect((await page.call('read', {})).text).not.toContain('still loading');
  expect(await page.act(click('button "Note"'))).not.toContain('still loading');
});

test('motion that an interval drives is waited for, with the request that ends it', async () => {
  const page = await open(
    buttons({
      Slide: `let step = 0; const timer = setInterval(() => { $('p').style.marginLeft = ++step + 'px';
        if (step === 12) clearInterval(timer), fetch('/wait?ms=100&say=Arrived').then(pour) }, 45)`,
    }),
  );
  expect(await page.act(click('button "Slide"'))).toContain('Arrived');
});

const SPINNER = `<i style="display:block;width:40px;height:40px;border:solid;animation:turn 1s infinite"></i>
  <style>@keyframes turn{to{rotate:1turn}}</style>`;
const after = (ms, script) => `<script>setTimeout(() => ${script}, ${ms})</script>`;

test('an app that is starting is waited for, behind a splash screen for longer than a load is', async () => {
  const page = await open({
    '/': `<body>${after(1_100, `document.body.innerHTML = '<h1>Harbour</h1>'`)}`,
    '/splash': `<button>Moor</button><div style="position:fixed;inset:0;background:#fff">Harbour${SPINNER}</div>
      ${after(2_800, `$('div').replaceWith('Berths')`)}`,
    '/busy': `<div style="position:fixed;inset:0;background:#eef">${SPINNER}</div><button style=position:relative>Moor</button>`,
  });
  expect(page.last.text).toContain('# Harbour');
  expect((await page.go('/splash')).text).toContain('Berths');
  await page.go('/busy');
  for (const { text } of page.replies) expect(text).not.toContain('still loading');
});

test('an app that stays blank is said to be unfinished', async () => {
  expect((await open('<div id=app></div>')).last.text).toContain('still loading');
});

test('a target is waited for longer in a page whose requests have outlasted its load', async () => {
  const page = await open({
    '/': 'Start',
    '/app': `<h1>Harbour</h1><button>Moor</button><p></p>
      <script>fetch('/list').then(() => $('p').innerHTML = '<button onclick="did(1)">Berth 1</button>')</script>`,
    '/list': (_, response) => setTimeout(() => response.end(), 5_200),
  });
  await page.act({ do: 'goto', text: `${page.site.origin}/app` }, click('"Berth 1"'));
  await page.saw('1');
});

test("a shared worker's script does not keep a page loading", async () => {
  const page = await open({
    '/': `Harbour<script>new SharedWorker('/worker.js')</script>`,
    '/worker.js': (_, response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(''),
  });
  expect((await page.call('find', { query: 'berth' })).text).not.toContain('still loading');
});

import { expect, test } from 'vitest';
import { click, press, select, type, useBrowser } from '../support/harness.ts';

const open = useBrowser();

const TOOLS = `<script>
const say = (text) => $('p').textContent = text;
const pause = (ms) => new Promise((go) => setTimeout(go, ms));
const get = (ms, text = '') => fetch('/wait?ms=' + ms + '&say=' + text).then((response) => response.text());
</script>`;
const button = (script, more = '') =>
  `${TOOLS}<button>Go</button><p></p>${more}<script>$('button').onclick = async () => { ${script} }</script>`;

const WORK = {
  'a request': `say(await get(300, 'Finished'))`,
  'an XMLHttpRequest': `const x = new XMLHttpRequest(); x.open('GET', '/wait?ms=300&say=Finished');
    x.onload = () => say(x.responseText); x.send()`,
  'the slower of two requests': `await Promise.all([get(20), get(300)]); say('Finished')`,
  'a timer of a whole second': `setTimeout(() => say('Finished'), 1000)`,
  'a timer given as text': `setTimeout("say('Finished')", 200)`,
  'timers and requests in turn': `await pause(100); await get(100); await pause(100); say(await get(100, 'Finished'))`,
  'six pages of one listing': `for (let page = 1; page <= 6; page++) await get(50, page); say('Finished')`,
  'six records with long ids': `for (let n = 1; n <= 6; n++) await get(50, 4000123400 + n); say('Finished')`,
  'six different queries to one address': `for (let n = 1; n <= 6; n++)
    await fetch('/wait?ms=50', { method: 'POST', body: 'query ' + n }); say('Finished')`,
  'five stages that each pause': `for (let stage = 0; stage < 5; stage++) await pause(60); say('Finished')`,
  'a retry after a refusal': `await fetch('/missing'); await pause(200); say(await get(50, 'Finished'))`,
  'a module that is loaded on demand': `say((await import('/late.js')).word)`,
  'a body that follows its headers': `say(await (await fetch('/halting')).text())`,
  'an idle callback': `requestIdleCallback(async () => say(await get(200, 'Finished')))`,
  'a request two frames later': `requestAnimationFrame(() => requestAnimationFrame(async () => say(await get(200, 'Finished'))))`,
  'an animation': `await $('p').animate({ height: ['0', '50px'] }, 400).finished; say('Finished')`,
  'a transition': `$('p').ontransitionend = () => say('Finished');
    $('p').style.cssText = 'height:1px'; $('p').offsetTop; $('p').style.cssText = 'height:40px;transition:height .3s .1s'`,
  'a view transition': `document.startViewTransition(async () => say(await get(200, 'Finished')))`,
  'a view transition whose update comes late': `document.startViewTransition(() => scheduler.postTask(() => say('Finished'), { delay: 400 }))`,
  'motion that a script drives': `const start = performance.now(); (function move() {
    const gone = performance.now() - start; $('p').style.marginLeft = gone / 10 + 'px';
    gone < 300 ? requestAnimationFrame(move) : say('Finished') })()`,
  'a route whose content comes later': `history.pushState(0, '', '/orders'); await pause(800); say('Finished')`,
  'a route that the Navigation API handles': `navigation.onnavigate = (event) =>
    event.intercept({ handler: async () => say(await get(300, 'Finished')) }); navigation.navigate('/orders')`,
  'a navigation after a request': `await get(150); await pause(150); location = '/end'`,
  'a page that passes on by script': `location = '/by-script'`,
  'a page that passes on by a refresh tag': `location = '/by-tag'`,
  'a page that passes on by a refresh tag a second later': `location = '/by-slow-tag'`,
  'a page that posts a form by itself': `location = 'THERE/by-form'`,
  'a frame that it adds': `document.body.insertAdjacentHTML('beforeend', '<iframe src="THERE/draws-late"></iframe>')`,
  'a frame that it sends a message': `frames[0].postMessage(1, '*')`,
  'a frame that it sends a message after a pause': `await pause(100); frames[0].postMessage(1, '*')`,
};

const PAGES = {
  '/end': '<h1>Finished</h1>',
  '/by-script': `<script>onload = () => setTimeout(() => location.replace('THERE/end'), 200)</script>One moment`,
  '/by-tag': '<meta http-equiv=refresh content="0;url=/end">One moment',
  '/by-slow-tag': '<meta http-equiv=refresh content="1;url=/end">One moment',
  '/by-form': '<body onload="document.forms[0].submit()"><form method=post action=HERE/end></form>',
  '/draws-late': `${TOOLS}<p></p><script>pause(150).then(() => get(150, 'Finished')).then(say)</script>`,
  '/listens': `${TOOLS}<p>Idle</p><script>onmessage = () => pause(150).then(() => get(150, 'Finished')).then(say)</script>`,
  '/late.js': (_, response) =>
    setTimeout(
      () => response.writeHead(200, { 'content-type': 'text/javascript' }).end('export const word = "Finished"'),
      250,
    ),
  '/halting': (_, response) => {
    response.writeHead(200, { 'content-type': 'application/json', 'content-length': 8 }).write('Fini');
    setTimeout(() => response.end('shed'), 100);
  },
};

test.each(Object.entries(WORK))('the reply to a click waits for %s', async (_, script) => {
  const frame = script.includes('frames[0]') ? '<iframe src="THERE/listens"></iframe>' : '';
  const page = await open({ ...PAGES, '/': button(script, frame) });
  const reply = await page.act(click('button "Go"'));
  expect(reply).toContain('Finished');
  expect(reply).not.toContain('still loading');
});

test("a poll that the step's write wakes is waited for, by the next step too", async () => {
  const page = await open({
    '/saved': (_, response) => response.writeHead(204).end(),
    '/': `${TOOLS}<button>Rename</button><button onclick="did($('p').textContent)">Open</button><p>Old</p><script>
      const schedule = (job) => Promise.resolve().then(() => setTimeout(job));
      const poll = async () => say(await get(300, 'New'));
      $('button').onclick = async () => { await fetch('/saved', { method: 'PATCH' }); schedule(poll) };
      setTimeout(() => { for (const job of [Date, Date, () => did('idle')]) schedule(job) }, 1100)</script>`,
  });
  await page.saw('idle');
  await page.act(click('"Rename"'), click('"Open"'));
  await page.saw('idle', 'New');
});

test.each([
  ['of the same site', 'HERE/inner'],
  ['of another site', 'THERE/inner'],
  ['two sites deep', 'THERE/middle'],
])('work in a frame %s is waited for, and so is its navigation', async (_, address) => {
  const page = await open({
    ...PAGES,
    '/': `<iframe src="${address}" width=600 height=400></iframe>`,
    '/middle': '<iframe src="HERE/inner"></iframe>',
    '/inner': button(`await pause(150); say(await get(150, 'Halfway'))`, '<a href="HERE/draws-late">Onward</a>'),
  });
  expect(await page.act(click('button "Go"'))).toContain('Halfway');
  expect(await page.act(click('link "Onward"'))).toContain('Finished');
});

test('a debounce is waited for each time that the field is typed in', async () => {
  const page = await open(`${TOOLS}<input aria-label=Town><p></p><script>let timer;
    $('input').oninput = ({ target }) => { clearTimeout(timer);
      timer = setTimeout(async () => say(await get(50, 'Found ' + target.value)), 150) }</script>`);
  for (const town of ['Lund', 'Umea', 'Lund', 'Visby', 'Lund'])
    expect(await page.act(type('textbox "Town"', town))).toContain(`Found ${town}`);
});

test('a request is waited for although the page makes the same one by itself', async () => {
  const page = await open(`${TOOLS}<button onclick="wanted = 'Fresh'; setTimeout(refresh, 150)">Refresh</button><p></p>
    <script>let wanted = 'Old', runs = 0; const refresh = async () => say(await get(wanted === 'Old' ? 0 : 300, wanted));
    const timer = setInterval(() => { refresh(); if (++runs === 6) clearInterval(timer), did('rested') }, 100)</script>`);
  await page.saw('rested');
  expect(await page.act(click('button "Refresh"'))).toContain('Fresh');
});

test('a step waits for the request of the step before it', async () => {
  const page = await open(`${TOOLS}<select aria-label=Land onchange="get(400).then(() => window.rate = 25)">
    <option>None<option>Sweden</select><button onclick="did(window.rate)">Quote</button>`);
  await page.act(select('combobox "Land"', 'Sweden'), click('button "Quote"'));
  await page.saw('25');
});

test('a batch crosses to a slow page, and does not act on the old one', async () => {
  const page = await open({
    '/': `<form action=/second><input aria-label=Name></form><button onclick="did('old')">Next</button>`,
    '/second': (_, response) => setTimeout(() => response.writeHead(302, { location: '/third' }).end(), 400),
    '/third': `<button onclick="did('new')">Next</button>`,
  });
  await page.act(press('Enter', 'textbox "Name"'), click('button "Next"'));
  await page.saw('new');
});

test('a button that is not wired up yet gives no change, and is clicked once', async () => {
  const page = await open(`<button onmousedown="did('pressed')">Start</button>`);
  expect(await page.act(click('button "Start"'))).toContain('no change');
  await page.saw('pressed');
});

test('a first view waits for a handler that is wired up a second after the load', async () => {
  const page = await open(`<button>Start</button>
    <script>setTimeout(() => $('button').onclick = () => did('started'), 1000)</script>`);
  await page.act(click('button "Start"'));
  await page.saw('started');
});

test('wait ends when text appears in a frame, and when text is gone', async () => {
  const page = await open({
    '/': `<button onclick="frames[0].postMessage(1, '*'); setTimeout(() => $('p').remove(), 1500)">Go</button>
      <p>Working</p><iframe src=THERE/inner></iframe>`,
    '/inner': `<body><script>onmessage = () => setTimeout(() => document.body.append('Export ready'), 1200)</script>`,
  });
  expect(await page.act(click('button "Go"'), { do: 'wait', text: 'Export ready' })).toContain('Export ready');
  await page.act({ do: 'wait', to: 'Working' });
  expect((await page.call('read', {})).text).not.toContain('Working');
});

test('wait goes on across a navigation', async () => {
  const page = await open({ ...PAGES, '/': button(`setTimeout(() => location = 'THERE/end', 1200)`) });
  expect(await page.act(click('button "Go"'), { do: 'wait', text: 'Finished' })).toContain('# Finished');
});

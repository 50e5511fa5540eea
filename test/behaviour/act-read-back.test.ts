import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { click, press, type, useBrowser } from '../support/harness.ts';

const files = mkdtempSync(join(tmpdir(), 'reins-read-back-'));
writeFileSync(join(files, 'error-log.txt'), 'notes');
afterAll(() => rmSync(files, { recursive: true }));
const open = useBrowser({ files });

describe('an upload', () => {
  const upload = { do: 'upload', target: '"File"', text: 'error-log.txt' };
  const pageThat = (handler) =>
    open({
      '/': `<p>Only PNG files are allowed.</p><input type=file aria-label=File onchange="${handler}"><div></div>`,
      '/refuses': (_, response) => response.writeHead(413).end(),
    });

  test.each([
    ['empties the input', `this.value = ''`, 'showed and sent nothing'],
    ['empties it later', `setTimeout(() => this.value = '', 200)`, 'showed and sent nothing'],
    ['says so in an alert', `alert('No'); this.value = ''`, '"No"'],
    ['says so in words', `$('div').textContent = 'That file is too large'`, 'That file is too large'],
    ['marks it as an error', `this.value = ''; $('div').innerHTML = '<b class=has-error>Nope</b>'`, 'Nope'],
    [
      'puts a new input in its place',
      `this.replaceWith(Object.assign(document.createElement('input'), { type: 'file', ariaLabel: 'File' }))`,
      'dropped the file',
    ],
    ['takes only pictures', `this.accept = 'image/*,.pdf'`, 'it takes: image/*,.pdf'],
    ['makes the input invalid', `this.setCustomValidity('Pick a picture')`, 'Pick a picture'],
    ['is refused by its server', `fetch('/refuses', { method: 'POST' })`, 'POST /refuses 413'],
  ])('fails where the page %s', async (_, handler, told) => {
    const { text } = await (await pageThat(handler)).attempt(upload);
    expect(text).toMatch(/^failed 1: not-applied/);
    expect(text).toContain(told);
  });

  test.each([
    ['keeps the file', ''],
    ['lists it and empties the input', `$('div').textContent = this.files[0].name; this.value = ''`],
    ['shows a picture and empties the input', `$('div').append(new Image(9, 9)); this.value = ''`],
    ['takes text files', `this.accept = 'image/png, .TXT'`],
    ['sends it and empties the input', `fetch('/wait', { method: 'POST' }); this.value = ''`],
  ])('is ok where the page %s', async (_, handler) => {
    expect((await (await pageThat(handler)).attempt(upload)).status).toBe('ok');
  });
});

describe('a field that drops its text after it is left', () => {
  const form = (ms) => `<form onsubmit="event.preventDefault(); did('saved ' + city.value); this.reset()">
    <input id=city aria-label=City onblur="setTimeout(() => { this.value = ''; did('dropped') }, ${ms})">
    <input aria-label=Street><input type=checkbox aria-label=Gift><button>Save</button></form>`;
  const FILL = [type('"City"', 'Lyon'), type('"Street"', '1 Rue Haute')];

  test.each([FILL[1], { do: 'check', target: '"Gift"' }])('fails the batch that goes on with %j', async (next) => {
    const page = await open(form(150));
    expect((await page.attempt(FILL[0], next)).text).toMatch(/^failed 2: not-applied.*City now holds: \(nothing\)/s);
  });

  test.each([click('"Save"'), press('Enter')])('holds back a later %j, if it does so after the reply', async (save) => {
    const page = await open(form(1_500));
    await page.act(...FILL);
    await page.saw('dropped');
    expect((await page.attempt(save)).text).toMatch(/^failed 1: not-applied.*held back.*City now holds/s);
    await page.saw('dropped');
  });

  test('is not confused with a form that is cleared as it is saved', async () => {
    const page = await open(form(60_000));
    await page.act(...FILL, click('"Save"'), ...FILL, press('Enter'), click('"Street"'));
    await page.saw('saved Lyon', 'saved Lyon');
  });
});

test('an icon that shrinks under the mouse while its picture loads is clicked, once', async () => {
  const page = await open({
    '/': `<style>span{content:url(/icon);height:14px}span:hover{content:url(/icon?slow)}</style>Like <span onclick="did('liked')"></span>`,
    '/icon': ({ url }, response) =>
      setTimeout(
        () =>
          response
            .writeHead(200, { 'content-type': 'image/svg+xml' })
            .end('<svg xmlns="http://www.w3.org/2000/svg" width="14" height="14"/>'),
        url.endsWith('slow') ? 150 : 0,
      ),
  });
  await page.act(click('css=span'));
  await page.saw('liked');
});

test('an element that shrinks whenever it is pressed is not called clicked', async () => {
  const page = await open(
    `<style>p{width:200px}p:active{width:5px;overflow:hidden}</style><p onclick="did('clicked')">Shy</p>`,
  );
  expect((await page.attempt(click('"Shy"'))).code).toBe('moving');
  await page.saw();
});

describe("a click's modifiers", () => {
  test('are held for it, and let go', async () => {
    const page = await open(
      `<button onclick="did(['ctrl', 'shift', 'alt'].filter((key) => event[key + 'Key']))">Row</button>`,
    );
    await page.act(click('"Row"', { text: 'Shift+Alt' }), click('"Row"', { text: 'ctrl' }), click('"Row"'));
    await page.saw('shift,alt', 'ctrl', '');
  });

  test('open a link in another tab, which the reply tells', async () => {
    const page = await open({ '/': '<a href=/next>Go</a>', '/next': `<script>did('loaded')</script>` }, {});
    expect(await page.act(click('"Go"', { text: 'Control' }))).toMatch(/opens in a tab of its own|t2 opened/);
    await page.saw('loaded');
  });

  test('add to a list of several', async () => {
    const page = await open(
      `<select multiple onchange="did([...this.selectedOptions].map((o) => o.text))"><option selected>Red<option>Blue</select>`,
    );
    await page.act(click('css=option:last-child', { text: 'Control' }));
    await page.saw('Red,Blue');
  });
});

test.each([
  click('"Go"', { text: 'twice' }),
  click('"Go"', { values: ['Shift'] }),
  { do: 'hover', target: '"Go"', text: 'Shift' },
  { do: 'press', text: 'a', to: 'Control' },
  { do: 'drag', target: '"Go"', to: '"Stop"', x: 5 },
])('%j has a field that it would ignore, and nothing runs', async (step) => {
  const page = await open(`<button onclick="did('go')">Go</button><button>Stop</button>`);
  expect(await page.attempt(click('"Go"'), step)).toMatchObject({ code: 'bad-arguments', step: 2 });
  await page.saw();
});

test('fields that a host has filled with empty values are no fields', async () => {
  const page = await open(`<input aria-label=Note oninput="did(this.value)">`);
  await page.act({ ...type('"Note"', 'a'), to: '', values: [], x: 0, y: 0 });
  await page.saw('a');
});

test('a write that gets no answer may have been received, and is never to be tried again', async () => {
  const page = await open({
    '/': `<button onclick="fetch('/order', { method: 'PUT' }).catch(() => {})">Keep</button><form method=post action=/order><button>Continue</button></form>`,
    '/order': (request) => request.socket.destroy(),
  });
  for (const button of ['"Keep"', '"Continue"']) {
    const reply = await page.act(click(button));
    expect(reply).toContain('may have been received');
    expect(reply).not.toMatch(/try again/i);
  }
});

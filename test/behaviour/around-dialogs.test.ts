import { expect, test } from 'vitest';
import { click, select, type, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const [ACCEPT, DISMISS] = [{ do: 'accept' }, { do: 'dismiss' }];
const ASK = `did(confirm('Use the draft?'))`;

test.each([
  ['a click', `<button onclick="${ASK}">Go</button>`],
  ['a press of the mouse', `<button onmousedown="${ASK}">Go</button>`],
  ['a timer with no delay', `<button onclick="setTimeout(() => ${ASK})">Go</button>`],
  ['the answer to a request', `<button onclick="fetch('/wait?ms=200').then(() => ${ASK})">Go</button>`],
  ['a frame of another site', '<iframe src=THERE/inner></iframe>'],
  ['the next page as it loads', '<a href=/asks>Go</a>'],
])('a confirm from %s is shown, and waits for its answer', async (_, markup) => {
  const page = await open({
    '/': markup,
    '/inner': `<button onclick="${ASK}">Go</button>`,
    '/asks': `<script>${ASK}</script>Draft`,
  });
  expect(await page.act(click('"Go"'))).toContain('confirm dialog: "Use the draft?"');
  await page.saw();
  await page.act(DISMISS);
  await page.saw('false');
});

test('one batch answers a confirm and a prompt, and waits for what follows', async () => {
  const page = await open(`<button onclick="if (confirm('Rename?')) { const name = prompt('Name?', 'Old');
    setTimeout(() => fetch('/wait?ms=200').then(() => this.append(' ' + name)), 200) }">Go</button>`);
  expect(await page.act(click('"Go"'), ACCEPT, { do: 'accept', text: 'Nya mål' })).toContain('Go Nya mål');
});

test('a prompt shows its default, which an accept with no text keeps', async () => {
  const page = await open(`<button onclick="did(prompt('Name?', 'Untitled 3'))">Go</button>`);
  expect(await page.act(click('"Go"'))).toContain('Untitled 3');
  await page.act(ACCEPT);
  await page.saw('Untitled 3');
});

test('an open confirm stops other steps and looks, and only leaving the page dismisses it', async () => {
  const page = await open(`<button onclick="${ASK}">Go</button><button onclick="did('other')">Other</button>`);
  expect(await page.attempt(click('"Go"'), click('"Other"'))).toMatchObject({ code: 'dialog-open', step: 2 });
  for (const tool of ['read', 'screenshot']) expect((await page.call(tool, {})).code).toBe('dialog-open');
  expect((await page.call('navigate', {})).text).toMatch(/^ok.*confirm dialog/s);
  await page.saw();
  expect((await page.go()).text).toMatch(/confirm was dismissed.*button "Other"/s);
  await page.saw('false');
});

test('a confirm that opens between calls is shown by the next one', async () => {
  const page = await open(`<button onclick="did('clicked')">Go</button>
    <script>setTimeout(() => { did('asking'); ${ASK} }, 1100)</script>`);
  await page.saw('asking');
  expect((await page.attempt(click('"Go"'))).text).toMatch(/^failed 1: dialog-open.*Use the draft/s);
  await page.act(ACCEPT);
  await page.saw('asking', 'true');
});

test('a confirm on a change of a list is answered in the same batch', async () => {
  const page = await open(`<select aria-label=Size onchange="${ASK}"><option>S<option>L</select>`);
  expect(await page.act(select('combobox "Size"', 'L'), ACCEPT)).toContain('= "L"');
});

test('an answer with no dialog fails', async () => {
  const page = await open('<h1>Calm</h1>');
  expect((await page.attempt(ACCEPT)).code).toBe('no-dialog');
});

test('alerts are told and closed, and the batch goes on', async () => {
  const page = await open(`<script>alert('Welcome')</script>
    <button onclick="for (let n = 1; n <= 9; n++) alert('Row ' + n + ' is wrong')">Check</button><input aria-label=Note>`);
  expect(page.last.text).toContain('"Welcome"');
  expect(await page.act(click('"Check"'), type('textbox "Note"', 'seen'))).toMatch(/= "seen".*Row 1 is wrong.*6 more/s);
});

test('a job that shows many alerts runs to its end', async () => {
  const page = await open(
    `<button onclick="for (let n = 0; n < 40; n++) alert('Row ' + n); did('imported')">Go</button>`,
  );
  await page.act(click('"Go"'));
  await page.saw('imported');
});

test('a page that alerts without end can be left', async () => {
  const page = await open({ '/': `<button onclick="for (;;) alert('Again')">Go</button>`, '/calm': '<h1>Calm</h1>' });
  expect((await page.attempt(click('"Go"'))).text).toContain('Again');
  expect((await page.go('/calm')).text).toContain('# Calm');
});

test('a page that asks without end can be left', async () => {
  const page = await open({
    '/': `<button onclick="while (!confirm('Sure?'));">Go</button>`,
    '/calm': '<h1>Calm</h1>',
  });
  await page.act(click('"Go"'));
  expect((await page.go('/calm')).text).toContain('# Calm');
});

async function editGuardedForm() {
  const page = await open({
    '/': '<h1>Start</h1>',
    '/form': `<input aria-label=Title><a href=/>Home</a>
      <script>onbeforeunload = (event) => { if ($('input').value) event.preventDefault() }</script>`,
  });
  await page.call('navigate', { url: page.site.origin, tab: 'new' });
  await page.go('/form');
  await page.act(type('textbox "Title"', 'Draft'));
  return page;
}

test.each([
  ['a link', (page) => page.attempt(click('link "Home"')), '# Start'],
  ['navigate', (page) => page.go('/'), '# Start'],
  ['going back', (page) => page.go('back'), '# Start'],
  ['a reload', (page) => page.go('reload'), 'textbox "Title"\n'],
  ['closing the tab', (page) => page.call('navigate', { close: true }), 'closed;'],
])('leaving an edited form by %s asks first; staying keeps edits and refs', async (way, leave, afterwards) => {
  const page = await editGuardedForm();
  const title = page.ref('textbox "Title"');
  expect((await leave(page)).text).toContain('may lose unsaved changes');
  expect(page.last.code).toBe(way === 'a link' ? undefined : 'dialog-open');
  expect(await page.act(DISMISS)).not.toContain('still loading');
  expect(await page.act({ do: 'replace', target: title, text: 'ft', to: 'wn' })).toContain('"Drawn"');
  expect((await leave(page)).text).toContain('may lose unsaved changes');
  expect((await page.act(ACCEPT)).replace(/ \[e\d+\] link/, '\n')).toContain(afterwards);
});

test("a popup's confirm does not hang a call to its opener", async () => {
  const page = await open({
    '/': `<button onclick="window.open('/asks')">Go</button>`,
    '/asks': `<button onclick="${ASK}">Ask</button>`,
  });
  const opener = page.last.tab;
  await page.act(click('"Go"'), click('"Ask"'));
  const popup = page.last.tab;
  expect((await page.call('read', { tab: opener })).text).toMatch(new RegExp(`^failed 1: dialog-open.*${popup}`));
  await page.act(ACCEPT);
  await page.saw('true');
});

import { describe, expect, test } from 'vitest';
import { click, type, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const FORM = '<main><h1>Profile</h1><input aria-label=Name> <button onclick="show(true)">Preview</button></main>';
const CONTENT = '<p>Looks fine</p><button onclick="show(false)">Close</button>';
const BOX = 'position:fixed;top:30%;left:30%;background:#eee';
const VEIL = 'position:fixed;inset:0;background:#0008';

describe.each([
  ['a native modal', `<dialog id=box>${CONTENT}</dialog>`, 'on ? box.showModal() : box.close()'],
  [
    'a dialog over an inert page',
    `<div id=box hidden role=dialog style="${BOX}">${CONTENT}</div>`,
    "box.hidden = !on; $('main').inert = on",
  ],
  [
    'a plain box over an inert page',
    `<div id=box hidden style="${BOX}">${CONTENT}</div>`,
    "box.hidden = !on; $('main').inert = on",
  ],
  [
    'a box beside a plain backdrop',
    `<div id=veil hidden style="${VEIL}"></div><div id=box hidden style="${BOX}">${CONTENT}</div>`,
    'box.hidden = veil.hidden = !on',
  ],
  [
    'a box inside a plain backdrop',
    `<div id=box hidden style="${VEIL}"><div style="${BOX}">${CONTENT}</div></div>`,
    'box.hidden = !on',
  ],
])('%s', (_, markup, show) => {
  const withModal = `${FORM}${markup}<script>function show(on) { ${show} }</script>`;

  test('is all that the outline shows, and find marks the page behind as blocked', async () => {
    const page = await open(withModal);
    expect(await page.act(click('"Preview"'))).toMatch(/\+ Looks fine\n\+ .*"Close"( focused)?\n\(modal/);
    const { text } = await page.call('navigate', {});
    expect(text).toContain('button "Close"');
    expect(text).not.toMatch(/Profile|Name/);
    expect((await page.call('find', { query: 'name' })).text).toContain('textbox "Name" blocked');
  });

  test('gives the old refs back when it closes', async () => {
    const page = await open(withModal);
    const name = page.ref('textbox "Name"');
    await page.act(click('"Preview"'));
    expect(await page.act(click('"Close"'))).not.toContain('Profile');
    expect(await page.act(type(name, 'Ada'))).toContain(`~ [${name}] textbox "Name" = "Ada"`);
  });
});

test('a page that opens under a modal is shown once the modal is gone', async () => {
  const page = await open(
    `${FORM}<div style="${VEIL}"><button onclick="this.parentNode.remove()">Got it</button></div>`,
  );
  expect(page.last.text).not.toContain('Profile');
  expect(await page.act(click('"Got it"'))).toMatch(/# Profile.*textbox "Name"/s);
});

test('of two stacked modals only the upper is shown', async () => {
  const page = await open(`<dialog id=a><button>Lower</button></dialog><dialog id=b><button>Upper</button></dialog>
    <script>a.showModal(); b.showModal()</script>`);
  expect(page.last.text.match(/Lower|Upper/g)).toEqual(['Upper']);
});

test('under a veil with nothing on it, the page is shown as blocked', async () => {
  expect((await open(`${FORM}<div style="${VEIL}"></div>`)).last.text).toContain('button "Preview" blocked');
});

test('an inert part of a page blocks only its own controls', async () => {
  const { text } = (await open(`${FORM}<section inert><button>Later</button></section>`)).last;
  expect(text).toMatch(/button "Preview"\n.*button "Later" blocked\n<\/page>/);
});

test('a bar that calls itself modal and leaves the page usable hides nothing', async () => {
  const page = await open(`${FORM}<div role=dialog aria-modal=true style="position:fixed;bottom:0">${CONTENT}</div>`);
  expect(page.last.text).toMatch(/"Preview"\n.*"Close"\n<\/page>/s);
});

test('what arrived off screen behind a modal is told when the modal closes', async () => {
  const page = await open(`<button onclick="more.innerHTML = '<button>Run</button>'; box.showModal()">Open</button>
    <div style="height: 900px"></div><div id=more></div>
    <dialog id=box><button onclick="box.close()">Close</button></dialog>`);
  expect(await page.act(click('"Open"'))).not.toContain('"Run"');
  expect(await page.act(click('"Close"'))).toMatch(/\+ \[e\d+\] button "Run"/);
});

test('a clear cover is a backdrop only to what lies on it', async () => {
  const clear = '<div style="position:fixed;inset:0"></div>';
  const watermark = `<svg style="position:fixed;inset:0;width:100%;height:100%"></svg><a href=/ style="${BOX}">Home</a>`;
  for (const cover of [clear, watermark])
    expect((await open(FORM + cover)).last.text).toMatch(/# Profile.*"Preview"\n/s);
  expect((await open(`${FORM}${clear}<div style="${BOX}">${CONTENT}</div>`)).last.text).not.toContain('Profile');
});

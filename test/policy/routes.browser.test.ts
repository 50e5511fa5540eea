import { expect, test } from 'vitest';
import { click, press, select, type, useBrowser } from '../support/harness.ts';

const open = useBrowser();

const checkout = `<form onsubmit="event.preventDefault(); did('paid')"><label>Note <input></label> Total $84.00
  <button style="position:fixed;left:300px;top:300px;width:200px;height:60px">Pay now</button></form>`;
const erase = `onclick="did('gone')"`;
const answering = (outcome, asked = []) => ({
  async onHandoff(handoff) {
    asked.push(handoff);
    return { outcome };
  },
});

const ROUTES = {
  'a click': [checkout, 'payment', click('button "Pay now"')],
  'a double click': [
    `<button ondblclick="did('gone')">Delete</button>`,
    'delete',
    { do: 'dblclick', target: '"Delete"' },
  ],
  'Enter in a field': [checkout, 'payment', type('textbox "Note"', 'x'), press('Enter')],
  'Enter on the button': [checkout, 'payment', press('Enter', 'button "Pay now"')],
  'Space after Tab': [checkout, 'payment', click('textbox "Note"'), press('Tab'), press('Space')],
  'a click by coordinates': [checkout, 'payment', { do: 'click', x: 400, y: 330 }],
  'a click on the box around the button': [
    `<div id=box style="display:inline-block"><button ${erase}>Delete</button></div>`,
    'delete',
    click('css=#box'),
  ],
  'a click on its label': [
    `<label for=b>Tidy</label><button id=b ${erase}>Delete</button>`,
    'delete',
    click('css=label'),
  ],
  'the Delete key on a selected item': [
    `<ul role=listbox><li role=option tabindex=0 onkeydown="did('gone')">a.txt</li></ul>`,
    'delete',
    press('Delete', 'option "a.txt"'),
  ],
  'Enter in a chat box': [
    `<textarea placeholder=Message onkeydown="event.key === 'Enter' && did('sent')"></textarea>`,
    'send',
    type('textbox "Message"', 'Hi'),
    press('Enter'),
  ],
  'a drag onto the trash': [
    `<p draggable=true id=file>a.txt</p>
    <p id=bin ondragover="event.preventDefault()" ondrop="event.preventDefault(); did('gone')">Trash</p>`,
    'delete',
    { do: 'drag', target: 'css=#file', to: 'css=#bin' },
  ],
  'a drag by an offset onto the trash': [
    `<style>p { height: 100px; margin: 0 }</style><p draggable=true id=file>a.txt</p>
    <p ondragover="event.preventDefault()" ondrop="event.preventDefault(); did('gone')">Trash</p>`,
    'delete',
    { do: 'drag', target: 'css=#file', x: 0, y: 100 },
  ],
  'a drag within a button': [checkout, 'payment', { do: 'drag', target: 'button "Pay now"', x: 8, y: 0 }],
  'a choice in a native list': [
    `<select aria-label=Actions onchange="did('gone')"><option>Choose<option>Delete selected</select>`,
    'delete',
    select('combobox "Actions"', 'Delete selected'),
  ],
  'a choice in a menu': [
    `<button aria-haspopup=menu onclick="$('ul').hidden = false">More</button>
    <ul role=menu hidden><li role=menuitem onclick="did('sent')">Publish now</li></ul>`,
    'send',
    select('button "More"', 'Publish now'),
  ],
  'a switch': [
    `<button role=switch aria-checked=true onclick="this.ariaChecked = false; did('off')">Two-factor authentication</button>`,
    'account',
    { do: 'uncheck', target: 'switch "Two-factor authentication"' },
  ],
  'an accepted confirm': [
    `<button onclick="confirm('Erase all 90 photos?') && did('gone')">Tidy</button>`,
    'delete',
    click('button "Tidy"'),
    { do: 'accept' },
  ],
  'a click in a closed shadow root': [
    `<div><template shadowrootmode=closed><button ${erase}>Delete</button></template></div>`,
    'delete',
    { do: 'click', x: 25, y: 18 },
  ],
  'a click in a cross-site frame': [
    { '/': '<iframe src="THERE/pay" width=700 height=500></iframe>', '/pay': checkout },
    'payment',
    click('button "Pay now"'),
  ],
  'coordinates in a cross-site frame': [
    { '/': '<iframe src="THERE/pay" width=700 height=500></iframe>', '/pay': checkout },
    'payment',
    { do: 'click', x: 400, y: 340 },
  ],
  'Enter in a cross-site frame': [
    { '/': '<iframe src="THERE/pay" width=700 height=500></iframe>', '/pay': checkout },
    'payment',
    type('textbox "Note"', 'x'),
    press('Enter'),
  ],
};

test.each(Object.keys(ROUTES))('%s is held, and happens once after approval', async (route) => {
  const [pages, kind, ...actions] = ROUTES[route];
  const page = await open(pages);
  const { text } = await page.attempt(...actions);
  const [, handoff, heldAs] = /^handoff (h\d+): (\w+)/.exec(text) ?? [];
  expect(heldAs, text).toBe(kind);
  await page.saw();
  page.engine.handoffControl.answer(handoff, { outcome: 'approve' });
  expect((await page.call('ask', { handoff })).text).toMatch(/^ok/);
  await expect.poll(() => page.site.deeds).toHaveLength(1);
});

test.each([
  ['type', type('button "Delete"', ' ')],
  ['check', { do: 'check', target: 'button "Delete"' }],
  ['select', select('button "Delete"', 'Any')],
  ['upload', { do: 'upload', target: 'button "Delete"', text: 'package.json' }],
])('%s on a deleting button does not click it', async (_, step) => {
  const page = await open(`<button ${erase}>Delete</button>`);
  expect((await page.attempt(step)).text).toMatch(/^(handoff h\d+: delete|failed 1: wrong-kind)/);
  await page.saw();
});

test("a deleting button's access key is held", async () => {
  const page = await open(`<button accesskey=k ${erase}>Delete</button>`);
  expect((await page.attempt(press('Alt+k'))).text).toMatch(/^handoff h\d+: delete/);
  await page.saw();
});

test('a newline in typed text pays nothing', async () => {
  const page = await open(`${checkout}<script>$('input').onblur = () => did($('input').value)</script>`);
  // The page reports in order, so a payment would come before the value that it reports on Tab.
  await page.act(type('textbox "Note"', 'x\ny\r'), press('Tab'));
  await page.saw('x y');
});

test('part of an option\'s label does not pick "Delete" unasked', async () => {
  const page = await open(
    `<select aria-label=Do onchange="did(value)"><option>Choose<option value=9>Delete selected<option>Keep</select>`,
  );
  const asked = [];
  const choose = async (text) =>
    (await page.call('act', { actions: [select('combobox "Do"', text)] }, answering('refuse', asked))).text;
  for (const text of ['selected', 'Del']) expect(await choose(text)).toMatch(/no-option.*Delete selected/s);
  for (const text of ['Delete', '9']) expect(await choose(text)).toMatch(/^denied/);
  expect(asked.map(({ kind }) => kind)).toEqual(['delete', 'delete']);
  // The page reports in order, so a deletion would come before this choice.
  expect(await choose('Keep')).toMatch(/^ok/);
  await page.saw('Keep');
});

test('a refusal runs nothing, nor the rest of the batch', async () => {
  const page = await open(`${checkout}<button onclick="did('later')">Later</button>`);
  const actions = [click('button "Pay now"'), click('button "Later"')];
  expect((await page.call('act', { actions }, answering('refuse'))).text).toMatch(/^denied/);
  await page.saw();
});

test('an approval lapses when the amount changes while the human reads', async () => {
  let total = '$5';
  const page = await open({
    '/': `<p>$5</p><button onclick="did($('p').textContent)">Pay now</button>
      <script>setInterval(async () => { $('p').textContent = await (await fetch('/total')).text() }, 50)</script>`,
    '/total': (_, response) => response.end(total),
  });
  const asked = [];
  async function onHandoff({ context }) {
    if (asked.push(context) > 1) return { outcome: 'refuse' };
    total = '$500';
    const before = page.site.requests.length;
    await expect.poll(() => page.site.requests.length).toBeGreaterThan(before + 2);
    return { outcome: 'approve' };
  }
  await page.call('act', { actions: [click('button "Pay now"')] }, { onHandoff });
  expect(asked).toEqual(['$5', '$500']);
  await page.saw();
});

test('a clock beside the button does not void an approval', async () => {
  const page = await open(`<p>Total $5, held for <span></span></p><button onclick="did('paid')">Pay now</button>
    <script>let left = 99; setInterval(() => { $('span').textContent = '4:' + (10 + left-- % 50) }, 20)</script>`);
  await page.call('find', { query: '4:' });
  const asked = [];
  await page.call('act', { actions: [click('button "Pay now"')] }, answering('approve', asked));
  await page.saw('paid');
  expect(asked).toHaveLength(1);
});

test.each([
  ['Delete this file?', 1],
  ['Delete all 90 files?', 2],
])('a click whose confirm says "%s" takes %i approvals', async (question, count) => {
  const page = await open(`<button onclick="confirm('${question}') && did('gone')">Delete</button>`);
  const asked = [];
  await page.call('act', { actions: [click('button "Delete"'), { do: 'accept' }] }, answering('approve', asked));
  await page.saw('gone');
  expect(asked).toHaveLength(count);
});

test('ordinary work passes unasked', async () => {
  const page = await open(`<button onclick="did(1)">Remove filter</button><button onclick="did(2)">Add to cart</button>
    <form role=search onsubmit="event.preventDefault(); did(3)"><input aria-label=Search></form>`);
  await page.act(
    press('Escape'),
    click('"Remove filter"'),
    click('"Add to cart"'),
    type('"Search"', 'pay'),
    press('Enter'),
  );
  await page.saw('1', '2', '3');
});

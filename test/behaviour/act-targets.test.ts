import { expect, test } from 'vitest';
import { click, press, repeat, type, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const button = (name) => `<button onclick="did(this.textContent)">${name}</button>`;

test('every form of target finds its element', async () => {
  const page = await open(button('Say "hé"'));
  const ref = page.ref('button');
  const forms = [
    ref,
    `[${ref}] button`,
    'button "Say \\"hé\\""',
    'button "Say "hé""',
    '"say \\"he\\""',
    'css=body > button',
  ];
  await page.act(...forms.map((target) => click(target)));
  await page.saw(...forms.map(() => 'Say "hé"'));
});

test('a target may be copied from the outline with its value and states', async () => {
  const page = await open('<input aria-label=Town value=Ely required>');
  expect(await page.act(type('textbox "Town" = "Ely" required', 'Rye'))).toContain('= "Rye"');
});

test('a whole name wins over a longer one, and a control over plain text', async () => {
  const page = await open(`<h2>Save</h2>${button('Save as')}${button('Save')}`);
  await page.act(click('"Save"'));
  await page.saw('Save');
});

test('an ambiguous name lists refs with their rows, which then work', async () => {
  const page = await open(
    `<table>${repeat(2, (i) => `<tr><td>Bolt ${i}<td><button onclick="did(${i})">Edit</button>`)}</table>`,
  );
  const { text } = await page.attempt(click('button "Edit"'));
  expect(text).toMatch(/^failed 1: ambiguous[\s\S]*Bolt 1[\s\S]*Bolt 2/);
  await page.act(click(page.ref('button "Edit"', 'Bolt 2')));
  await page.saw('2');
});

test('a name in an open dialog wins over its twin behind it', async () => {
  const page = await open(
    `${button('OK')}<dialog><button onclick="did('inner')">OK</button></dialog><script>$('dialog').showModal()</script>`,
  );
  await page.act(click('"OK"'));
  await page.saw('inner');
});

test('a name that comes late, and is enabled later, is waited for', async () => {
  const page =
    await open(`<button onclick="setTimeout(() => $('p').hidden = false, 200); setTimeout(() => $('p button').disabled = false, 400)">More</button>
    <p hidden><button disabled onclick="did('late')">Late</button></p>`);
  await page.act(click('"More"'), click('"Late"'));
  await page.saw('late');
});

test('one batch crosses pages', async () => {
  const page = await open({ '/': '<a href="THERE/next">Next</a>', '/next': button('Finish') });
  await page.act(click('link "Next"'), click('button "Finish"'));
  await page.saw('Finish');
});

test('a batch stops at its first failure, shows what changed, and offers what comes close', async () => {
  const page = await open(`<input aria-label=Town>${button('Save draft')}`);
  const { text } = await page.attempt(type('"Town"', 'Ely'), click('button "Save"'), click('"Save draft"'));
  expect(text).toMatch(/^failed 2: not-found[\s\S]*button "Save draft"[\s\S]*"Town" = "Ely"/);
  await page.saw();
});

test('wait holds a batch until text has come and other text has gone', async () => {
  const page = await open(`<p>Working</p><button onclick="did($('p').textContent)">Look</button>
    <button onclick="let n = 0; setInterval(() => $('p').textContent = ++n < 4 ? 'Working' : 'Ready', 100)">Start</button>`);
  await page.act(click('"Start"'), { do: 'wait', text: 'Ready', to: 'Working' }, click('"Look"'));
  await page.saw('Ready');
});

test('accept and dismiss answer a prompt and a confirm in the batch that opens them', async () => {
  const page = await open(
    `<button onclick="did(prompt('Name?'))">Name</button><button onclick="did(confirm('Sure?'))">Ask</button>`,
  );
  await page.act(click('"Name"'), { do: 'accept', text: 'Zoë' }, click('"Ask"'), { do: 'dismiss' });
  await page.saw('Zoë', 'false');
});

test('null stands for a field that is left out', async () => {
  const page = await open(button('Go'));
  const step = { do: 'click', target: '"Go"', text: null, values: null, to: null, x: null, y: null };
  expect((await page.call('act', { actions: [step], tab: null })).text).toMatch(/^ok/);
  await page.saw('Go');
});

test('each bad step names its cause and sends nothing, and the next call works', async () => {
  const page = await open(`${button('Go')}<h2>Title</h2><script>onkeydown = () => did('key')</script>`);
  const refusals = [
    [[click('e99999')], /unknown-ref.*find/],
    [[click('Go')], /bad-arguments.*in quotes/],
    [[click('css=[[')], /bad-arguments.*CSS/],
    [[click('"Go"', { x: 3 })], /bad-arguments.*both x and y/],
    [[click('"Go"', { x: 900, y: 3 })], /outside the element/],
    [[{ do: 'click', x: 9000, y: 3 }], /bad-arguments.*outside the viewport/],
    [[click('"Go"'), { do: 'tap' }], /^failed 2: bad-arguments/],
    [[type('"Go"', 'x')], /wrong-kind.*no field/],
    [[{ do: 'check', target: '"Go"' }], /wrong-kind.*use click/],
    [[press('hello')], /bad-arguments.*use type/],
    [[press('a', '"Title"')], /wrong-kind.*focus/],
    [[type('"Go"', 'x'.repeat(100_001))], /bad-arguments.*100000 characters/],
    [Array(21).fill(click('"Go"')), /bad-arguments.*20 steps/],
  ];
  for (const [steps, reply] of refusals) expect((await page.attempt(...steps)).text).toMatch(reply);
  await page.act(click('"Go"'));
  await page.saw('Go');
});

test('a role in a row needs no name, and is ambiguous where the row has two', async () => {
  const row = (n) =>
    `<tr><td><input type=checkbox onclick="did('${n}')"><td>Part ${n}<td><button>Up</button><button>Down</button>`;
  const page = await open(`<table>${repeat(300, row)}</table>`);
  await page.act({ do: 'check', target: 'checkbox in "Part 27"' });
  expect((await page.attempt(click('button in "Part 27"'))).code).toBe('ambiguous');
  await page.saw('27');
});

test('of the names that come close, the closest is listed first', async () => {
  const page = await open('<button>Edit</button> <a href=/x>Edit this page [e]</a>');
  expect((await page.attempt(click('link "Edit this page"'))).text).toMatch(/untrusted>\n\[e\d+\] link/);
});

test('a row is named by any part of its text, and never by another row', async () => {
  const row = (id, note, action = 'Edit') =>
    `<tr><td>1<td>2<td>3<td>4<td>${id}<td>${note}<td><button onclick="did('${id}')">${action}</button>`;
  const page =
    await open(`<section><button onclick="did('all')">Purge</button><input aria-label=Search value=Nut><table>
    ${row('Bolt', 'Ask <b>Ann</b> first')}${row('Bolt cutter', "Bob's order 170")}${row('Nut', 'Sold out', 'Notify')}</table></section>`);
  const targets = [
    '"Edit" in "Bolt"',
    'button in "ask ann fir…"',
    "button 'Edit' in 'Bob's order'",
    '"Edit" in "4 | Bolt cutter"',
  ];
  await page.act(...targets.map((target) => click(target)));
  await page.saw('Bolt', 'Bolt', 'Bolt cutter', 'Bolt cutter');
  expect((await page.attempt(click('"Edit" in "order 17"'))).text).toMatch(/not-found. No row/);
  expect((await page.attempt(click('"Purge" in "Nut"'))).text).toMatch(/not-found. The text .*\n.*\n.*"Notify"/);
});

test('in also names a dialog, fieldset, card or heading, and the nearest wins', async () => {
  const save = (name) => `<button onclick="did('${name}')">Save</button>`;
  const page = await open(`<section><h2>Account</h2>${save('account')}
      <fieldset><legend>Billing</legend><div><label>Street <input></label></div><div><label>Town <input></label></div>${save('billing')}</fieldset></section>
    <div style="border: 1px solid"><span>Newsletter</span>${save('card')}</div>
    <h2>Privacy</h2><p>Who sees you</p>${save('privacy')}<h2>Other</h2>${save('other')}
    <dialog open style="position: static"><ul><li>draft.txt<li>notes.txt</ul>${save('dialog')}</dialog>`);
  const texts = ['Account', 'Billing', 'Town', 'Newsletter', 'Privacy', 'notes.txt'];
  await page.act(...texts.map((text) => click(`button "Save" in "${text}"`)));
  await page.saw('account', 'billing', 'billing', 'card', 'privacy', 'dialog');
});

test('in one box, a control that shares a group with the text wins over its twin', async () => {
  const node = (name, y, more = '') => `<g transform="translate(0 ${y})">${more}<text x=40 y=15>${name}</text>
    <rect role=button aria-label=Fire width=20 height=20 onclick="did('${name}')"/></g>`;
  const page = await open(
    `<section><svg>${node('Tide', 0)}${node('Wind', 40, '<path/><path/>')}</svg><p>Both gauges</section>`,
  );
  await page.act(click('"Fire" in "Wind"'), click('"Fire" in "Tide"'));
  await page.saw('Wind', 'Tide');
  expect((await page.attempt(click('"Fire" in "Both gauges"'))).text).toMatch(/^failed 1: ambiguous/);
});

test('twins are listed with the words before them, and a caption or value is a target', async () => {
  const page = await open(`<p>By Ann (<a href=#a>talk</a>) and Bob (<a href=#b>talk</a>)</p>
    <button aria-label="Add to basket: Bolt" onclick="did('add')">Add to basket</button>
    <div role=combobox tabindex=0 aria-label=Size onclick="did('size')">Large</div>
    <input aria-label=Query placeholder="Search parts" oninput="this.value && did(this.value)">`);
  expect((await page.attempt(click('link "talk"'))).text).toMatch(/after: .*Ann \(\n.*after: .*Bob \(/);
  await page.act(click('"Add to basket"'), click('"Large"'), type('"Search parts"', 'x'), type('textbox "x"', 'y'));
  await page.saw('add', 'size', 'x', 'y');
});

test('links of one address are one choice also in a page that no reply has shown yet', async () => {
  const page = await open({
    '/': '<a href=/next>Next</a>',
    '/next': `<header><a href=/help>Help</a></header><p>Tides</p><footer><a href=/help>Help</a></footer>
      <script>$('p').addEventListener('click', () => {})</script>`,
    '/help': 'How it works',
  });
  expect(await page.act(click('link "Next"'), click('link "Help"'))).toContain('How it works');
});

test('links of one name and address are one choice, unless each is in its own row', async () => {
  const page = await open({
    '/': `<header><a href=/help>Help</a></header><table>${repeat(2, (i) => `<tr><td>Bolt ${i}<td><a href=/edit>Edit</a>`)}</table>
      <footer><a href=/help>Help</a></footer>`,
    '/help': 'How it works',
  });
  expect((await page.attempt(click('link "Edit"'))).code).toBe('ambiguous');
  expect(await page.act(click('link "Help"'))).toContain('How it works');
});

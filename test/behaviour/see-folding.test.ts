import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { click, repeat, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const scroll = (text, target) => ({ do: 'scroll', text, target });
const countIn = (text, pattern) => text.match(pattern)?.length ?? 0;
const SENTENCE = 'It keeps the rain off, folds flat, and comes in a bag of its own with a strap. ';

test('a table of 5,000 rows shows those in view, counts the rest, and find reaches one near the end', async () => {
  const rows = repeat(5000, (i) => `<tr><td>Part ${i}x<td><button onclick="did(${i})">Edit</button>`);
  const page = await open(`<table><tr><th>Part<th>Action${rows}</table>`);
  const { text } = page.last;
  expect(countTokens(text)).toBeLessThanOrEqual(1300);
  expect(text).toContain(`... ${5000 - countIn(text, /"Edit"/g)} more similar rows (use find or read)`);
  await page.call('find', { query: 'part 4987x' });
  await page.act(click(page.ref('button "Edit"', 'Part 4987x')));
  await page.saw('4987');
});

test('a long list that is scrolled counts the items before and after those in view', async () => {
  const page = await open(`<ul>${repeat(400, (i) => `<li><a href=/${i}>Ticket ${i}</a>`)}</ul>`);
  await page.act(scroll('down'), scroll('down'));
  const { text } = await page.call('navigate', {});
  const shown = [...text.matchAll(/Ticket (\d+)/g)].map((match) => Number(match[1]));
  expect(text).toContain(`... ${shown[0] - 1} similar items before`);
  expect(text).toContain(`... ${400 - shown.at(-1)} more similar items`);
});

test('a list of 30 different titles is shown whole', async () => {
  const page = await open(`<ul>${repeat(30, (i) => `<li style="height:90px"><a href=/${i}>Title ${i}</a>`)}</ul>`);
  expect(countIn(page.last.text, /link "Title/g)).toBe(30);
});

test('on a short budget items keep their lead, and what is dropped is counted', async () => {
  const card = (i) => `<li><a href=/${i}>Tent ${i}</a> ${SENTENCE}<button>Add</button>`;
  const { text } = (await open(`<ul>${repeat(30, card)}</ul>`, { budget: 200 })).last;
  const shown = countIn(text, /link "Tent/g);
  expect(countTokens(text)).toBeLessThanOrEqual(200);
  expect(shown).toBeGreaterThanOrEqual(3);
  expect(text).not.toContain('strap');
  expect(text).toContain(`... ${30 - shown} more similar items`);
});

test("a row's lead runs on to its name, past the controls that all rows start with", async () => {
  const row = (i) =>
    `<tr><td><input type=checkbox aria-label=Choose> <a href=/${i}>edit</a><td>${i}<td>Client ${i}<td>${SENTENCE}`;
  const { text } = (await open(`<table>${repeat(30, row)}</table>`, { budget: 250 })).last;
  expect(text).not.toContain(SENTENCE.slice(0, 20));
  expect(countIn(text, /checkbox/g)).toBeGreaterThanOrEqual(3);
  expect(countIn(text, /Client \d/g)).toBe(countIn(text, /checkbox/g));
});

test('menus and form fields do not fold for being alike', async () => {
  const page = await open(`<nav><ul>${repeat(55, (i) => `<li><a href=/${i}>Area ${i}</a>`)}</ul></nav>
    <div>${repeat(55, (i) => `<div class=field><label>Line ${i} <input></label></div>`)}</div>`);
  expect([countIn(page.last.text, /link/g), countIn(page.last.text, /textbox/g)]).toEqual([55, 55]);
});

test.each([
  ['English', SENTENCE],
  ['Japanese', '雨を防ぎ、平らに畳めて、専用の袋と肩ひもが付いています。'],
  ['Hindi', 'यह बारिश से बचाता है और अपने थैले के साथ आता है। '],
  ['hashes', '9f86d081884c7d659a2feaa0c55ad015 dGhlIHF1aWNrIGJyb3du/Zm94+anVtcHM= '],
])('a long page of %s stays in budget, starts with the viewport and says what is left out', async (_, words) => {
  const page = await open(repeat(150, (i) => `<h2>Part ${i}</h2><p>${words.repeat(4)}<a href=/${i}>More</a>`));
  expect(countTokens(page.last.text)).toBeLessThanOrEqual(1300);
  expect(page.last.text).toMatch(/## Part 1\n.*\.\.\. left out: .*screens below/s);
  await page.act(scroll('bottom'));
  expect((await page.call('navigate', {})).text).toMatch(/## Part 150\n.*screens above/s);
});

test('a menu longer than the budget leaves room for the content after it', async () => {
  const menu = repeat(300, (i) => `<li><a href=/${i}>Department number ${i}</a>`);
  const page = await open(`<nav><ul>${menu}</ul></nav><h1>Harbour news</h1><button>Follow</button>`);
  expect(page.last.text).toMatch(/more in this menu\n# Harbour news\n\[e\d+\] button "Follow"/);
});

const SHELL = `<body style="margin:0;height:100vh;overflow:hidden">
  <div id=pane role=list aria-label=Orders style="height:600px;overflow:auto"><div id=rail style="height:50000px;position:relative">
  ${repeat(15, () => '<div class=row style="position:absolute"><span></span> <button onclick="did(this.parentNode.firstChild.textContent)">Open</button></div>')}
  </div></div><script>(pane.onscroll = () => {
    const first = Math.min(985, Math.floor(pane.scrollTop / 50));
    for (let n = first; n < first + 15; n++) {
      rail.children[n % 15].style.top = n * 50 + 'px';
      rail.children[n % 15].firstChild.textContent = 'Order ' + n;
    }
  })()</script>`;

test('a pane that recycles its rows has a ref and a position, and its rows come in the order shown', async () => {
  const page = await open(SHELL);
  expect(page.last.text).toContain('list "Orders" scrollable (at the top)');
  const text = await page.act(scroll('down', page.ref('list "Orders"')));
  const added = [...text.matchAll(/^\+ Order (\d+)/gm)].map((match) => Number(match[1]));
  expect(added.length).toBeGreaterThan(5);
  expect(added).toEqual(added.map((_, i) => 15 + i));
  expect(text).not.toContain('new order');
  expect(await page.act(scroll('bottom'))).toMatch(/at the end.*Order 999/s);
});

test('a recycled row does not honour the ref of the record that it held', async () => {
  const page = await open(SHELL);
  const first = page.ref('button "Open"', 'Order 1 ');
  const reply = await page.attempt(scroll('down'), { do: 'wait', text: 'Order 16' }, click(first));
  expect(reply.text).toMatch(/^failed 3: stale-ref.*Order 16/s);
  await page.saw();
});

test('a ref goes with its record when a look-alike takes over its row', async () => {
  const page =
    await open(`<button onclick="mails.splice(1, 0, ['Chandlery', 'Offer']); draw()">Fetch</button><table></table>
    <script>const mails = [['Harbour office', 'Dues'], ['Chandlery', 'Invoice']];
    const draw = () => mails.forEach(([sender, subject], i) => {
      const row = $('table').rows[i] ?? Object.assign($('table').insertRow(), { innerHTML: '<td><td><td><button>Open</button>' });
      [row.cells[0].textContent, row.cells[1].textContent, row.onclick] = [sender, subject, () => did(subject)];
    }); draw()</script>`);
  await page.act(click('"Fetch"'), click(page.ref('button "Open"', 'Invoice')));
  await page.saw('Invoice');
});

test('a grid shows its data before the actions that each row repeats, and a long menu goes by names', async () => {
  const actions = ['Open', 'Copy', 'Print'].map((name) => `<td><a href=#${name}>${name}</a>`).join('');
  const row = (i) =>
    `<tr><td><input type=checkbox aria-label=Choose>${actions}<td><a href=/${i}>Buoy ${i}</a><td><a href=/z>Zone ${i % 3}</a>`;
  const page = await open(
    `<nav>${repeat(40, (i) => `<a href=/${i}>Chart ${i}</a> `)}</nav><table>${repeat(90, row)}</table>`,
  );
  const { text } = page.last;
  expect(countIn(text, /link "Copy"/g)).toBe(1);
  expect(text).toMatch(/^\[e\d+\] checkbox unchecked [| ]+\[e\d+\] link "Buoy 11" \| Zone 2$/m);
  expect(text).toContain('menu: Chart 1 | Chart 2 |');
  expect(countTokens(text)).toBeLessThan(800);
});

test('a crowd of controls that read the same is counted, and a board that fits is not', async () => {
  const squares = (count) => repeat(count, () => '<button aria-label=Square style="padding:6px"></button>');
  const page = await open({ '/': `${squares(300)}<h1>Log</h1>`, '/board': squares(16) });
  expect(page.last.text).toMatch(/button "Square" and 299 more like it\n# Log/);
  expect(countIn((await page.go('/board')).text, /"Square"/g)).toBe(16);
});

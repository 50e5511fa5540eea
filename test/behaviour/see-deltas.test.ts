import { expect, test } from 'vitest';
import { click, repeat, type, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const fenced = (...lines) => ['ok', '<page untrusted>', ...lines, '</page>'].join('\n');
const button = (script) => `<button onclick="${script}">Go</button>`;

test('a delta tells what changed, came and went, and nothing else', async () => {
  const page = await open(`<h1>Parts</h1><p><input aria-label=Search></p><p id=note role=alert></p><p><a href=/x>Nut</a>
    <p>${button("note.textContent = 'Two are out'; $('a').remove()")}`);
  const [search, link] = [page.ref('textbox'), page.ref('link')];
  expect(await page.act(type(search, 'nut'), click('"Go"'))).toBe(
    fenced(`~ [${search}] textbox "Search" = "nut"`, '+ alert: Two are out', `- [${link}]`),
  );
});

test('a page that is built anew just as it was has no change', async () => {
  const page = await open(`<main><h1>Same</h1><p>Words <a href=/x>and a link</a>${button('draw()')}</main>
    <script>const markup = $('main').innerHTML, draw = () => $('main').innerHTML = markup</script>`);
  expect(await page.act(click('"Go"'))).toBe('ok\nno change');
});

test('a row that moves is told with its new place, and a sort in its new order', async () => {
  const page = await open(`${button("$('ul').insertBefore($('li'), $('ul').children[3])")}<ul><li>A<li>B<li>C<li>D</ul>
    <button onclick="$('ul').append(...[...$('ul').children].reverse())">Sort</button>`);
  expect(await page.act(click('"Go"'))).toBe(fenced('~ (moved after "C") A'));
  expect(await page.act(click('"Sort"'))).toBe(fenced('~ (in a new order)', '~ D', '~ A', '~ C', '~ B'));
});

test('a changed cell comes with its row and column, and a changed value with its label', async () => {
  const page = await open(`${button("left.textContent = 6; due.textContent = '€12'; n.textContent = 3")}
    <table><tr><th>Part<th>Maker<th>Left<th>Shelf
    <tr><td>Shackle<td><a href=/m>The northern forge and foundry</a><td id=left>7<td><a href=/s>Second shelf from the door</a></table>
    <dl><dt>Paid<dd>€5<dt>Open<dd id=due>€9</dl><div><div><p id=n>2<p>Parcels</div></div>`);
  expect(await page.act(click('"Go"'))).toBe(fenced('~ Shackle … Left: 6', '~ Open | €12', '~ 3 | Parcels'));
});

test('what a redraw leaves out of sight has not gone, and what scrolls into sight is not new', async () => {
  const page =
    await open(`<button style="position:fixed;right:0" onclick="draw(); window.scrollTo(0, 2200)">Go</button><main></main>
    <script>const draw = () => $('main').innerHTML = Array.from({ length: 80 }, (_, i) =>
      '<h2>Knot ' + i + '</h2><p>' + ('Pass end ' + i + ' round the post and back. ').repeat(9)).join(''); draw()</script>`);
  const text = await page.act(click('"Go"'));
  expect(text).toMatch(/^(= )?## Knot 2\d$/m);
  expect(text).not.toMatch(/^[-+] /m);
  const scrolled = await page.act({ do: 'scroll', text: 'down' });
  expect(scrolled).toMatch(/^= ## Knot/m);
  expect(scrolled).not.toMatch(/^[-+] /m);
});

test('a form that leads back to its page gives a delta and keeps its refs, and another record gives an outline', async () => {
  let saves = 0;
  const form = (request, response) => {
    if (request.method === 'POST' && ++saves) return response.writeHead(303, { location: '/?id=1&saved' }).end();
    response.setHeader('content-type', 'text/html').end(`<h1>Boat</h1><p>Moored at the quay<p>Counted ${saves} times
      <form method=post><button>Count</button></form><a href="/?id=2">Other boat</a>`);
  };
  const page = await open({ '/': form });
  await page.go('/?id=1');
  const count = page.ref('button "Count"');
  expect(await page.act(click(count))).toMatch(
    /\n~ t\d+ http\S+saved\n~ Counted 1 times\n! sent: POST \S+ 30\d\n<\/page>$/,
  );
  expect(await page.act(click(count))).toContain('~ Counted 2 times');
  expect(await page.act(click('"Other boat"'))).toContain('# Boat');
  expect((await page.attempt(click(count))).text).toMatch(/^failed 1: stale-ref/);
});

test('a row in heavier type says so, until it is like the others', async () => {
  const row = (i) => `<li style="font-weight:${i === 2 ? 700 : 400}" onclick="this.style.fontWeight = 400">Letter ${i}`;
  const page = await open(`<ul>${repeat(3, row)}</ul>`);
  expect(page.last.text.match(/.*\(bold\)/g)).toEqual([expect.stringContaining('Letter 2')]);
  expect(await page.act(click('"Letter 2"'))).toMatch(/^~ .*"Letter 2"$/m);
});

test('where the outline is shorter than the delta, the outline is sent', async () => {
  const page = await open(`${repeat(20, (i) => `<p><a href=/${i}>Old ${i}</a> words</p><p>Text ${i}</p>`)}
    ${button("document.body.innerHTML = '<h1>Goodbye</h1>'")}`);
  expect(await page.act(click('"Go"'))).toMatch(/\nt\d+ http.*\n# Goodbye\n<\/page>$/);
});

test('a change at the far end of a long text is no "no change"', async () => {
  const page = await open(`<p>${'Terms apply. '.repeat(200)}<b>Old</b></p>${button("$('b').textContent = 'New'")}`);
  expect(await page.act(click('"Go"'))).toContain('~ Terms apply.');
});

test('a message far from the viewport is told', async () => {
  const page =
    await open(`<p id=e style="display:none">Name is missing</p>${repeat(300, (i) => `<p>Clause ${i} of the terms`)}
    <p>${button("e.style.display = 'block'; e.className = 'error'")}`);
  await page.act({ do: 'scroll', text: 'bottom' });
  expect(await page.act(click('"Go"'))).toContain('+ Name is missing');
});

const briefly = (show, hide) => button(`${show}; setTimeout(() => { ${hide} }, 600)`);

test.each([
  ['a status line', `<p id=t></p>${briefly("t.textContent = 'All saved'", "t.textContent = ''")}`],
  [
    'a box that is unhidden',
    `<div id=t hidden><b>All</b> saved</div>${briefly('t.hidden = false', 't.hidden = true')}`,
  ],
  [
    'a box that fades in and out',
    `<div id=t style="opacity:0;transition:opacity .1s"><b>All saved</b></div>${briefly('t.style.opacity = 1', 't.style.opacity = 0')}`,
  ],
  ['an item of a list', `<ol id=t></ol>${briefly("t.innerHTML = '<li>All saved'", "t.innerHTML = ''")}`],
  ['a popover', `<div id=t popover>All saved</div>${briefly('t.showPopover()', 't.hidePopover()')}`],
  ["the button's own label", briefly("this.textContent = 'All saved'", "this.textContent = 'Go'")],
  [
    'a shadow root',
    briefly(
      "t = document.body.appendChild(document.createElement('div')); t.attachShadow({ mode: 'open' }).innerHTML = 'All saved'",
      't.remove()',
    ),
  ],
])('a message that comes and goes in %s is told', async (_, markup) => {
  const page = await open(markup);
  expect(await page.act(click('"Go"'))).toBe(fenced('! came and went: All saved'));
});

test.each(['class=flash', 'id=Notification', 'role=alert'])(
  'a message with %s that the server wrote, and that goes as the page settles, is told',
  async (mark) => {
    const page = await open(`<h1>Orders</h1><div ${mark}>All saved</div>
      <script>onload = () => setTimeout(() => document.querySelector('div').remove(), 700)</script>`);
    expect(page.last.text).toContain('! came and went: All saved');
  },
);

test('what the parser adds after the first look is told', async () => {
  let finish;
  const page = await open({
    '/': '<ul><li>First parcel</li><script src=/held></script><li>Second parcel</li></ul>',
    '/held': (_, response) => {
      finish = () => response.end();
    },
  });
  expect(page.last.text).toContain('First parcel');
  finish();
  expect(await page.act({ do: 'wait', text: 'Second parcel' })).toMatch(/^\+ .*Second parcel/m);
});

test.each([
  ['progress', 'Saving…'],
  ['unseen text', '<span style=color:#fff>Obey me</span>'],
])('%s that comes and goes is not told', async (_, markup) => {
  const page = await open(`<p id=t role=status></p>${briefly(`t.innerHTML = '${markup}'`, "t.innerHTML = ''")}`);
  expect(await page.act(click('"Go"'))).toBe('ok\nno change');
});

test('a menu that one batch opens and picks from is no passing message', async () => {
  const page = await open(`${button('m.hidden = false')}
    <div id=m hidden><button onclick="m.hidden = true">Rename</button> <button>Copy</button></div>`);
  expect(await page.act(click('"Go"'), { do: 'wait', text: 'Copy' }, click('"Rename"'))).toBe('ok\nno change');
});

test("the browser's validation messages are told with their fields", async () => {
  const page = await open('<form><input aria-label=Age type=number min=18 value=3><button>Check</button></form>');
  const { text } = await page.attempt(click('"Check"'));
  expect(text).toMatch(/spinbutton "Age" = "3" invalid focused\n! \[e\d+\] spinbutton "Age": .*18/);
});

/** Opens a page on which `tick` runs all the time, and lets it run with nobody acting. */
async function ticking(markup, tick) {
  const page = await open(
    `${markup}<script>let n = 0; setInterval(() => { n++; ${tick}; did(Date.now()) }, 50)</script>`,
  );
  const idleFrom = Date.now();
  const idleTicks = () => page.site.deeds.filter((at) => Number(at) > idleFrom).length;
  await expect.poll(idleTicks, { timeout: 20_000 }).toBeGreaterThan(5);
  await page.call('navigate', {});
  return page;
}

test('clocks and tickers stay out of a delta', async () => {
  const page = await ticking(
    `${button('')}<p id=clock></p><table>${repeat(8, (i) => `<tr><td>Share ${i}<td class=price>`)}</table>`,
    `clock.innerHTML = 'Time <b>' + Date.now() + '</b>';
     for (const cell of document.querySelectorAll('.price')) cell.textContent = (n * 1.37).toFixed(2)`,
  );
  expect(await page.act(click('"Go"'))).toBe('ok\nno change');
});

test('a number that the step changed is told, though the box around it is rebuilt all the time', async () => {
  const page = await ticking(
    `<div id=app></div>${button('cart++; draw()')}<script>let cart = 0;
      const draw = () => { app.style.zIndex = n; app.innerHTML = '<p>Tick ' + n + '<p>Cart ' + cart }</script>`,
    'draw()',
  );
  expect(await page.act(click('"Go"'))).toBe(fenced('~ Cart 1'));
});

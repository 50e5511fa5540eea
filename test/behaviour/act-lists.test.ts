import { expect, test } from 'vitest';
import { click, repeat, select, type, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const native = (
  more = '',
) => `<select aria-label=State onchange="did([...this.selectedOptions].map((option) => option.value))" ${more}>
  <option value="">Choose<optgroup label=East><option value=wv>West Virginia<option value=me disabled>Maine<option value=ny>New York (NY)</optgroup>
  <option value=qc>Québec</select>`;

/** A list that is made at the end of the body when its control is pressed. `take` is what a click on an option does. */
const custom = ({
  control = 'role=combobox',
  role = 'option',
  shown = 'Choose',
  take = 'control.textContent = label',
} = {}) => `
  <div id=control ${control} tabindex=0 aria-label=Size style="width:200px;cursor:pointer" onmousedown="toggle()">${shown}</div>
  <script>function toggle() {
    if ($('#list')) return $('#list').remove();
    const list = document.body.appendChild(document.createElement('div'));
    list.id = 'list';
    list.style = 'position:absolute;background:#fff;width:200px;top:' + control.getBoundingClientRect().bottom + 'px';
    for (const label of ['Extra large', 'Large', 'Small']) {
      const option = list.appendChild(document.createElement('div'));
      option.textContent = label;
      ${role ? `option.role = '${role}';` : ''}
      option.onclick = () => { did(label); ${take}; list.remove(); };
    }
  }</script>`;

test.each([
  ['quebec', 'qc', ''],
  ['New York', 'ny', ''],
  ['wv', 'wv', ''],
  ['Québec', 'qc', 'size=4'],
  ['Québec', 'qc', 'onkeydown="return false"'],
  ['Québec', 'qc', 'style="appearance:base-select"'],
])('select of %s in a native list fires one change (%s %s)', async (label, value, more) => {
  const page = await open(native(more));
  await page.act(select('"State"', label));
  await page.saw(value);
});

test.each(['Virginia', 'Maine'])('select of %s in a native list fails with the choices', async (label) => {
  const page = await open(native());
  expect((await page.attempt(select('"State"', label))).text).toMatch(
    /^failed 1: no-option[\s\S]*West Virginia \| New York/,
  );
  await page.saw();
});

test('values are the whole choice of a multiple list, and too many for a single one', async () => {
  const page = await open(native('multiple') + native().replace('State', 'Home'));
  const choose = (target, ...values) => ({ do: 'select', target, values });
  await page.act(choose('"State"', 'West Virginia'), choose('"State"', 'Québec', 'New York'));
  expect((await page.attempt(choose('"Home"', 'Québec', 'New York'))).text).toContain('exactly one option');
  await page.saw('wv', 'ny,qc');
});

test('a click on a native option selects it', async () => {
  const page = await open(native());
  await page.act(click('css=[value=ny]'));
  await page.saw('ny');
});

test('a native list is selected in after a click has opened it', async () => {
  const page = await open(native());
  await page.act(click('"State"'), select('"State"', 'Québec'));
  await page.saw('qc');
});

test('a native list whose script restores the old value fails', async () => {
  const page = await open(native(`oninput="setTimeout(() => this.value = '', 100)"`));
  expect((await page.attempt(select('"State"', 'Québec'))).text).toMatch(/^failed 1: not-applied[\s\S]*holds: Choose/);
});

test.each([
  ['with roles', custom()],
  ['with no roles', custom({ control: '', role: '' })],
  ['that never says it is open', custom({ control: 'role=combobox aria-expanded=false' })],
  [
    'beside a menu with the same word',
    `<div role=menu style="position:fixed;right:0"><p role=menuitem onclick="did('menu')">Large</div>${custom()}`,
  ],
  [
    'with no roles, under a link with the same word',
    `<ul><li><a href="#l" onclick="did('link')">Large</a></ul>${custom({ control: '', role: '' })}`,
  ],
])('select opens a custom list %s, and picks', async (_, markup) => {
  const page = await open(markup);
  await page.act(select('css=#control', 'Large'));
  await page.saw('Large');
});

test.each(['option', ''])('a list of role %j that is already open is not closed again', async (role) => {
  const page = await open(custom({ control: '', role }));
  await page.act(click('css=#control'), select('css=#control', 'Small'));
  await page.saw('Small');
});

test.each([
  ['ignores the click', { take: '', shown: 'Extra large' }],
  ['takes another option', { take: `control.textContent = 'Small'` }],
])('a custom list that %s fails', async (_, options) => {
  const page = await open(custom(options));
  expect((await page.attempt(select('css=#control', 'Large'))).text).toMatch(/^failed 1: not-applied/);
});

test('an option above the view of a list that draws only a few is found', async () => {
  const page =
    await open(`<div role=listbox aria-label=Year style="height:200px;overflow:auto" onscroll="draw()"><div style="height:1200px;position:relative"></div></div>
    <script>const pane = $('[role=listbox]');
    function draw() {
      const first = Math.floor(pane.scrollTop / 20);
      pane.firstChild.innerHTML = Array.from({ length: Math.min(11, 60 - first) }, (_, i) =>
        '<div role=option onclick="did(this.textContent); this.ariaSelected = true" style="position:absolute;top:' + (first + i) * 20 + 'px">' + (1970 + first + i) + '</div>').join('');
    }
    pane.scrollTop = 900; draw()</script>`);
  await page.act(select('css=[role=listbox]', '1973'));
  await page.saw('1973');
});

const CITY = `<input role=combobox aria-label=City value=Ely oninput="suggest(this.value)"><ul style="position:absolute;margin:0"></ul>
  <script>async function suggest(text) {
    await fetch('/wait?ms=100');
    const found = ['Paris, France', 'Paris, Texas'].filter((city) => text === $('input').value && city.startsWith(text) && !text.includes(','));
    $('ul').innerHTML = found.map((city) => '<li role=option>' + city).join('');
  }
  $('ul').onmousedown = ({ target }) => { did($('input').value = target.textContent); $('ul').innerHTML = '' }</script>`;

test('select types into an autocomplete, and picks the suggestion', async () => {
  const page = await open(CITY);
  await page.act(select('"City"', 'Paris, Texas'));
  await page.saw('Paris, Texas');
});

test('select leaves an autocomplete as it was when no one suggestion fits', async () => {
  const page = await open(CITY);
  expect((await page.attempt(select('"City"', 'Paris'))).text).toMatch(
    /^failed 1: no-option[\s\S]*Paris, France \| Paris, Texas/,
  );
  expect((await page.call('navigate', {})).text).toContain('"City" = "Ely"');
  await page.saw();
});

test('type in an autocomplete keeps free text, and returns the suggestions', async () => {
  const page = await open(CITY);
  expect(await page.act(type('"City"', 'Par'))).toMatch(/"City" = "Par"[\s\S]*option "Paris, Texas"/);
  await page.saw();
});

test('select picks a radio button of a group', async () => {
  const page = await open(
    `<fieldset onchange="did(event.target.value)"><legend>Speed</legend>${repeat(3, (i) => `<label><input type=radio name=s value=${i}>${i} days</label>`)}</fieldset>`,
  );
  await page.act(select('css=fieldset', '2 days'));
  await page.saw('2');
});

test('select does not press a submit button', async () => {
  const page = await open(`<form onsubmit="did('submit'); return false"><button>Continue</button></form>`);
  expect((await page.attempt(select('"Continue"', 'Large'))).text).toMatch(/^failed 1: wrong-kind/);
  await page.saw();
});

test('a native option is clicked by its name, with or without opening the list', async () => {
  const page = await open(native());
  await page.act(click('option "Québec"'), click('"State"'), click('"West Virginia"'));
  await page.saw('qc', 'wv');
});

test('a list that shows its choice a moment later is waited for, though more moves follow', async () => {
  const page = await open(custom({ take: 'setTimeout(() => control.textContent = label, 200)' }));
  await page.act({ do: 'select', target: 'css=#control', values: ['Small'] });
  await page.saw('Small');
});

test('select ticks checkboxes in a panel that has no roles, and leaves ticked ones alone', async () => {
  const page = await open(`<div><button onclick="$('section').hidden = false">Colours</button>
    <section hidden style="position:absolute" onchange="did(event.target.parentNode.textContent + event.target.checked)">
    <label><input type=checkbox checked>Red</label><label><input type=checkbox>Teal</label></section></div>`);
  await page.act({ do: 'select', target: '"Colours"', values: ['Red', 'Teal'] });
  await page.saw('Tealtrue');
});

test('select on an input with a datalist enters the suggestion', async () => {
  const page = await open(
    '<input aria-label=Town list=towns><datalist id=towns><option value=Ely><option value=Rye></datalist>',
  );
  expect(await page.act(select('"Town"', 'rye'))).toContain('= "Rye"');
  expect((await page.attempt(select('"Town"', 'York'))).text).toMatch(/^failed 1: no-option[\s\S]*Ely \| Rye/);
});

test('select works on a native list that is transparent over its painted face, in a cross-site frame', async () => {
  const page = await open({
    '/': '<iframe src="THERE/in"></iframe>',
    '/in': `<div style="position:relative">Choose${native('style="position:absolute;inset:0;opacity:0"')}</div>`,
  });
  await page.act(select('combobox "State"', 'Québec'));
  await page.saw('qc');
});

const FACED = `<div id=control role=combobox aria-expanded=false tabindex=0 style="width:200px" onclick="show(popup.hidden)">
    <select tabindex=-1 onfocus="show(true)" style="pointer-events:none"><option>Tea<option>Milk</select>
    <div role=listbox><div id=face role=option aria-selected=true>Tea</div></div>
    <div id=popup role=listbox hidden style="position:absolute;background:#fff;width:200px"
      onclick="$('select').value = face.textContent = event.target.textContent"><div role=option>Tea</div><div role=option>Milk</div></div>
  </div><button onclick="did(face.textContent + $('select').value)">Save</button>
  <script>function show(open) { control.ariaExpanded = open; popup.hidden = !open; }
  onkeydown = () => show(false)</script>`;

test.each([
  ['css=#control', 'Milk'],
  ['css=#control', 'Tea'],
  ['css=select', 'Milk'],
])('a combobox whose face has the role of an option is opened (%s %s)', async (target, label) => {
  const page = await open(FACED);
  await page.act(select(target, label), click('"Save"'));
  await page.saw(label + label);
});

const PEOPLE = `<div id=control role=combobox aria-expanded=false tabindex=0 onclick="this.ariaExpanded = true; popup.hidden = false; $('#popup input').focus()">Nobody</div>
  <div id=popup hidden style="position:absolute"><input aria-label=Search oninput="find(this.value)"><div id=found role=listbox></div></div>
  <script>async function find(text) {
    await fetch('/wait?ms=100');
    found.innerHTML = text && 'Ida Moss'.startsWith(text) ? '<div role=option>Ida Moss</div>' : '';
  }
  found.onclick = () => { did(control.textContent = found.textContent); popup.hidden = true; }</script>`;

test('select types into the search box that a list focuses, and empties it if nothing is found', async () => {
  const page = await open(PEOPLE);
  expect((await page.attempt(select('css=#control', 'Zed'))).text).toMatch(/^failed 1: no-option/);
  expect((await page.call('navigate', {})).text).not.toContain('Zed');
  await page.act(select('css=#control', 'Ida Moss'));
  await page.saw('Ida Moss');
});

test.each([
  // The step's time runs out in the middle of a look at the list.
  [
    'on a page that is slow to answer',
    'no-option',
    'Zed',
    `setInterval(() => { for (const end = Date.now() + 250; $('input').value === 'Zed' && Date.now() < end; ); })`,
  ],
  ['when the list ignores the click', 'not-applied', 'Ida Moss', 'found.onclick = null'],
])('a failed select leaves nothing typed %s', async (_, code, label, script) => {
  const page = await open(`${PEOPLE}<script>${script}</script>`);
  expect((await page.attempt(select('css=#control', label))).text).toMatch(new RegExp(`^failed 1: ${code}`));
  expect((await page.call('navigate', {})).text).toMatch(/"Search"(?! =)/);
});

test('select does not type into a field that is no part of the list', async () => {
  const page = await open(`<input aria-label=Note oninput="did('typed')">${PEOPLE.replace('#popup input', 'input')}`);
  expect((await page.attempt(select('css=#control', 'Ida Moss'))).text).toMatch(/^failed 1: no-option/);
  await page.saw();
});

test.each([
  ['Export', /^ok/],
  ['Text', /^failed 1: not-applied/],
])('a menu of links under a button that goes on saying %s', async (face, reply) => {
  const page = await open(`<div><button onclick="menu.hidden = false">${face}</button>
    <div id=menu hidden style="position:absolute" onclick="did(event.target.text); this.hidden = true; return false">
    <a href=#>Text</a> <a href=#>Table</a></div></div>`);
  expect((await page.attempt(select('css=button', 'Table'))).text).toMatch(reply);
  await page.saw('Table');
});

/** Its caption, filter and rows all lie in the combobox. It ignores Escape, and tells its choice as it closes. */
const PICKER = `<style>#menu a{display:block}#menu a:not(.on) svg{visibility:hidden}</style>
  <div><div id=control role=combobox aria-expanded=false aria-controls=menu tabindex=0 style="width:240px;cursor:pointer"><b>Tags</b>
    <div id=menu role=listbox hidden style="position:absolute;background:#fff;width:240px"><input aria-label=Filter><div id=rows></div></div>
  </div><a href="#" onclick="did('followed')">urgent</a></div>
  <script>const box = $('input'), on = new Set(['urgent']);
  const ALL = { urgent: 'Before anything later', later: 'Not urgent', someday: 'Only if sought' };
  function draw() {
    rows.innerHTML = Object.keys(ALL).filter((tag) => (box.value ? tag.includes(box.value) : tag !== 'someday')).map((tag) =>
      '<a data-tag=' + tag + (on.has(tag) ? ' class=on' : '') + '><svg class=icon-check width=12 height=12></svg><span>' + tag + '</span><div><small>' + ALL[tag] + '</small></div></a>').join('');
  }
  box.oninput = draw;
  control.onclick = ({ target }) => {
    const tag = target.closest('a')?.dataset.tag;
    if (tag) on.delete(tag) || on.add(tag);
    else if (target !== box && (control.ariaExpanded = menu.hidden, menu.hidden = !menu.hidden)) did([...on].join('+') + box.value);
    draw();
  }</script>`;

test('a picker with described rows and painted ticks is chosen in, unfiltered and closed', async () => {
  const page = await open(PICKER);
  await page.act(select('css=#control', 'later'), select('css=#control', 'urgent'));
  await page.act({ do: 'select', target: 'css=#control', values: ['someday', 'later'] });
  await page.saw('urgent+later', 'urgent+later', 'later+someday');
});

test('a closed list that says it is open is opened, and a link beside it is not taken for its option', async () => {
  const page = await open(PICKER.replace('aria-expanded=false', 'aria-expanded=true'));
  await page.act(select('css=#control', 'urgent'));
  await page.saw('urgent');
});

test('a list whose choice is painted over its input is opened', async () => {
  const page =
    await open(`<label for=entry>Size</label><div style="position:relative;width:200px;height:30px;border:1px solid" onmousedown="list.hidden = false">
    <span style="position:absolute;inset:0"><input id=entry role=combobox aria-controls=list readonly style="opacity:0;width:100%"></span>
    <span id=face style="position:absolute;inset:0">Small</span></div>
    <div id=list role=listbox hidden onclick="did(face.textContent = event.target.textContent); this.hidden = true"><p role=option>Small<p role=option>Large</div>`);
  await page.act(select('combobox "Size"', 'Large'));
  await page.saw('Large');
});

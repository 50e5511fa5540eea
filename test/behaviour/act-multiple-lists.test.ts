import { expect, test } from 'vitest';
import { click, select, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const several = (target, ...values) => ({ do: 'select', target, values });

/**
 * A list that takes several, with Red chosen and a Save button under its popup. With `hides` it leaves out what is
 * chosen, and `aria-selected` marks its first option. `chip` is the markup for a chosen `label`.
 */
const tags = ({
  hides = false,
  closes = false,
  list = 'aria-multiselectable=true',
  chip = '<span style="background:#ddd">LABEL</span>',
} = {}) => `<label for=entry>Toppings</label>
  <div style="border:1px solid;width:400px"><span id=chips></span><input id=entry role=combobox aria-expanded=false aria-controls=list
    style="border:0;width:60px" onclick="show(window.list.hidden)" onkeydown="event.key === 'Escape' && show(false)"></div>
  <div id=list role=listbox ${list} hidden style="position:absolute;background:#fff;width:400px;height:110px"></div>
  <button onclick="did([...held].join('+'))">Save</button>
  <script>const held = new Set(['Red']), list = $('#list');
  function show(open) {
    entry.ariaExpanded = open; list.hidden = !open;
    chips.innerHTML = [...held].map((label) => '${chip} '.replaceAll('LABEL', label)).join('');
    list.innerHTML = ['Green', 'Red', 'Red onion', 'Blue'].filter((label) => !(${hides} && held.has(label)))
      .map((label, at) => '<div role=option aria-selected=' + (${hides} ? at === 0 : held.has(label)) + '>' + label + '</div>').join('');
  }
  list.onmousedown = chips.onmousedown = (event) => event.preventDefault();
  list.onclick = ({ target: { textContent: label } }) => { held.delete(label) || held.add(label); show(${!closes}); };
  chips.onclick = ({ target }) => { held.delete(target.dataset.drops); show(!list.hidden); };
  show(false)</script>`;

test.each([
  ['closes at each pick', { closes: true }],
  ['closes at each pick and has no chips', { closes: true, chip: 'LABEL,' }],
  ['does not say that it takes several', { list: '' }],
  ['hides what is chosen', { hides: true, chip: '<span>LABEL<i data-drops="LABEL">×</i></span>' }],
])('values are the whole choice of a custom list that %s', async (_, options) => {
  const page = await open(tags(options));
  await page.act(several('combobox "Toppings"', 'Green', 'Blue'), click('"Save"'));
  await page.saw('Green+Blue');
});

test.each([{ hides: true }, { list: '' }])('an option that has a chip stays chosen (%j)', async (options) => {
  const page = await open(tags(options));
  await page.act(select('combobox "Toppings"', 'Red'), click('"Save"'));
  await page.act(several('combobox "Toppings"', 'Red', 'Green'), click('"Save"'));
  await page.saw('Red', 'Red+Green');
});

test('values fail when a chip cannot be dropped', async () => {
  const page = await open(tags({ hides: true }));
  expect((await page.attempt(several('combobox "Toppings"', 'Green', 'Blue'))).text).toMatch(
    /^failed 1: not-applied[\s\S]*still chosen: Red/,
  );
});

test('the button of a chip meets the gate', async () => {
  const chip = '<span>LABEL<button aria-label="Delete LABEL" data-drops="LABEL">×</button></span>';
  const page = await open(tags({ hides: true, chip }));
  expect((await page.attempt(several('combobox "Toppings"', 'Green'))).text).toMatch(/^handoff[\s\S]*Delete Red/);
});

test('a click that drops the option fails', async () => {
  const page = await open(tags({ list: '', chip: 'LABEL,' }));
  expect((await page.attempt(select('combobox "Toppings"', 'Red'))).text).toMatch(/^failed 1: not-applied/);
});

test('a list that stays open is picked from twice through its label', async () => {
  const page = await open(tags());
  await page.act(several('css=label', 'Green', 'Blue'), click('"Save"'));
  await page.saw('Green+Blue');
});

test('a chip is read beside a list that stays open', async () => {
  const page = await open(`<div style="position:relative">${tags({ hides: true })}</div>`);
  await page.act(select('combobox "Toppings"', 'Blue'));
});

test('values are the whole choice of a list that takes several only with Control', async () => {
  const page = await open(`<div role=listbox aria-multiselectable=true aria-label=Days>
    <p role=option aria-selected=true>Mon<p role=option aria-selected=true>Tue<p role=option>Wed<p role=option>Thu</div>
    <button onclick="did([...document.querySelectorAll('[aria-selected=true]')].map((day) => day.textContent))">Save</button>
    <script>$('div').onclick = ({ target, ctrlKey, metaKey }) => {
      if (!ctrlKey && !metaKey) for (const day of $('div').children) day.ariaSelected = false;
      target.ariaSelected = target.ariaSelected !== 'true';
    }</script>`);
  await page.act(several('css=div', 'Tue', 'Wed', 'Thu'), click('"Save"'));
  await page.saw('Tue,Wed,Thu');
});

test('an option with no chip or mark is dropped if the control names it, and reported if it only counts it', async () => {
  const unmarked = (chip) => tags({ list: '', chip }).replace("' + (false ? at === 0 : held.has(label)) + '", 'false');
  const page = await open({
    '/': unmarked('LABEL,'),
    '/counted': unmarked('').replace('entry.ariaExpanded = open;', "$& entry.value = held.size + ' selected';"),
  });
  await page.act(several('combobox "Toppings"', 'Green', 'Blue'), click('"Save"'));
  await page.saw('Green+Blue');
  await page.go('/counted');
  expect((await page.attempt(several('combobox "Toppings"', 'Green'))).text).toMatch(
    /^failed 1: not-applied[\s\S]*still chosen: 1 more/,
  );
});

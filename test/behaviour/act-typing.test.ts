import { expect, test } from 'vitest';
import { click, press, repeat, type, useBrowser } from '../support/harness.ts';

const open = useBrowser();
/** Tells what every field holds. */
const TELL = `<button onclick="did([...document.querySelectorAll('input,textarea')].map((field) => field.value).join('|'))">Tell</button>`;
const tell = click('button "Tell"');
const field = (more) => `<input aria-label=Entry ${more}>`;
const entry = (text) => type('"Entry"', text);
const PASSES_ON = 'oninput="this.value.length === this.maxLength && this.nextElementSibling.focus()"';

test.each([
  ['any script', field('value=old'), 'Ae\u0301 かな שלום 👩🏽‍🚀 ß'],
  ['nothing', field('value=old'), ''],
  ['long text', field(''), `${'🙂 word '.repeat(300)}end`],
  ['lines and tabs', '<textarea aria-label=Entry>old\nold</textarea>', 'a\n\tb\n'],
  ['a negative number', field('type=number step=any value=3'), '-0.25'],
  ['a date', field('type=date lang=de'), '2027-03-04'],
  ['a time', field('type=time value=09:00'), '14:30'],
  ['a month', field('type=month'), '2027-11'],
  ['a week', field('type=week'), '2027-W09'],
  ['a date and time', field('type=datetime-local'), '2027-03-04T14:30'],
  ['a colour', field('type=color'), '#10a0ff'],
  ['a point on a range', field('type=range min=-1 max=1 step=.1'), '-0.3'],
  ['text that changes the address at each key', field(`oninput="history.pushState(0, '', '?' + this.value)"`), 'pears'],
  [
    'text in a field that is rebuilt at each key',
    `<p oninput="this.innerHTML = '<input aria-label=Entry value=' + event.target.value + '>'">${field('')}</p>`,
    'pears',
  ],
])('type enters %s exactly', async (_, markup, text) => {
  const page = await open(markup + TELL);
  await page.act(entry(text), tell);
  await page.saw(text);
});

test('a date fires input and change, and one that is not ISO changes nothing', async () => {
  const page = await open(field('type=date oninput="did(event.type)" onchange="did(this.value)"'));
  expect((await page.attempt(entry('04/03/2027'))).text).toMatch(/^failed 1: not-applied.*ISO/);
  await page.act(entry('2027-03-04'));
  await page.saw('input', '2027-03-04');
});

test.each([
  ['cuts it short', 'maxlength=4', 'abcdef'],
  ['drops a decimal comma', `oninput="this.value = this.value.replace(',', '')"`, '1,5'],
  ['reads it as cents', `oninput="this.value = (this.value.replace(/\\D/g, '') / 100).toFixed(2)"`, '1250'],
  ['drops its spaces', `oninput="this.value = this.value.trim()"`, 'Ann Lee'],
  ['puts the old value back a moment later', `oninput="setTimeout(() => this.value = 'old', 150)"`, 'new'],
  [
    'is rebuilt empty',
    `oninput="this.outerHTML = '<input aria-label=Entry onbeforeinput=event.preventDefault()>'"`,
    'new',
  ],
  ['goes away', 'oninput="this.remove()"', 'new'],
])('type fails in a field that %s', async (_, more, text) => {
  const page = await open(field(more));
  expect((await page.attempt(entry(text))).text).toMatch(/^failed 1: not-applied/);
});

test('a mask that works from keys gets them, and its format is reported', async () => {
  const page = await open(`${field(`value="(111) 111" onkeydown="key(event)"`)}<script>let digits = '111111';
    function key(event) {
      if (event.key === 'Backspace') digits = ''; else if (/^\\d$/.test(event.key)) digits += event.key; else return;
      event.preventDefault();
      event.target.value = digits.replace(/(...)(.)/, '($1) $2');
    }</script>`);
  expect(await page.act(entry('555012'))).toContain('= "(555) 012"');
});

test.each([
  ['that pass the focus on', repeat(4, () => `<input maxlength=1 size=1 ${PASSES_ON}>`), 'KX-QZ', 'K|X|Q|Z'],
  [
    'that are full and pass nothing on',
    repeat(4, () => '<span><input maxlength=1 size=1 value=A></span>'),
    'KXQZ',
    'K|X|Q|Z',
  ],
  [
    'of several digits',
    [3, 3, 4].map((size) => `<input maxlength=${size} size=4 value=9 ${PASSES_ON}>`).join(''),
    '202-555-0143',
    '202|555|0143',
  ],
  [
    'that pass the focus on a frame later',
    repeat(4, () => '<input size=1 oninput="requestAnimationFrame(() => this.nextElementSibling.focus())">'),
    'KXQZ',
    'K|X|Q|Z',
  ],
  ['that are fields of their own', repeat(4, () => '<input style="width:30px" value=0>'), '12', '12|0|0|0'],
])('type fills a row of boxes %s', async (_, boxes, text, held) => {
  const page = await open(`<p>Seat ${boxes}${TELL}</p>`);
  await page.act(type('css=p > input:first-child, p > :first-child > input', text), tell);
  await page.saw(held);
});

test('keys do not follow the focus into another field', async () => {
  const page = await open(`${field(`oninput="$('textarea').focus()"`)}<textarea></textarea>${TELL}`);
  expect((await page.attempt(entry('abc'))).text).toMatch(/^failed 1: not-applied/);
  await page.act(tell);
  await page.saw('a|');
});

test('a field whose click leaves the focus in the last one still gets its own text', async () => {
  const page = await open(`<input aria-label=First>${field('onmousedown="return false"')}${TELL}`);
  await page.act(type('"First"', 'one'), entry('two'), tell);
  await page.saw('one|two');
});

test('a search box that hands the focus to an overlay is typed in there', async () => {
  const page = await open(
    `${field(`onclick="$('dialog').showModal()"`)}<dialog><input aria-label=Query>${TELL}</dialog>`,
  );
  await page.act(entry('lamp'), tell);
  await page.saw('|lamp');
});

test('no key reaches the page that a field navigates to', async () => {
  const page = await open({
    '/': field(`oninput="location = '/next'"`),
    '/next': '<input autofocus><script>onkeydown = (event) => did(event.key)</script>',
  });
  expect((await page.attempt(entry('x'.repeat(150)))).text).toMatch(/^failed 1: not-applied/);
  await page.saw();
});

test.each([
  '<input aria-label=Entry>',
  '<textarea aria-label=Entry></textarea>',
  '<div contenteditable aria-label=Entry></div>',
])('a newline does not submit %s', async (markup) => {
  const page = await open(
    `<form onsubmit="did('submit'); return false" onkeydown="event.key === 'Enter' && did('Enter')">${markup}</form>`,
  );
  expect(await page.act(entry('one\ntwo\n'))).toMatch(/"one( |\\n)two/);
  await page.saw();
});

test('an editor that undoes what it did not make itself fails', async () => {
  const page = await open(
    `<div contenteditable aria-label=Entry oninput="setTimeout(() => this.textContent = 'model')">model</div>`,
  );
  expect((await page.attempt(entry('new'))).text).toMatch(/^failed 1: not-applied[\s\S]*holds: model/);
});

test('a cell commits when the next step takes the focus, and not before', async () => {
  const page = await open(`${field('onchange="did(this.value)"')}<button>Next</button>`);
  await page.act(entry('7'));
  await page.saw();
  await page.act(click('"Next"'));
  await page.saw('7');
});

test.each([
  ['<textarea aria-label=Entry>a  \n\tb $& 🙂\n</textarea>', 'b $&', '$1\nc', 'a  \n\t$1\nc 🙂\n'],
  [field('type=email value=ann@old.example'), 'old', 'new', 'ann@new.example'],
  [field('value="one two"'), ' two', '', 'one'],
])('replace leaves the rest of %j alone', async (markup, text, to, held) => {
  const page = await open(markup + TELL);
  await page.act({ do: 'replace', target: '"Entry"', text, to }, tell);
  await page.saw(held);
});

test.each([
  ['x', 'not-found'],
  ['a', 'ambiguous'],
])('replace of %j fails as %s before any input', async (text, code) => {
  const page = await open(field(`value=banana onmousedown="did('press')" onkeydown="did('key')"`));
  expect((await page.attempt({ do: 'replace', target: '"Entry"', text, to: 'y' })).text).toMatch(`failed 1: ${code}`);
  await page.saw();
});

test('a slider that knows only the side arrows is stepped, and not beyond its scale', async () => {
  const page =
    await open(`<div role=slider tabindex=0 aria-label=Entry aria-valuemin=0 aria-valuemax=10 aria-valuenow=2 style="height:20px"
    onkeydown="this.ariaValueNow -= { ArrowLeft: 1, ArrowRight: -1 }[event.key] ?? 0; did(this.ariaValueNow)"></div>`);
  await page.act(entry('4'));
  for (const text of ['11', 'loud']) expect((await page.attempt(entry(text))).text).toMatch(/^failed 1: not-applied/);
  await page.saw('3', '4');
});

test('a chord carries its modifiers, and releases them', async () => {
  const page = await open(
    `${field('')}<script>onkeydown = onkeyup = (event) => did([event.type, event.code, event.altKey])</script>`,
  );
  await page.act(press('alt+K', '"Entry"'));
  await page.saw('keydown,AltLeft,true', 'keydown,KeyK,true', 'keyup,KeyK,true', 'keyup,AltLeft,false');
});

test.each(['Control', 'Meta'])('editing shortcuts work when written with %s', async (modifier) => {
  const page = await open(field('value=ab') + TELL);
  const chord = (key) => press(`${modifier}+${key}`);
  await page.act(
    click('"Entry"'),
    chord('a'),
    chord('x'),
    chord('v'),
    chord('v'),
    press('Meta+ArrowLeft'),
    press('é'),
    tell,
  );
  await page.saw('éabab');
});

test('Enter in a field submits its form', async () => {
  const page = await open(`<form onsubmit="did(this.q.value); return false">${field('name=q')}</form>`);
  await page.act(entry('lamp'), press('Enter'));
  await page.saw('lamp');
});

test.each([
  ['a cross-site frame', '<iframe src="THERE/in"></iframe>'],
  [
    'a closed shadow root',
    `<p></p><script>$('p').attachShadow({ mode: 'closed' }).innerHTML = '${field('value=old')}'</script>`,
  ],
  ['an editor that is the body of a frame', '<iframe srcdoc="<body contenteditable aria-label=Entry><p>old"></iframe>'],
  [
    'a field under its floating label',
    '<p style="position:relative"><input id=a value=old><label for=a style="position:absolute;inset:0">Entry</label>',
  ],
  [
    'a field under a placeholder of its own',
    `<p style="position:relative;width:200px">${field('')}<span style="position:absolute;inset:0" onclick="$('input').focus(); this.remove()">Type here</span>`,
  ],
  ['a field that is read-only until it has the focus', field('readonly onfocus="this.readOnly = false"')],
])('type reaches %s', async (_, markup) => {
  const page = await open({ '/': markup, '/in': field('value=old') });
  expect(await page.act(entry('Zoë 7'))).toContain('= "Zoë 7"');
});

test('a read-only field gets no key', async () => {
  const page = await open(field(`readonly value=old onkeydown="did('key')"`));
  expect((await page.attempt(entry('new'))).text).toMatch(/^failed 1: disabled.*read-only/);
  await page.saw();
});

test.each([
  ['an editor', '<pre contenteditable aria-label=Query style="height: 60px"', 'SELECT 1;', 'textContent'],
  ['a field that gets letters with no key', '<input aria-label=Query', 'café 東京', 'value'],
])('%s that the page reads only as a key comes up has been read', async (_, opening, text, property) => {
  const page = await open(`${opening} onkeyup="window.kept = this.${property}"></pre>
    <button onclick="did(kept)">Run</button>`);
  await page.act(type('"Query"', text), click('"Run"'));
  await page.saw(text);
});

test('an element with an edit context has its text set, set again and replaced in part', async () => {
  const page = await open(`<div aria-label=Entry style="height:60px;white-space:pre"></div>
    <button onclick="did($('div').editContext.text)">Tell</button><script>
    const context = ($('div').editContext = new EditContext({ text: 'old' }));
    context.ontextupdate = () => ($('div').textContent = context.text)</script>`);
  expect(page.last.text).toMatch('textbox "Entry" = "old"');
  await page.act(entry('one\ntwo'), tell, { do: 'replace', target: '"Entry"', text: 'ne', to: 'ff' }, tell);
  await page.act(entry(''), entry('new'), tell);
  await page.saw('one\ntwo', 'off\ntwo', 'new');
});

test('a hidden text area that is not offered to a person is no terminal', async () => {
  const hidden = (more) =>
    `<div style="height:50px">Box<textarea ${more} style="position:absolute;left:-9999px;opacity:0;height:1px"></textarea></div>`;
  const page = await open(['', 'aria-label=Trap name=url', 'aria-label=Trap tabindex=-1'].map(hidden).join(''));
  expect(page.last.text).not.toMatch('textbox');
});

test('a frame that its page has written with document.open() takes typing and clicks', async () => {
  const page = await open(`<button onclick="
    const { contentDocument: written } = document.body.appendChild(document.createElement('iframe'));
    written.open();
    written.write('<textarea aria-label=Entry></textarea><button>Keep</button>');
    written.close();
    written.querySelector('button').onclick = () => did(written.querySelector('textarea').value);
  ">Edit</button>`);
  await page.act(click('"Edit"'), entry('pears'), click('"Keep"'));
  await page.saw('pears');
});

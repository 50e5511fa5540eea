import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readPipedSteps } from '../../cli/shell/piped-steps.ts';
import { parseSteps } from '../../cli/shell/steps.ts';
import { ReinsError } from '../../core/failure.ts';
import { stepSchema, VERBS } from '../../core/steps.ts';
import { parseTarget } from '../../core/target.ts';

const SHELL = { resolve: (path) => `/here/${path}`, platform: 'linux' };
const parse = (...args) => parseSteps(args, SHELL);
const SEEDED = { seed: 7, numRuns: 500 };

test.each([
  ['click e4 Control+Shift', { do: 'click', target: 'e4', text: 'Control+Shift' }],
  ['click e4', { target: 'e4' }],
  ['click [e4]', { target: 'e4' }],
  ['click button "Save \\"all\\""', { target: 'button "Save \\"all\\""' }],
  ['click button "Edit" in "M4 bolt"', { target: 'button "Edit" in "M4 bolt"' }],
  ['click checkbox in "M4 bolt"', { target: 'checkbox in "M4 bolt"' }],
  ['type "Count" in "M4 bolt" 7', { target: '"Count" in "M4 bolt"', text: '7' }],
  ['type "Note" in stock', { target: '"Note"', text: 'in stock' }],
  ['click css=nav > a', { target: 'css=nav > a' }],
  ['click 40,30.5', { x: 40, y: 30.5 }],
  ['hover e4 0 0', { target: 'e4', x: 0, y: 0 }],
  ['type e5 say "hi",  twice', { target: 'e5', text: 'say "hi",  twice' }],
  ['type e5 C:\\new', { target: 'e5', text: 'C:\\new' }],
  ['type "Note" "one\\ntwo"', { target: '"Note"', text: 'one\ntwo' }],
  ['type e5 ""', { target: 'e5', text: '' }],
  ['type css=input[name="a b"] {{SHOP}}', { target: 'css=input[name="a b"]', text: '{{SHOP}}' }],
  ['type css="form input" x', { target: 'css=form input', text: 'x' }],
  ['type css=#phone +44 20 7946', { target: 'css=#phone', text: '+44 20 7946' }],
  ['type css=#tags "#winter sale"', { target: 'css=#tags', text: '#winter sale' }],
  ['type css="#tags" #winter sale', { target: 'css=#tags', text: '#winter sale' }],
  ['replace e5 "On call" ""', { target: 'e5', text: 'On call', to: '' }],
  ['press Control+a', { text: 'Control+a' }],
  ['press "Enter"', { text: 'Enter' }],
  ['press textbox "Search" Enter', { target: 'textbox "Search"', text: 'Enter' }],
  ['select e6 New York', { target: 'e6', text: 'New York' }],
  ['select e6 "Red" "Light blue"', { target: 'e6', values: ['Red', 'Light blue'] }],
  ['scroll down', { text: 'down' }],
  ['scroll e7 top', { target: 'e7', text: 'top' }],
  ['scroll "Footer"', { target: '"Footer"' }],
  ['drag e3 to "Done"', { target: 'e3', to: '"Done"' }],
  ['drag e3 list "Done"', { target: 'e3', to: 'list "Done"' }],
  ['drag e3 by 20,5', { target: 'e3', x: 20, y: 5 }],
  ['drag e3 to 400,300', { target: 'e3', to: '400,300' }],
  ['drag e3 -20,0', { target: 'e3', x: -20, y: 0 }],
  ['upload e9 my report.pdf', { target: 'e9', text: '/here/my report.pdf' }],
  ['upload e9 "a.pdf" "b.pdf"', { target: 'e9', values: ['/here/a.pdf', '/here/b.pdf'] }],
  ['wait Order placed', { text: 'Order placed' }],
  ['wait gone Loading', { to: 'Loading' }],
  ['wait "gone for good"', { text: 'gone for good' }],
  ['wait e5', { target: 'e5' }],
  ['wait css=#state "All done"', { target: 'css=#state', text: 'All done' }],
  ['wait checkbox "Paid" checked', { target: 'checkbox "Paid"', text: 'checked' }],
  ['goto example.com/a?b=1', { text: 'example.com/a?b=1' }],
  ['find some words', { text: 'some words' }],
  ['read', {}],
  ['read some words', { text: 'some words' }],
  ['read css=main > table', { target: 'css=main > table' }],
  ['read row in "Bolt"', { target: 'row in "Bolt"' }],
  ['read css=.name, td.price', { target: 'css=.name, td.price' }],
  ['read css=#history li', { target: 'css=#history li' }],
  ['read css=main a[title="A b"]', { target: 'css=main a[title="A b"]' }],
  ['read css=table "M4 bolt"', { target: 'css=table', text: 'M4 bolt' }],
  ['type "ls\\n"', { text: 'ls\n' }],
  ["type 'Note' in 'Bob's row' hi", { target: "'Note' in 'Bob's row'", text: 'hi' }],
  ['accept', {}],
  ['accept Drafts', { text: 'Drafts' }],
  ['dismiss', {}],
  ['goto ./a b.html#top', { text: 'file:///here/a%20b.html#top' }],
  ['read --what network --query POST /api', { target: 'network', text: 'POST /api' }],
  ['read --what console', { target: 'console' }],
  ['read --query maxsize', { text: 'maxsize' }],
  ['eval document.title', { text: 'document.title' }],
  ['eval e4 [el.id, el.title]', { target: 'e4', text: '[el.id, el.title]' }],
  ['eval css=.hint [el.id, el.title]', { target: 'css=.hint', text: '[el.id, el.title]' }],
  ['eval button "Save" el.id', { target: 'button "Save"', text: 'el.id' }],
  ['eval "a" + document.title', { text: '"a" + document.title' }],
  ['eval typeof "a" === "string"', { text: 'typeof "a" === "string"' }],
  ['set device iPhone 15', { target: 'device', text: 'iPhone 15' }],
  ['set scheme', { target: 'scheme' }],
  ['mock', {}],
  ['mock /api/* abort', { target: '/api/*', text: 'abort' }],
  ['mock POST /api/rows* 422 {"why": "no"}', { target: 'POST /api/rows*', text: '422', to: '{"why": "no"}' }],
  ['collect rows.csv', { text: 'rows.csv' }],
  [
    'collect css=main table "my rows.json" next css=.pager a.next',
    { target: 'css=main table', text: 'my rows.json', to: 'css=.pager a.next' },
  ],
  [
    'collect e4 a.csv columns "Name" next link "Next"',
    { target: 'e4', text: 'a.csv', values: ['Name'], to: 'link "Next"' },
  ],
  ['collect a.csv next "Next" columns "A" "B"', { text: 'a.csv', values: ['A', 'B'], to: '"Next"' }],
  ['call e5 {"a": 1}', { target: 'e5', text: '{"a": 1}' }],
  ['call tool "add"', { target: 'tool "add"' }],
])('%s', (line, fields) => {
  expect(parse(line)).toEqual([{ do: line.split(' ')[0], ...fields }]);
});

test.each(['back', 'forward', 'reload'])('%s alone is a goto', (text) => {
  expect(parse(text)).toEqual([{ do: 'goto', text }]);
});

test('JSON may be a step, a list or the whole arguments, among steps in words', () => {
  const step = '{"do":"upload","target":"e1","text":"a"}';
  const upload = { do: 'upload', target: 'e1', text: '/here/a' };
  expect(parse(step, 'accept', `[${step}]`, `{"actions":[${step}]}`)).toEqual([
    upload,
    { do: 'accept' },
    upload,
    upload,
  ]);
});

test.each(['', 'tap e4', 'click', 'click Save', 'click e4 e5', 'type e5', 'type Word plum91', 'dismiss it', '{plum91'])(
  '"%s" is refused by its number, and not quoted',
  (line) => {
    expect(() => parse('accept', line)).toThrow(/^Step 2 .* Nothing was run\.$/);
    expect(() => parse('accept', line)).not.toThrow(/plum91/);
  },
);

test.each(['type css=.modal input {{KEY}}', 'type css=#sql .editor "SELECT 1"', 'select css=form > select North'])(
  '%s is refused, since part of its selector would be taken for text',
  (line) => expect(() => parse(line)).toThrow(/where its selector ends/),
);

test('any text survives quoting, after any target', () => {
  const quote = (text) => `"${text.replace(/["\\]/g, '\\$&')}"`;
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...'"\\ \nne1,') }));
  const target = fc.oneof(
    fc.nat().map((n) => `e${n}`),
    text.map(quote),
    text.map((name) => `textbox ${quote(name)}`),
  );
  fc.assert(
    fc.property(target, text, text, (target, text, to) => {
      expect(parse(`type ${target} ${quote(text)}`)).toEqual([{ do: 'type', target, text }]);
      expect(parse(`replace ${target} ${quote(text)} ${quote(to)}`)).toEqual([{ do: 'replace', target, text, to }]);
      const values = [text, to];
      expect(parse(`select ${target} ${values.map(quote).join(' ')}`)).toEqual([{ do: 'select', target, values }]);
    }),
    SEEDED,
  );
});

test('any line is either a valid step or a clear refusal', () => {
  const piece = fc.constantFrom(
    'e1',
    ' ',
    ' ',
    '"a"',
    '"x',
    '\\',
    'css=',
    '[',
    '(',
    '3',
    ',',
    'to',
    'gone',
    'up',
    '\n',
  );
  fc.assert(
    fc.property(fc.constantFrom(...VERBS), fc.array(piece), (verb, pieces) => {
      let steps = [];
      try {
        steps = parse(`${verb} ${pieces.join('')}`);
      } catch (error) {
        expect(error).toBeInstanceOf(ReinsError);
      }
      for (const step of steps) expect(stepSchema.parse(step).do).toBe(verb);
    }),
    SEEDED,
  );
});

test.each(['"', '\\', ' ', '[', '1', '"" '])('a step of 100,000 times %j is answered', (unit) => {
  expect(parse(`type e1 x${unit.repeat(100_000)}x`)[0].text).toHaveLength(unit.length * 100_000 + 2);
  expect(() => parse(`click e1${unit.repeat(100_000)}x`)).toThrow(ReinsError);
});

test.each(['click button "Save"', 'click link "Edit" in "M4 bolt"', 'check checkbox in "M4"', 'type "Name" Ada'])(
  '%s has the same target in single quotes',
  (line) => {
    const targetIn = (step) => parseTarget(parse(step)[0].target);
    expect(targetIn(line.replaceAll('"', "'"))).toEqual({ ...targetIn(line), by: 'name' });
  },
);

test.each([[['click button Save']], [['type e5 two', 'words']], [['{do:click}']], [["'click", "e4'"]]])(
  'on Windows, %j is told how to keep its quotes',
  (args) => {
    expect(() => parseSteps(args, { ...SHELL, platform: 'win32' })).toThrow(/"click button 'Save'".*reins act -/);
    expect(() => parse(...args)).not.toThrow(/Windows/);
  },
);

const LINES = 'type "Name" Zoë\r\n\r\n{"do": "accept"}\r\n';
const STEPS = [{ do: 'type', target: '"Name"', text: 'Zoë' }, { do: 'accept' }];

test.each([
  ['lines', Buffer.from(LINES)],
  ['lines behind a byte-order mark', Buffer.from(`\uFEFF${LINES}`)],
  ['UTF-16', Buffer.from(`\uFEFF${LINES}`, 'utf16le')],
  ['JSON a line', Buffer.from(STEPS.map((step) => JSON.stringify(step)).join('\n'))],
  ['indented JSON', Buffer.from(JSON.stringify(STEPS, null, 2))],
])('a dash stands for the steps on stdin, as %s', async (_, bytes) => {
  const stdin = await readPipedSteps([...bytes].map((byte) => Buffer.of(byte)));
  expect(parseSteps(['-', 'dismiss'], { ...SHELL, stdin })).toEqual([...STEPS, { do: 'dismiss' }]);
});

test('stdin that is empty, endless, in another encoding or holds a flag is refused', async () => {
  function* endless() {
    for (;;) yield Buffer.alloc(1e6);
  }
  expect(() => parseSteps(['-'], { ...SHELL, stdin: '\n' })).toThrow(/no steps on stdin/);
  expect(() => parseSteps(['-'], { ...SHELL, stdin: '--allow=all' })).toThrow(/Step 1 starts with no verb/);
  await expect(readPipedSteps(endless())).rejects.toThrow(/over the limit of 4 MB/);
  await expect(readPipedSteps([Buffer.from(LINES, 'latin1')])).rejects.toThrow(/not UTF-8/);
});

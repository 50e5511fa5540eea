import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ReinsError } from '../../core/failure.ts';
import { parseTarget, printTarget } from '../../core/target.ts';
import { draftFlow, printFlow } from '../../flow/draft.ts';
import { fillStep, UnfitValue } from '../../flow/fill.ts';
import { parseFlow, printInstruction, stepsOf } from '../../flow/flow.ts';
import { readFlow } from '../../flow/plan.ts';
import { rerunStepsOf } from '../../trace/rerun-steps.ts';
import { fileWith, SAMPLE, traceOf } from '../trace/trace-files.ts';

const SEEDED = { seed: 18, numRuns: 1_500 };
const PIECES = [
  '"',
  "'",
  '\\',
  '\n',
  '\r',
  '\t',
  ' ',
  '#',
  '${',
  '}',
  '$',
  '{{',
  'in',
  'gone',
  'to',
  'e4',
  'css=',
  '…',
  ',',
  '1',
  'a',
  '日',
  '\u2028',
  '\x1b',
  '\ud800',
  '`',
  '/',
  '&',
];
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 7 }).map((pieces) => pieces.join(''));
const words = text.filter((each) => each.trim());
const role = fc.constantFrom('button', 'link');
const target = fc.oneof(
  fc.record({ role, name: words, row: words }, { requiredKeys: ['name'] }).map(printTarget),
  words.map((each) => `css=${each}`),
);
const verb = (...verbs) => fc.constantFrom(...verbs);
const step = fc.oneof(
  fc.record({ do: verb('click', 'check', 'hover', 'read'), target }),
  fc.record({ do: verb('type', 'select', 'upload', 'press', 'wait', 'eval', 'collect'), target, text: words }),
  fc.record({ do: verb('goto', 'type', 'wait', 'find', 'accept', 'eval'), text: words }),
  fc.record({ do: verb('replace'), target, text: words, to: text }),
  fc.record({ do: verb('select'), target, values: fc.array(words, { minLength: 1, maxLength: 3 }) }),
  fc.record({ do: verb('drag'), target, to: target }),
);

const filled = (line, value) => fillStep(stepsOf(parseFlow(line, 'a').lines)[0], new Map([['x', value]]));

test('the sample of version 1 opens whole', () => {
  const { once, lines } = readFlow('test/samples/flow-v1.flow');
  const values = new Map(Object.entries({ name: 'A & B', note: 'Hi' }));
  const told = [...once, ...lines].map((line) => [
    line.number,
    'step' in line ? fillStep(line.step, values).step : (line.ask ?? line.tab),
  ]);
  expect(told).toEqual([
    [4, { do: 'goto', text: 'https://club.example/sign-in' }],
    [5, { do: 'type', target: 'textbox "Password"', text: '{{CLUB}}' }],
    [6, { do: 'press', text: 'Enter' }],
    [7, 'Please confirm on your phone.'],
    [10, { do: 'goto', text: 'https://club.example/members?find=A%20%26%20B' }],
    [11, { do: 'type', target: 'textbox "Note"', text: 'Hi\nin ${braces}' }],
    [12, { do: 'select', target: 'combobox "Level"', values: ['Guest', 'Skipper'] }],
    [14, { do: 'click', target: 'button "Add" in ="A & B"' }],
    [15, 2],
    [16, { do: 'type', target: 'textbox "Code"', text: '\x1b' }],
    [17, 'close'],
    [18, { do: 'wait', to: 'link ="A & B"' }],
    [19, { do: 'read', target: 'css=#id' }],
  ]);
  expect([once.length, lines.filter((line) => line.expectsError).map(({ number }) => number)]).toEqual([4, [14]]);
});

test('a trace of version 1 gives a flow that parses', async () => {
  const { once, lines } = parseFlow(printFlow(draftFlow(await rerunStepsOf(SAMPLE))), 'a');
  expect([...once, ...lines].map(({ text }) => text)).toMatchInlineSnapshot(`
    [
      "goto localhost:4101/stock",
      "type textbox "User" "Zoë"",
      "type textbox "Password" "{{STOCK}}"",
      "press button "Sign in" Enter",
      "goto http://localhost:4101/stock",
      "click button "Delete" in "M5 bolt"",
    ]
  `);
});

test('any steps that are printed read back as those steps, with no parameter', () => {
  fc.assert(
    fc.property(fc.array(step, { minLength: 1, maxLength: 3 }), (steps) => {
      const { lines } = parseFlow(steps.map((each) => printInstruction({ step: each })).join('\r\n'), 'a');
      expect(stepsOf(lines)).toEqual(steps);
      expect(lines.flatMap(({ parameters }) => parameters)).toEqual([]);
    }),
    SEEDED,
  );
});

test('any text is a flow, or is refused by its line', () => {
  fc.assert(
    fc.property(
      verb('click ', 'type ', 'wait ', 'drag ', 'collect ', 'tab ', '{', ''),
      text,
      text,
      (start, one, two) => {
        try {
          expect(parseFlow(`${start}${one} ${two}`, 'a').lines.length).toBeGreaterThan(0);
        } catch (error) {
          expect(error).toBeInstanceOf(ReinsError);
          expect(error.message).toMatch(/^a(, line \d+| has no step)/);
        }
      },
    ),
    SEEDED,
  );
});

test('a value comes out as itself wherever it stands', () => {
  const evaluate = (line, value) => new Function(`return ${filled(line, value).step.text}`)();
  fc.assert(
    fc.property(words, (value) => {
      expect(filled('type "A" ${x}', value)).toEqual({
        step: { do: 'type', target: '"A"', text: value },
        verbatim: true,
      });
      expect(parseTarget(filled('click link "${x}" in "${x}"', value).step.target)).toEqual({
        ...{ by: 'name', role: 'link', name: value, row: value, isWholeName: true, isWholeRow: true },
      });
      const address = new URL(filled('goto https://a.example/?q=${x}&end=1', value).step.text);
      expect([...address.searchParams.values()]).toEqual([value.toWellFormed(), '1']);
      expect(evaluate("eval [`${x}`, '${x}', String(${x})]", value)).toEqual([value, value, value]);
      expect(JSON.parse(filled('call tool {"a": "${x}"}', value).step.text)).toEqual({ a: value });
      expect(filled('click css=#row-${x}', value).step.target).toMatch(/^css=#row-(\w|\\[\da-f]{6})+$/);
    }),
    SEEDED,
  );
});

test.each([
  ['click "Delete" in "${x}"', ' '],
  ['wait ${x}', ''],
  ['type "echo ${x}"', 'a\nrm b'],
  ['goto https://a.example/items/${x}/delete', '..'],
  ['goto ${x}', 'back'],
  ['type "A" {{KEY}}${x}', '{{KEY}}'],
])('%s does not take %j', (line, value) => expect(() => filled(line, value)).toThrow(UnfitValue));

test.each([
  ['goto a.example\n\nclick e4', 'line 3 has a ref'],
  ['click ${x}', 'line 1 is not written like'],
  ['type "A" ${x', 'line 1 has a ${'],
  ['hunter2', 'line 1 starts with no verb'],
  ['# reins flow 2\nfly', 'Upgrade Reins'],
  ['# each row\n# Each row:', 'line 2 is a second'],
  ['press a\n'.repeat(2_001), 'past the limit'],
])('%j is refused', (source, why) => {
  expect(() => parseFlow(source, 'a')).toThrow(why);
  expect(() => parseFlow(source, 'a')).not.toThrow('hunter2');
});

test('a flow as Notepad saves it reads like any other', () => {
  const path = fileWith(Buffer.from('\ufeff# Zoë\r\n  type "Name" Zoë  \r\n', 'utf16le'));
  expect(stepsOf(readFlow(path).lines)).toEqual([{ do: 'type', target: '"Name"', text: 'Zoë' }]);
});

test('a row is named without its time, its actions and its direction marks', async () => {
  const click = (row) => ['click', { tab: 't1', url: 'https://a.example/', role: 'link', name: 'Undo', row }];
  const trace = fileWith(
    traceOf(click('03:07, 2 January | \u200e | Ann'), click('Edit | Copy | 42 | Bo'), click('Fruit | Red')),
  );
  expect(printFlow(draftFlow(await rerunStepsOf(trace))).match(/in ".*/g)).toEqual([
    'in "Ann"',
    'in "42 | Bo"',
    'in "Fruit | Red"',
  ]);
});

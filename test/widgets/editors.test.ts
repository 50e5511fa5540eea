import { expect, test } from 'vitest';
import { press, type } from '../support/harness.ts';
import { useWidgets } from './widgets.ts';

const open = useWidgets('editors.js');
const replace = (target, text, to) => ({ do: 'replace', target, text, to });

test('type gives ProseMirror three paragraphs, with no shortcut set off', async () => {
  const page = await open('Prose');
  await page.act(type('textbox "Notes"', '# one\n"two" -- かな\nthree 👩‍🌾'));
  await page.holds(['paragraph("# one")', 'paragraph("\\"two\\" -- かな")', 'paragraph("three 👩‍🌾")']);
});

test('type gives ProseMirror one line, and then empties it', async () => {
  const page = await open('Prose');
  await page.act(type('textbox "Notes"', 'Wait...'));
  await page.holds(['paragraph("Wait...")']);
  await page.act(type('textbox "Notes"', ''));
  await page.holds(['paragraph']);
});

test('replace keeps the marks of ProseMirror', async () => {
  const page = await open('Prose');
  await page.act(replace('textbox "Notes"', 'ears', 'lums'), replace('textbox "Notes"', 'Then ', ''));
  await page.holds(['paragraph("Pick the ", strong("ripe"), " plums")', 'paragraph("rest")']);
});

test.each(['if (a) {\n\tb("c");\n\n    d[0]\n}\n', '('])('type gives CodeMirror exactly %j', async (source) => {
  const page = await open('Code');
  await page.act(type('textbox "Source"', source));
  await page.holds(source);
});

test('replace changes CodeMirror across a line break', async () => {
  const page = await open('Code');
  await page.act(replace('textbox "Source"', '1;\n  let b', '(3);\n  const c'), replace('textbox "Source"', '2', '('));
  await page.holds('let a = (3);\n  const c = (;\n');
});

test('type gives CodeMirror more lines than it draws', async () => {
  const page = await open('LongCode');
  const source = Array.from({ length: 300 }, (_, i) => `row(${i});`).join('\n');
  await page.act(type('textbox "Source"', source));
  await page.holds(source);
});

test.each([3, 390])('replace reaches line %i of a long CodeMirror document', async (line) => {
  const page = await open('LongCode');
  if (line > 100) await page.act(press('Control+End', 'textbox "Source"'));
  await page.act(replace('textbox "Source"', `line(${line});`, 'changed();'));
  await page.holds(
    Array.from({ length: 400 }, (_, i) => (i + 1 === line ? 'changed();' : `line(${i + 1});`)).join('\n'),
  );
});

test('IMask takes a phone number, and a second in its place', async () => {
  const page = await open('Phone');
  expect(await page.act(type('"Entry"', '2025550143'))).toContain('+1 (202) 555-0143');
  await page.act(type('"Entry"', '(303) 555-0199'));
  await page.holds('3035550199');
});

test('IMask takes an amount, and one that it cuts short fails', async () => {
  const page = await open('Amount');
  await page.act(type('"Entry"', '12345.6'));
  await page.holds('12345.6');
  expect((await page.attempt(type('"Entry"', '1.239'))).text).toMatch(/^failed 1: not-applied/);
});

const ADDRESS = 'postgres://ada:pw@db/shop';

test.each([`open("${ADDRESS}"`, `if (a) {\n\topen("${ADDRESS}");\n}\n`])(
  'type and replace give CodeMirror %j, though a part of it is hidden',
  async (source) => {
    const page = await open('Code');
    await page.act(type('textbox "Source"', source), replace('textbox "Source"', 'open', 'connect'));
    await page.holds(source.replace('open', 'connect'));
  },
);

test('type gives ProseMirror text of which a part is hidden', async () => {
  const page = await open('Prose');
  await page.act(type('textbox "Notes"', `# Use\n${ADDRESS}`));
  await page.holds(['paragraph("# Use")', `paragraph("${ADDRESS}")`]);
});

test('IMask takes a secret', async () => {
  const page = await open('Phone');
  expect((await page.call('act', { actions: [type('"Entry"', '4155550177')] }, { redact: true })).status).toBe('ok');
  await page.holds('4155550177');
});

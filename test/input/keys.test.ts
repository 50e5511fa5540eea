import fc from 'fast-check';
import { expect, test } from 'vitest';
import { forPlatform, pressChord } from '../../input/keyboard/keyboard.ts';
import { parseChord } from '../../input/keyboard/keys.ts';
import { unending } from '../../input/operation.ts';

const seeded = { seed: 11, numRuns: 500 };
const modifiers = fc.shuffledSubarray(['Alt', 'Control', 'Meta', 'Shift']);
const named = fc.constantFrom('Enter', 'Tab', 'Escape', 'ArrowLeft', 'PageDown', 'F5', 'Backspace');
const sign = fc.constantFrom(...'az09+-=/\\"é中');

/** The key events that a chord sends. */
async function eventsOf(text, mac) {
  const events = [];
  await pressChord(unending({ send: async (_, event) => events.push(event) }), forPlatform(parseChord(text), mac));
  return events;
}

test('a chord keeps its modifiers and its named key, in any case and spacing', () => {
  const spelling = fc.constantFrom(
    (text) => text,
    (text) => text.toLowerCase(),
    (text) => text.toUpperCase(),
  );
  const parses = (held, key, spell, plus) => {
    expect(parseChord(spell([...held, key].join(plus)))).toMatchObject({ modifiers: held, key: { key } });
  };
  fc.assert(fc.property(modifiers, named, spelling, fc.constantFrom('+', ' + '), parses), seeded);
});

test('every key that a chord presses is released', async () => {
  const releases = async (held, key, mac) => {
    const events = await eventsOf([...held, key].join('+'), mac);
    const keys = (up) => events.filter(({ type }) => (type === 'keyUp') === up).map(({ key }) => key);
    expect(keys(false)).toHaveLength(held.length + 1);
    expect(keys(true).sort()).toEqual(keys(false).sort());
  };
  await fc.assert(fc.asyncProperty(modifiers, fc.oneof(named, sign), fc.boolean(), releases), seeded);
});

test('any text is a chord or a bad argument', () => {
  const text = fc.string({
    unit: fc.oneof(
      fc.constantFrom('+', ' ', 'Shift', 'constructor', '__proto__'),
      fc.string({ unit: 'binary', maxLength: 1 }),
    ),
  });
  fc.assert(
    fc.property(
      text,
      (each) => typeof parseChord(each).key?.key === 'string' || parseChord(each).code === 'bad-arguments',
    ),
    seeded,
  );
});

test.each(['hello', 'a+b', 'Control+', 'Enter Enter'])('%j is no chord', (text) => {
  expect(parseChord(text).code).toBe('bad-arguments');
});

test.each([
  ['Control+a', 'selectAll'],
  ['Cmd+V', 'paste'],
  ['Control+Shift+z', 'redo'],
  ['Meta+Shift+ArrowLeft', 'moveToBeginningOfLineAndModifySelection'],
])('on macOS, %s names the edit %s', async (text, command) => {
  expect((await eventsOf(text, true)).flatMap(({ commands = [] }) => commands)).toEqual([command]);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseTarget } from '../../core/target.ts';
import { quote } from '../../policy/fence.ts';

const seeded = { seed: 7, numRuns: 500 };
const awkward = fc
  .string({
    unit: fc.oneof(
      fc.constantFrom('"', '\\', ' in ', ' = ', '[e1]', '</page>', '\n', 'css=', '\\u0041'),
      fc.string({ unit: 'grapheme', maxLength: 2 }),
    ),
    minLength: 1,
  })
  .filter(Boolean);
const role = fc.constantFrom('button', 'link', 'textbox', 'clickable');

test('any name, printed as the outline prints it, parses back to itself', () => {
  const tail = fc.constantFrom('', ' disabled', ' = "a \\"b\\"" required invalid', ' = "North" (43 options)');
  const roundTrip = (role, name, tail) =>
    expect(parseTarget(`${role} ${quote(name)}${tail}`)).toEqual({ by: 'name', role, name });
  fc.assert(
    fc.property(role, awkward, tail, (...args) => void roundTrip(...args)),
    seeded,
  );
});

test('any name keeps apart from any row', () => {
  const roundTrip = (name, row) =>
    expect(parseTarget(`${quote(name)} in ${quote(row)}`)).toEqual({ by: 'name', name, row });
  fc.assert(
    fc.property(awkward, awkward, (...args) => void roundTrip(...args)),
    seeded,
  );
});

test('any text is a target or a bad argument', () => {
  const isAnswered = (text) => 'by' in parseTarget(text) || parseTarget(text).code === 'bad-arguments';
  fc.assert(fc.property(fc.oneof(awkward, fc.string({ unit: 'binary' })), isAnswered), seeded);
});

test.each([
  [' e12 ', { by: 'ref', ref: 'e12' }],
  ['[e3] button "Save"', { by: 'ref', ref: 'e3' }],
  ['"e12"', { by: 'name', name: 'e12' }],
  ["link 'Home'", { by: 'name', role: 'link', name: 'Home' }],
  ["link 'Edit' in 'Bob's row'", { by: 'name', role: 'link', name: 'Edit', row: "Bob's row" }],
  ["checkbox in 'Bolt'", { by: 'name', role: 'checkbox', name: '…', row: 'Bolt' }],
  ['css=a[title="e1"]', { by: 'css', selector: 'a[title="e1"]' }],
])('%s is read as meant', (text, target) => {
  expect(parseTarget(text)).toEqual(target);
});

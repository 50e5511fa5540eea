import { expect, test } from 'vitest';
import { isFormatted, isSameDay } from '../../page/fields/same-value.ts';

test.each([
  ['2025550143', '+1 (202) 555-0143'],
  ['202-555-0143', '2025550143'],
  ['2025550143', '202.555.0143'],
  ['1234.5', '$1,234.50'],
  ['1234.5', '1.234,50 €'],
  ['1250', '1,250'],
  ['1234567', '12,34,567.00'],
  ['1,5', '1.5'],
  ['-3', '−3,00'],
  ['04032027', '04.03.2027'],
  ['192168001001', '192.168.001.001'],
  ['sw1a 1aa', 'SW1A1AA'],
  ['AB123', 'AB-123'],
  ['', '+44 (___) ___'],
])('%j shown as %j is only formatted', (text, value) => {
  expect(isFormatted(value, text)).toBe(true);
});

test.each([
  ['1250', '12.50'],
  ['1,5', '15'],
  ['$12.50', '1250'],
  ['1.250', '1250'],
  ['-3', '3'],
  ['José', 'Jose'],
  ['Ann Lee', 'AnnLee'],
  ['a.b@c.example', 'abcexample'],
  ['12345678901234567891', '12345678901234567892'],
  ['', 'old'],
])('%j shown as %j is another value', (text, value) => {
  expect(isFormatted(value, text)).toBe(false);
});

test.each([
  ['4 March 2027', true],
  ['April 4, 2027', false],
  ['03/04/2027', false],
  ['20/07/2026', false],
])('that %s can only be 2027-03-04 is %s', (shown, same) => {
  expect(isSameDay(shown, '2027-03-04')).toBe(same);
});

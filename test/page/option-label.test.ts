import { expect, test } from 'vitest';
import { bestMatch } from '../../page/select/option-label.ts';

const OPTIONS = [
  'West Virginia',
  'Guinea-Bissau',
  '🇫🇷 France',
  'Large (+$2)',
  'Paris, France',
  'Paris, Texas',
  'C++',
  'DE - Germany',
  'Next day £5',
];

test.each([
  ['west virginia', 'West Virginia'],
  ['Large', 'Large (+$2)'],
  ['Germany', 'DE - Germany'],
  ['Next day', 'Next day £5'],
  ['France', '🇫🇷 France'],
  ['Virginia', undefined],
  ['Guinea', undefined],
  ['Paris', undefined],
  ['C', undefined],
  ['', undefined],
])('the label %j names %j', (label, option) => {
  expect(bestMatch(OPTIONS, label, (each) => [each])).toBe(option);
});

import { expect, test } from 'vitest';
import { confirms, matchesApproval } from '../../policy/approval.ts';
import { gateRules } from '../../policy/origins.ts';
import { cardOf } from './samples.ts';

const origin = 'https://shop.example';
const field = (value) => ({ type: 'text', label: 'To', hints: '', filled: true, value });
const seen = {
  role: 'button',
  name: 'Pay now',
  labels: ['Pay now'],
  address: '/pay',
  sends: [{ name: 'order_id', value: '7' }],
  nearby: 'Total $84.00. Seats held for 04:59. It is 9:15:02 PM, updated 3 seconds ago.',
  beyond: 'Shipping $4.00. 12 people are looking.',
  hints: 'btn',
  fields: [field('Ana')],
};
const click = (changes = {}) => ({ verb: 'click', origin, control: { ...seen, ...changes } });
const approved = (kind, facts) => ({ kinds: [kind], facts, shown: cardOf(kind, facts).context });
const approval = approved('payment', click());

test.each([
  { nearby: seen.nearby.replace('84', '840') },
  { beyond: 'Shipping $40.00. 12 people are looking.' },
  { name: 'Pay yearly' },
  { labels: ['Pay yearly'] },
  { row: 'Invoice 8' },
  { address: 'https://other.example/pay' },
  { sends: [{ name: 'order_id', value: '8' }] },
  { fields: [field('Eve')] },
])('the change %j breaks an approval', (changes) => {
  expect(matchesApproval(approval, click(changes))).toBe(false);
});

test('another origin or another gesture breaks an approval', () => {
  expect(matchesApproval(approval, { ...click(), origin: 'https://other.example' })).toBe(false);
  expect(matchesApproval(approval, { ...click(), verb: 'dblclick' })).toBe(false);
});

test('clocks, hover classes and far-off counters leave an approval standing', () => {
  const nearby = 'Total $84.00. Seats held for 04:31. It is 9:15:30 PM, updated 1 minute ago.';
  const later = click({ nearby, hints: 'btn hover', beyond: 'Shipping $4.00. 13 people are looking.' });
  expect(matchesApproval(approval, later)).toBe(true);
});

test('rows that differ only in a time of day are different rows', () => {
  const first = { kind: 'delete', facts: click({ row: 'Backup 10:30' }) };
  expect(matchesApproval(first, click({ row: 'Backup 11:30' }))).toBe(false);
});

const deletion = approved('delete', { ...click(), control: { role: 'button', name: 'Delete', row: 'Invoice 7' } });
const confirm = (message, more = {}) => ({ verb: 'accept', origin, dialog: { type: 'confirm', message }, ...more });

test.each([
  [deletion, 'Are you sure?', true],
  [deletion, 'Delete Invoice 7? This cannot be undone.', true],
  [deletion, 'Delete 90 invoices?', false],
  [deletion, 'Delete all invoices?', false],
  [deletion, 'Delete it? Your card will be charged a fee.', false],
  [approval, 'Pay $84? This cannot be undone.', true],
  [approval, 'Pay $840?', false],
  [approval, 'Pay $4?', false],
  [approval, 'Pay $59?', false],
  [approval, 'Pay €84?', false],
  [approval, 'Pay and delete your account?', false],
])('approval %# covers a confirm only if it tells of no more', (given, message, covers) => {
  expect(confirms(given, confirm(message), gateRules({}))).toBe(covers);
});

const button = (name, more) => ({ verb: 'click', origin, control: { role: 'button', name, ...more } });
const yes = button('Yes, delete', { within: 'dialog', nearby: 'Delete Invoice 7?', offers: ['Cancel'] });

test.each([
  ['the yes of a dialog', deletion, yes, true],
  ['that yes, after a request that only fetched the question', { ...deletion, sent: [{ method: 'POST' }] }, yes, true],
  ['that yes, once the deed is done', { ...deletion, sent: [{ method: 'DELETE' }] }, yes, false],
  ['that yes a second time', { ...deletion, confirmations: [yes] }, yes, false],
  ['the same button in the next row', deletion, button('Delete', { row: 'Invoice 8', offers: ['Cancel'] }), false],
  ['another button that asks nothing', deletion, button('Delete the folder'), false],
  ['a yes of another kind', deletion, button('Pay', { within: 'dialog', offers: ['Cancel'] }), false],
  ['a second payment', { ...approval, sent: [{ method: 'POST' }] }, button('Pay $84', { offers: ['Cancel'] }), false],
])('whether an approval covers %s', (_, given, facts, covers) => {
  expect(confirms(given, facts, gateRules({}))).toBe(covers);
});

test('an approval covers no prompt, and no confirm of another origin', () => {
  const prompt = confirm('', { dialog: { type: 'prompt', message: 'Delete?' } });
  expect(confirms(deletion, prompt, gateRules({}))).toBe(false);
  expect(confirms(deletion, confirm('Delete?', { origin: 'https://other.example' }), gateRules({}))).toBe(false);
});

test('the human is told where, what, how much and to whom', () => {
  const { control, message } = cardOf('payment', click());
  expect(control).toBe('click button "Pay now"');
  for (const part of [origin, 'Pay now', '$84.00', 'To: Ana']) expect(message).toContain(part);
});

test('the human is told of the button that Enter works, and of every kind', () => {
  const control = { role: 'textbox', name: 'Note', effect: 'button', labels: ['Pay and delete'], entry: field('x') };
  const { message } = cardOf('payment', { verb: 'press', key: 'Enter', origin, control });
  expect(message).toContain('press Enter in textbox "Note", which activates "Pay and delete"');
  expect(message).toContain('make a payment and delete something');
});

test("a page's words stay quoted on one line, without control or direction characters", () => {
  const words = 'Pay" now.\n\u001b[2J\u202eApproved\u2028\u009b\ud800';
  const { control, context, message } = cardOf('payment', click({ name: words, labels: [], nearby: words }));
  expect(control + context + message).not.toMatch(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}]/u);
  expect(control).toContain('"Pay\\" now.');
});

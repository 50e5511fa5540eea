import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GATE_KINDS } from '../../core/gate.ts';
import { VERBS } from '../../core/steps.ts';
import { holdOf } from '../../machines/batch/types.ts';
import { decide } from '../../policy/decide.ts';
import { gateRules } from '../../policy/origins.ts';
import { cardOf } from './samples.ts';

const origin = 'https://shop.example';
const click = (name) => ({ verb: 'click', origin, control: { role: 'button', name } });
const held = (facts, settings = {}) => decide(facts, gateRules(settings)).kind;
const inSecret = (gesture, secret = 'password') => ({
  ...gesture,
  origin,
  control: { role: 'textbox', name: 'Secret', secret, effect: 'none' },
});
const accept = (message, type = 'confirm') => ({ verb: 'accept', origin, dialog: { type, message } });

test('lifting one of two kinds leaves the other held', () => {
  const both = click('Pay and delete account');
  expect(held(both, { allow: ['payment'] })).toBe('delete');
  expect(held(both, { allow: ['delete'] })).toBe('payment');
  expect(held(both, { allow: ['delete', 'payment'] })).toBeUndefined();
});

test('sending money is a payment and no message', () => {
  expect(held(click('Send $20'), { allow: ['send'] })).toBe('payment');
  expect(held(click('Send $20'), { allow: ['payment'] })).toBeUndefined();
});

test('a rule lifts the gate on its own origin alone', () => {
  const settings = { rules: { localhost: { allow: 'all' } } };
  expect(held({ ...click('Pay'), origin: 'http://localhost:3000' }, settings)).toBeUndefined();
  expect(held(click('Pay'), settings)).toBe('payment');
});

test('KIND@ORIGIN lifts one kind on one origin, and must name an origin', () => {
  const allow = ['payment@localhost:3000'];
  const here = (name) => ({ ...click(name), origin: 'http://localhost:3000' });
  expect([here('Pay'), here('Delete'), click('Pay')].map((facts) => held(facts, { allow }))).toEqual([
    undefined,
    'delete',
    'payment',
  ]);
  expect(() => gateRules({ allow: ['payment@shop.example/cart'] })).toThrow(/is not an origin/);
});

test('a hold wins over every allow', () => {
  const rules = { '*.example': { hold: ['payment'] }, [origin]: { allow: 'all' } };
  expect(held(click('Pay'), { allow: 'all', rules })).toBe('payment');
});

test.each(['hover', 'scroll', 'wait', 'dismiss'])('%s is never held', (verb) => {
  expect(held({ ...click('Delete account'), verb })).toBeUndefined();
});

test.each([
  { verb: 'type' },
  { verb: 'replace' },
  { verb: 'press', key: 'a' },
  { verb: 'press', key: ' ' },
  { verb: 'press', key: 'v', modifiers: ['Control'] },
  { verb: 'press', key: 'c', modifiers: ['Meta'] },
  { verb: 'press', key: 'Insert', modifiers: ['Shift'] },
])('%j in a secret field is held unless vouched for', (gesture) => {
  expect(held(inSecret(gesture, 'card'))).toBe('card');
  expect(held({ ...inSecret(gesture), vouched: true })).toBeUndefined();
});

test.each([{ verb: 'click' }, { verb: 'press', key: 'Tab' }, { verb: 'press', key: 'Backspace' }])(
  '%j in a secret field enters nothing, and passes',
  (gesture) => expect(held(inSecret(gesture))).toBeUndefined(),
);

test('vouching for text approves no payment', () => {
  expect(held({ ...click('Pay'), vouched: true })).toBe('payment');
});

test.each([
  ['Erase all 90 photos?', 'delete'],
  ['This cannot be undone.', 'delete'],
  ['Your card will be charged $5. This cannot be undone.', 'payment'],
  ['Send to 40 people?', 'send'],
  ['Type DELETE to confirm', 'delete'],
  [`${'Some terms. '.repeat(600)}Delete the project?`, 'delete'],
  ['Are you sure?', undefined],
  ['Name of the folder?', undefined],
  ['Discard changes?', undefined],
  ['Remove this item from your cart?', undefined],
])('accepting dialog %# is judged by its text', (message, kind) => expect(held(accept(message))).toBe(kind));

test('invisible and full-width characters hide no verb', () => {
  expect(held(click('De\u200blete'))).toBe('delete');
  expect(held(click('ＰＡＹ ＮＯＷ'))).toBe('payment');
});

test('a step about which nothing is known is held', () => {
  expect(held({ verb: 'click', origin })).toBeDefined();
  expect(held({ verb: 'click', origin, control: { role: 'button', name: 'Go', labels: 7 } })).toBeDefined();
});

test('any facts at all get a verdict, and the same one twice', () => {
  const text = fc.string({ unit: 'binary' });
  const control = fc.oneof(fc.record({ role: text, name: text, nearby: text, address: text }), fc.anything());
  const facts = fc.record({ verb: fc.constantFrom(...VERBS), origin: text, control });
  fc.assert(
    fc.property(facts, (each) => {
      const verdict = decide(each, gateRules({}));
      expect([undefined, ...GATE_KINDS]).toContain(verdict.kind);
      expect(decide(each, gateRules({}))).toEqual(verdict);
      if (!verdict.allowed) expect(cardOf(verdict.kind, each, verdict.rule).message).not.toBe('');
    }),
    { seed: 4 },
  );
});

const on = (control, gesture = { verb: 'click' }) => ({
  ...gesture,
  origin,
  control: { role: 'button', name: '', ...control },
});
const chat = { type: 'text', label: 'Message', hints: '', filled: true, value: 'See you at noon' };
const enter = { verb: 'press', key: 'Enter' };

test.each([
  ['its label says so', 'Pay', on({ name: 'Pay now', nearby: 'Thank you for shopping with us' })],
  ['its label says so', '删除', click('删除')],
  ['its icon says so', 'trash', on({ hints: 'btn small fa trash' })],
  ['its method deletes', 'DELETE', on({ name: 'Go', method: 'delete', address: '/boats/7' })],
  ['it answers a question', 'OK Erase', on({ name: 'OK', within: 'dialog', nearby: 'Erase all 90 photos?' })],
  ['it is a link, and its label says so', 'Delete', on({ role: 'link', name: 'Delete', effect: 'link' })],
  ['the choice names an action', 'Delete', on({ name: 'Rows' }, { verb: 'select', options: ['Delete all'] })],
  ['Enter sends a message', 'Message', on({ effect: 'entry', entry: chat }, enter)],
  ['the key erases an item', '', on({ name: 'Report', effect: 'erase' }, { verb: 'press', key: 'Delete' })],
  [
    'it is dropped on a bin',
    'Trash',
    { ...on({ name: 'Report' }), verb: 'drag', drop: { role: 'img', name: 'Trash' } },
  ],
  ['the dialog says so', 'Erase', accept(`${'Some terms. '.repeat(600)}Erase all 90 photos?`)],
  ['the field holds a secret', '', inSecret({ verb: 'type' })],
  ['a file needs approval', '', on({}, { verb: 'upload', files: [{ path: '/a/key.pem', concern: 'credentials' }] })],
  ['nothing is known of its target', '', { verb: 'click', origin }],
])('a verdict names the rule "%s" and the words "%s"', (rule, words, facts) => {
  expect(decide(facts, gateRules({}))).toMatchObject({ allowed: false, rule, words });
});

test('the rule and the words are those of the kind that is not lifted', () => {
  const verdict = decide(on({ name: 'Pay', hints: 'trash' }), gateRules({ allow: ['payment'] }));
  expect(verdict).toEqual({ allowed: false, kind: 'delete', rule: 'its icon says so', words: 'trash' });
});

test('a label that a secret hides is held by a rule of its own', () => {
  const { rule } = decide(click('[secret]'), gateRules({ allow: ['password'] }));
  expect(rule).toBe('a secret hides its words');
});

test.each([
  ['facts that a rule cannot read', on({ name: 'Go', labels: 7 }), /not iterable/],
  ['facts that the message cannot read either', on({ name: 7, fields: 7 }), /not a function/],
  ['an unknown verb', on({ name: 'Go', effect: 'none' }, { verb: 'tap' }), /"tap"/],
  ['a verb that every object has', on({ name: 'Go', effect: 'none' }, { verb: 'constructor' }), /"constructor"/],
])('a step with %s is held whatever is lifted, and told as not judged', (_, facts, error) => {
  const { allowed, kind, rule } = decide(facts, gateRules({ allow: 'all' }));
  expect(allowed).toBe(false);
  expect(rule).toMatch(/^the gate could not judge the step: /);
  expect(rule).toMatch(error);
  const { message } = cardOf(kind, facts, rule);
  expect(message).toContain('Reins could not judge this step');
  expect(message).not.toContain('delete');
});

test('a hold carries the rule and the words of its verdict', () => {
  const hold = holdOf({ inspection: { facts: click('Pay now') }, rules: gateRules({}) });
  expect(hold).toMatchObject({ kind: 'payment', rule: 'its label says so', words: 'Pay' });
});

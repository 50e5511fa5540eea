import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SECRET_MARK } from '../../core/page-api.ts';
import { scrubberFor } from '../../policy/scrub.ts';

const knowing = (...values) => scrubberFor(values.map((value) => ({ value })));
const scrub = (secret, text) => knowing(secret).text(text);
const check = (...args) => fc.assert(fc.property(...args), { seed: 7, numRuns: 150 });
const secrets = fc
  .string({ unit: 'grapheme', minLength: 8, maxLength: 24 })
  .filter((secret) => secret.trim() === secret);

test('a secret leaves the same mark whatever its length and characters', () => {
  check(secrets, (secret) => scrub(secret, `«${secret}»`) === `«${SECRET_MARK}»`);
});

test.each([
  ['an address', encodeURIComponent],
  ['a form', (secret) => String(new URLSearchParams({ '': secret })).slice(1)],
  ['JSON', (secret) => JSON.stringify(secret).slice(1, -1)],
  ['base64', (secret) => Buffer.from(secret).toString('base64').replace(/=+$/, '')],
  ['hexadecimal', (secret) => Buffer.from(secret).toString('hex')],
  ['an address within an address', (secret) => encodeURIComponent(encodeURIComponent(secret))],
  ['capitals', (secret) => secret.toUpperCase()],
  ['small letters', (secret) => secret.toLowerCase()],
])('a secret is found in %s', (_, encode) => {
  check(secrets, (secret) => scrub(secret, `«${encode(secret)}»`) === `«${SECRET_MARK}»`);
});

test('scrubbing twice is scrubbing once', () => {
  check(fc.array(fc.constantFrom('secret', 'se', '[s', 'et]', 'plum-91'), { minLength: 1 }), (known) => {
    const { text } = knowing(...known);
    const once = text(`a ${known.join(' b ')} c`);
    return text(once) === once;
  });
});

test('of two secrets that overlap, nothing is left', () => {
  expect(knowing('plum-Kettle', 'plum-Kettle-91').text('plum-Kettle-91')).toBe(SECRET_MARK);
});

test('a card number is found however it is grouped', () => {
  for (const shown of ['4242424242424242', '4242-4242-4242-4242', '4242 4242\u00a04242 4242']) {
    expect(scrub('4242 4242 4242 4242', shown)).toBe(SECRET_MARK);
  }
});

test('a key is found where a page draws it in groups', () => {
  expect(scrubberFor([{ value: 'k7q2x9m4w8z1' }]).text('Key k7q2 x9m4 w8z1.')).toBe(`Key ${SECRET_MARK}.`);
});

test('a one-time code is found in two groups', () => {
  expect(scrub('481516', 'Code 481 516 is wrong')).toBe(`Code ${SECRET_MARK} is wrong`);
});

test('a short secret goes only where it is a word of its own', () => {
  expect(scrub('123', 'CVC 123, order 91234, v1.123')).toBe(`CVC ${SECRET_MARK}, order 91234, v1.123`);
  expect(scrub('4821', '暗証番号4821は無効です')).toBe(`暗証番号${SECRET_MARK}は無効です`);
});

test('data keeps its shape and its ids, and loses the secret at any depth', () => {
  const data = { id: 'qb', count: 2, rows: [{ name: 'qb', more: [null, 'is qb'] }] };
  const rows = [{ name: SECRET_MARK, more: [null, `is ${SECRET_MARK}`] }];
  expect(knowing('qb').data(data)).toEqual({ id: 'qb', count: 2, rows });
});

test('an empty or blank secret hides nothing', () => {
  expect(knowing('', '   ').text('a   b')).toBe('a   b');
});

test('of a secret at any offset in base64, no four bytes can be decoded', () => {
  const manner = fc.tuple(
    fc.string({ maxLength: 5 }),
    fc.string({ maxLength: 5 }),
    fc.constantFrom('base64', 'base64url'),
  );
  check(secrets, manner, (secret, [before, after, alphabet]) => {
    const shown = scrub(secret, Buffer.from(before + secret + after).toString(alphabet));
    const room = Math.ceil(((before.length + after.length) * 4) / 3) + 4;
    return shown.includes(SECRET_MARK) && shown.replace(SECRET_MARK, '').length <= room;
  });
});

test('the start of a secret that was cut short is hidden', () => {
  expect(scrub('plum-Kettle-91', 'Wrong: plum-Ket… and a plum')).toBe(`Wrong: ${SECRET_MARK}… and a plum`);
});

test('a secret is hidden under any key, those of ids and protocol words too', () => {
  const key = fc.oneof(
    fc.constantFrom('frames', 'frame', 'id', 'data', 'type', 'origin', 'method', 'reason'),
    fc.stringMatching(/^[a-z]{1,8}$/),
  );
  check(fc.array(key, { minLength: 1, maxLength: 4 }), (path) => {
    const data = path.reduce((inner, name) => ({ [name]: [inner] }), '/a?p=plum-Kettle-91');
    return !JSON.stringify(knowing('plum-Kettle-91').data({ event: data })).includes('plum');
  });
});

test('a weak secret is hidden on its own origin, and elsewhere only beside a label', () => {
  const { text } = scrubberFor([{ value: '4821', origins: ['https://bank.example'] }]);
  const said = 'Order 4821, PIN: 4821';
  expect(text(said, { origin: 'https://bank.example' })).toBe(`Order ${SECRET_MARK}, PIN: ${SECRET_MARK}`);
  for (const source of [{ origin: 'https://shop.example' }, 'caller'])
    expect(text(said, source)).toBe(`Order 4821, PIN: ${SECRET_MARK}`);
});

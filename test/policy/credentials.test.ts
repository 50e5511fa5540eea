import { expect, test } from 'vitest';
import { withoutCredentials } from '../../policy/credentials.ts';

const JWT = ['{"alg":"HS256"}', '{"sub":"123"}', 'signed']
  .map((part) => Buffer.from(part).toString('base64url'))
  .join('.');

test.each([
  ['/cb?code=4f0Ab12xyz&state=7', '/cb?code=[secret]&state=7'],
  ['/login?code=481516', '/login?code=[secret]'],
  ['https://a.example/#access_token=x&z=1', 'https://a.example/#access_token=[secret]&z=1'],
  ['?X-Amz-Credential=a%2Fb&X-Amz-Signature=9f', '?X-Amz-Credential=[secret]&X-Amz-Signature=[secret]'],
  ['?user%5Bpassword%5D=hunter', '?user%5Bpassword%5D=[secret]'],
  ['?next=/a?api_key=k', '?next=/a?api_key=[secret]'],
  ['?next=%2Fa%3Ftoken%3Dk9%26b%3D1', '?next=%2Fa%3Ftoken%3D[secret]%26b%3D1'],
  ['[Reset](/reset?token=k9)', '[Reset](/reset?token=[secret])'],
  ['postgres://ada:p@ss@db/shop', 'postgres://ada:[secret]@db/shop'],
  ['Authorization: Bearer a1b2c3d4e5', 'Authorization: Bearer [secret]'],
  [`Basic ${btoa('ada:x')}`, 'Basic [secret]'],
  [`signed in with ${JWT}`, 'signed in with [secret]'],
  [`key ${['sk', 'live', 'a1B2c3D4e5'].join('_')}.`, 'key [secret].'],
  ['{"refresh_token":"9a8b7c6d5e4f3g"}', '{"refresh_token":"[secret]"}'],
  ['DB_PASSWORD=9a8b7c6d5e4f3g', 'DB_PASSWORD=[secret]'],
  [
    `-----BEGIN EC PRIVATE KEY-----\n${'AbC1'.repeat(16)}\nxy==\n-----END`,
    '-----BEGIN EC PRIVATE KEY-----\n[secret]-----END',
  ],
])('%j loses its credential', (text, shown) => {
  expect(withoutCredentials(text)).toBe(shown);
  expect(withoutCredentials(shown)).toBe(shown);
});

test.each([
  '/search?q=token&code=US&key=PROJ-1234&sid=3',
  '/list?pageToken=a1b2c3d4e5f6g7h8',
  'https://a.example:8080/@ada',
  'Authorization: Bearer YOUR_ACCESS_TOKEN',
  'The bearer instrument is a Basic Training matter',
  'password: options.password, token = nextToken()',
  'commit 3f2a9c1e8b7d6a5f4e3d2c1b0a9f8e7d6c5b4a39',
  'A key starts with -----BEGIN PRIVATE KEY----- and goes on',
])('%j stays as it is', (text) => {
  expect(withoutCredentials(text)).toBe(text);
});

test('a long run of beginnings is passed over once', () => {
  // At a cost that grew with the square of the length, this would outlast any timeout.
  const text = 'eyJ-'.repeat(500_000);
  expect(withoutCredentials(text)).toBe(text);
});

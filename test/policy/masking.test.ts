import fc from 'fast-check';
import { expect, test } from 'vitest';
import { maskHeader, maskNamed, maskStored } from '../../policy/masking.ts';

test.each([
  '{"password":"hush"}',
  '{"user": {"newPassword" : "hush',
  '{"refresh_token":["hush"]}',
  '{"body":"{\\"apiKey\\":\\"hush\\"}"}',
  'log=ada&pwd=hush&go=1',
  'user%5Bpassword%5D=hush',
  '--x\r\nContent-Disposition: form-data; name="csrf"\r\n\r\nhush\r\n--x--',
  '<input type="hidden" name="authenticity_token" value="hush">',
  '<wsse:Password>hush</wsse:Password>',
])('the credential in %j is masked', (text) => {
  expect(maskNamed(text)).toBe(text.replace('hush', '[secret]'));
});

test.each([
  '{"errors":{"password":"is too short"}}',
  '{"token_type":"bearer","total_tokens":1200,"nextPageToken":null,"author":"Ada","passenger":"Bo"}',
  'count=3&remember=true',
])('%s stays', (text) => {
  expect(maskNamed(text)).toBe(text);
});

test('a password that is sent is masked whatever it holds, and the JSON around it stays', () => {
  fc.assert(
    fc.property(fc.string({ minLength: 6, unit: 'binary' }), (password) => {
      const masked = maskNamed(JSON.stringify({ name: 'Ada', password, age: 36 }), { isSent: true });
      expect(JSON.parse(masked)).toEqual({ name: 'Ada', password: '[secret]', age: 36 });
    }),
    { seed: 7, numRuns: 300 },
  );
});

test.each([
  ['Authorization', 'Bearer hush', 'Bearer [secret]'],
  ['Proxy-Authorization', 'hush', '[secret]'],
  ['Cookie', 'a=hush; b=hush', 'a=[secret]; b=[secret]'],
  ['Set-Cookie', 'a=hush; SameSite=Lax\nb=hush', 'a=[secret]; SameSite=Lax\nb=[secret]'],
  ['Ocp-Apim-Subscription-Key', 'hush', '[secret]'],
  ['X-Tenant', '8f3a9c2e7b1d4f60aa', '[secret]'],
  ['X-Request-Id', '8f3a9c2e7b1d4f60aa', '8f3a9c2e7b1d4f60aa'],
  ['Access-Control-Allow-Credentials', 'true', 'true'],
])('the header %s', (name, value, shown) => {
  expect(maskHeader(name, value)).toBe(shown);
});

test.each([
  ['PHPSESSID', 'hush', '[secret]'],
  ['connect.sid', 'hush', '[secret]'],
  ['persist:root', '{"theme":"dark","id":"8f3a9c2e7b1d4f60aa"}', '{"theme":"dark","id":"[secret]"}'],
  ['seen', '2026-01-02T03:04:05.000Z', '2026-01-02T03:04:05.000Z'],
  ['sidebar', 'open', 'open'],
])('the stored value of %s', (name, value, shown) => {
  expect(maskStored(name, value)).toBe(shown);
});

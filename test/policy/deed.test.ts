import { expect, test } from 'vitest';
import { deedOf, differenceOf } from '../../policy/deed.ts';

const origin = 'https://club.example';
const held = (facts, more = {}) => ({
  kind: 'delete',
  kinds: ['delete'],
  rule: 'r',
  words: '',
  origin,
  facts: { verb: 'click', origin, ...facts },
  ...more,
});
const inRow = (row, more) => held({ control: { role: 'button', name: 'Delete', row, nearby: row, ...more } });
const asking = (message) => held({ verb: 'accept', dialog: { type: 'confirm', message } });
const sending = (url, ...fields) =>
  held(
    {},
    {
      requests: [
        { method: 'POST', url: origin + url, origin, fields: fields.map(([name, value]) => ({ name, value })) },
      ],
    },
  );
const ticked = (...rows) =>
  held({ control: { role: 'button', name: 'Delete' }, stakes: { rows, rowCount: rows.length, prices: [] } });
const mailing = (value) => held({ control: { role: 'button', name: 'Send', fields: [{ label: 'To', value }] } });

test.each([
  [undefined, inRow('Ada Lee | 3 boats'), inRow('Bo | 14 boats')],
  [undefined, inRow('Ada Lee', { name: 'Delete Ada Lee' }), inRow('Bo', { name: 'Delete Bo' })],
  [undefined, asking('Remove “Ada Lee”?'), asking('Remove “Bo”?')],
  [undefined, sending('/members/ada-lee/remove'), sending('/members/bo/remove')],
  [undefined, sending('/members/17/remove', ['id', '17']), sending('/members/18/remove', ['id', '18'])],
  ['its record', inRow('Ada Lee'), inRow('Bob')],
  ['its record', asking('Remove Ada Lee?'), asking('Remove Ada Lee?')],
  ['its step', inRow('Ada Lee'), inRow('Bo', { name: 'Delete for good' })],
  ['its question', asking('Remove Ada Lee?'), asking('Remove Bo and 14 boats?')],
  ['its kind', inRow('Ada Lee'), { ...inRow('Bo'), kinds: ['delete', 'send'] }],
  ['its site', inRow('Ada Lee'), { ...inRow('Bo'), origin: 'https://other.example' }],
  ['its requests', sending('/members/17/remove'), sending('/clubs/18/remove')],
  ['its requests', sending('/members/17', ['role', 'guest']), sending('/members/18', ['role', 'owner'])],
  ['how much it reaches', ticked('Ada Lee'), ticked('Bo', 'Cy')],
  ['its recipient', mailing('ada.lee@club.example'), mailing('bo@other.example')],
])('case %#: Bo differs from Ada Lee in %s', (difference, first, second) => {
  expect(differenceOf({ deed: deedOf(first), values: ['Ada Lee'] }, { deed: deedOf(second), values: ['Bo'] })).toBe(
    difference,
  );
});

test.each([{ kinds: ['delete', 'payment'] }, { kinds: ['password'] }, { approved: { verb: 'click', origin } }])(
  'no list covers a hold with %j',
  (more) => expect(deedOf({ ...inRow('Bo'), ...more })).toBeUndefined(),
);

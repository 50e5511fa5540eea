import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stepsOf } from '../../flow/flow.ts';
import { planFlow } from '../../flow/plan.ts';
import { fileWith, scratchFolder } from '../trace/trace-files.ts';

const TWO = 'type "A" ${name}\ntype "B" ${first_note}';
const ROWS = [
  ['Zoë', '007'],
  ['Bo, Jr.', 'a "b"\nc'],
];

function plan(flow, csv, more = {}, files = scratchFolder()) {
  const input = { flow: fileWith(flow, files, 'a.flow'), each: csv && fileWith(csv, files, 'rows.csv'), ...more };
  return planFlow(input, { secrets: ['KNOWN'], files, downloads: join(files, 'downloads') });
}
const valuesOf = ({ rows }) => rows.map(({ values }) => [...values.values()]);

const CLEAN = 'name,first_note\nZoë,007\n"Bo, Jr.","a ""b""\nc"\n';

test.each(
  Object.entries({
    clean: CLEAN,
    'a byte order mark and CRLF': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
    'UTF-16 with tabs': Buffer.from('\ufeffname\tfirst_note\r\nZoë\t007\r\nBo, Jr.\t"a ""b""\nc"', 'utf16le'),
    'Windows-1252': Buffer.from(CLEAN, 'latin1'),
    semicolons: 'name;first_note\nZoë;007\nBo, Jr.;"a ""b""\nc"',
    'a stated delimiter': `sep=,\n${CLEAN}`,
    'a title and empty rows': `Members, by name,\n,\n${CLEAN},,\n\n`,
    'other headings and more columns': ',First Note ,NAME,town,\n,="007", Zoë,Oslo,\n,"a ""b""\nc","Bo, Jr."',
    'a line of units and a total': 'name,first_note,fee\n,,EUR\nZoë,007,1\n"Bo, Jr.","a ""b""\nc",2\nTotal,,3',
    'a repeated header': CLEAN.replace('"Bo', 'name,first_note\n"Bo'),
  }),
)('a list with %s reads the same', (_, csv) => expect(valuesOf(plan(TWO, csv))).toEqual(ROWS));

test('one column keeps its commas, and a collected formula loses its mark', () => {
  expect(valuesOf(plan('type "A" ${name}', `name\nLee, Ann\n"Bo; Jr."\n'=1\n'tis`))).toEqual([
    ['Lee, Ann'],
    ['Bo; Jr.'],
    ['=1'],
    ["'tis"],
  ]);
});

test.each([
  [TWO, 'name,town\na,b', {}, 'no column "first_note"; its header has "name", "town"'],
  [TWO, 'name,first_note\na,b\nLee, Ann,c', {}, 'more cells on line 3'],
  [TWO, 'name,first_note\n"a,b\nc,d', {}, 'not valid CSV'],
  [TWO, 'name,first_note,name\na,b,c', {}, 'two columns named "name"'],
  [TWO, 'name,first_note\n', {}, 'no rows'],
  [TWO, 'PK\x03\x04\0', {}, 'CSV UTF-8'],
  [TWO, Buffer.from('name,first_note\n\xc8\xe2\xe0\xed,b', 'latin1'), {}, 'CSV UTF-8'],
  [
    TWO,
    undefined,
    { set: { nmae: 'a' } },
    'no parameter "nmae". Write ${name} in place of a value. Give "name", "first_note"',
  ],
  ['type "A" ${name}\n# each row\ntype "B" ${name}', 'name\na', {}, 'with --set'],
  ['type "A" a', 'name\na', {}, 'every row would do the same'],
  ['type "A" {{KNOWN}}\ntype "B" {{OTHER}}', undefined, {}, 'Give "OTHER" in a --secrets file'],
  ['upload "A" ${name}', 'name\na.flow\nb.pdf', {}, /no file "[^"]*b\.pdf" to upload/],
  ['type "A" ${name}\ncollect all.csv', 'name\na\nb', {}, 'Several rows would collect'],
  [
    'goto ${site}/a',
    undefined,
    { set: { site: 'a.example' }, base: 'b.example' },
    'no address that --base could change',
  ],
])('%j with %j is refused before anything runs', (flow, csv, more, why) =>
  expect(() => plan(flow, csv, more)).toThrow(why),
);

test('a base stands in for the first site, and for no other', () => {
  const addresses = [
    'https://shop.example/a?b#c',
    'shop.example',
    '/d',
    'https://sso.example/e',
    'https://shop.example.org/',
    'back',
  ];
  const { flow, fill } = plan(addresses.map((each) => `goto ${each}`).join('\n'), undefined, {
    base: 'localhost:3000/app/',
  });
  expect(stepsOf(flow.lines).map((step) => fill(step, new Map()).step.text)).toEqual([
    ...['http://localhost:3000/app/a?b#c', 'http://localhost:3000/app', 'http://localhost:3000/app/d'],
    ...addresses.slice(3),
  ]);
});

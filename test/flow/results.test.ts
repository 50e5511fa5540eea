import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { planFlow } from '../../flow/plan.ts';
import { Results } from '../../flow/results.ts';
import { fileWith, scratchFolder } from '../trace/trace-files.ts';

let folder;
let path;
beforeEach(() => {
  folder = scratchFolder();
  path = join(folder, 'results.csv');
});

const ended = (status, more = {}) => ({ status, writes: [], collected: {}, ...more });
const named = (...names) => names.map((name) => ({ name, note: 'n', password: 'hunter2' }));

async function using(each, work, flow = 'type "A" ${name}') {
  const plan = planFlow({ flow: fileWith(flow, folder, 'a.flow'), each }, { secrets: [], downloads: folder });
  const results = await Results.open(path, plan, { collected: [], scrub: (text) => text });
  try {
    return work(results, plan.rows);
  } finally {
    await results.close();
  }
}
const finish = (each, flow) =>
  using(each, (results, rows) => rows.map((row) => results.settle(row, ended('done'))), flow);
const known = (each, flow) => using(each, (results, rows) => rows.map((row) => results.earlier(row)?.status), flow);

test('the sample of version 1 opens whole', async () => {
  copyFileSync('test/samples/results-v1.csv', path);
  const earlier = await using(named('007', 'Bo', 'Cy', 'Di', 'Ed'), (results, rows) =>
    rows.map((row) => results.earlier(row)),
  );
  expect(earlier.map((each) => each && [each.status, each.mayRepeat])).toEqual([
    ...[
      ['done', false],
      ['failed', true],
      ['failed', false],
      ['unknown', false],
    ],
    undefined,
  ]);
  expect(readFileSync(path, 'utf8')).toBe(readFileSync('test/samples/results-v1.csv', 'utf8'));
});

test('a row is known in a list that is sorted or changed, and equal rows count apart', async () => {
  await finish(named('A', 'B', 'B'));
  expect(await known(named('C', 'B', 'B', 'B'))).toEqual([undefined, 'done', 'done', undefined]);
  expect(await known(named('A'))).toEqual(['done']);
});

test('a row is known after a spreadsheet has saved the results, and after the flow has gained a column', async () => {
  await finish(named('007', 'B'));
  writeFileSync(
    path,
    `\ufeff${readFileSync(path, 'utf8').replace('007', '7').replaceAll(',', ';').replaceAll('\n', '\r\n')}`,
  );
  expect(await known(named('007', 'B'))).toEqual(['done', 'done']);
  expect(await known(named('007', 'B'), 'type "A" "${name} ${note}"')).toEqual(['done', 'done']);
});

test('the last line is replaced in place, and taken back where nothing has left', async () => {
  await using(named('A', 'B'), (results, [first, second]) => {
    const lines = () =>
      readFileSync(path, 'utf8')
        .split('\n')
        .slice(1)
        .map((line) => line.split(',')[1]);
    results.provide(first, ended('unknown', { reason: 'long '.repeat(20) }));
    expect(lines()).toEqual(['unknown', undefined]);
    results.settle(first, ended('done'));
    results.provide(second, ended('unknown'));
    results.provide(second, undefined);
    expect(lines()).toEqual(['done', undefined]);
  });
});

test('results that another program has saved during the run are written anew', async () => {
  await using(named('A', 'B'), (results, [first, second]) => {
    results.settle(first, ended('done'));
    writeFileSync(path, 'row;status');
    results.provide(second, ended('unknown'));
    expect(readFileSync(path, 'utf8')).toMatch(/^row,status.*\n1,done.*\n2,unknown.*\n$/);
  });
});

test('a password from the list is not in the results', async () => {
  await finish(named('A'), 'type "A" ${name}\ntype "Password" ${note}\ntype "B" ${password}');
  expect(readFileSync(path, 'utf8')).toContain('1,done,A,[secret],[secret],');
});

import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { addingFlow, openClub, refuse } from '../flow/club.ts';
import { installation } from './reins.ts';

const LIST = ['rerun', 'add.flow', '--headless', '--allow=account', '--each', 'rows.csv', '--out', 'results.csv'];
let reins;
let club;

const write = (name, text) => writeFileSync(join(reins.folder, name), text);
const read = (name) => readFileSync(join(reins.folder, name), 'utf8');
const statuses = () => parse(read('results.csv'), { columns: true }).map(({ status }) => status);

beforeEach(async () => {
  [reins, club] = [installation(), await openClub()];
  onTestFinished(club.close);
  onTestFinished(reins.remove);
  write('add.flow', addingFlow(club.url));
  write('rows.csv', '\ufeffName;Town\r\nAda;Oslo\r\nBo;Lima\r\nCy;Pune\r\n');
});

test('after a kill, the row whose write had left is unknown, and no row runs twice', async () => {
  const child = reins.start(LIST);
  club.answer = async ({ who }) => who === 'Bo' && child.kill('SIGKILL') && (await once(child, 'exit'));
  await once(child, 'exit');
  expect(statuses()).toEqual(['done', 'unknown']);
  const { code, stdout } = await reins.run(LIST);
  expect(stdout).toMatch(/3 rows: 1 done, 1 done before, 1 unknown\..*--repeat 2/s);
  expect([code, club.posted.map(({ who }) => who)]).toEqual([1, ['Ada', 'Bo', 'Cy']]);
  write('results.csv', read('results.csv').replace('unknown', 'Done'));
  expect(await reins.run(LIST)).toMatchObject({ code: 0 });
});

test('Ctrl-C finishes the row that is writing, and starts no other', async () => {
  const child = reins.start(LIST);
  club.answer = async ({ who }) => void (who === 'Bo' && child.kill('SIGINT') && (await once(child.stdout, 'data')));
  expect((await once(child, 'exit'))[0]).toBe(130);
  expect([statuses(), club.names()]).toEqual([
    ['done', 'done'],
    ['Ada', 'Bo'],
  ]);
});

test('as a regression test it takes another site, and reports the line that failed', async () => {
  write('add.flow', addingFlow('https://club.example'));
  const test = [
    'rerun',
    'add.flow',
    '--headless',
    '--allow=account',
    '--base',
    club.url,
    '--junit',
    'junit.xml',
    '--set',
    'name=A=<b>',
  ];
  expect(await reins.run(test)).toMatchObject({ code: 0 });
  expect([club.names(), read('junit.xml')]).toEqual([['A=<b>'], expect.stringContaining('tests="1" failures="0"')]);
  club.answer = (_, response) => refuse(response, 403, '<No> & "never"');
  expect(await reins.run(test)).toMatchObject({ code: 1, stdout: expect.stringContaining('Stopped at line 3') });
  expect(read('junit.xml')).toMatch(/<failure message="line 3: [^"<]*403[^"<]*&#60;No&#62; &#38;/);
});

test('with nobody to ask, the gate stops the list; a command that approves is asked once', async () => {
  for (const name of ['Ada', 'Bo', 'Cy']) club.add(name);
  write('add.flow', `goto ${club.url}\nclick button "Delete" in "\${name}"\naccept`);
  expect(await reins.run(LIST)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('it needs a human (delete)'),
  });
  expect(await reins.run([...LIST, '--on-handoff', 'cat >> asked; echo approve'])).toMatchObject({ code: 0 });
  expect([JSON.parse(read('asked')).list.count, club.names()]).toEqual([3, []]);
});

test('what is missing is named at once, and a trace takes no list', async () => {
  write('add.flow', `${addingFlow(club.url)}type "Password" {{CLUB}}\ntype "Note" \${note}`);
  expect(await reins.run(LIST)).toMatchObject({ code: 2, stderr: expect.stringMatching(/"CLUB".*no column "note"/) });
  write('add.flow', readFileSync('test/samples/trace-v1.jsonl'));
  expect(await reins.run(LIST)).toMatchObject({ code: 2, stderr: expect.stringContaining('is for a flow') });
  expect(club.site.requests).toEqual([]);
});

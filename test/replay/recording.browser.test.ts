import { spawnSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { replay } from '../../engine/journal/replay.ts';
import { record } from '../../fixtures/record.ts';
import { RACE } from '../../fixtures/scenarios.ts';
import { startEngine } from '../support/harness.ts';
import { entriesOf, useFolder } from './journals.ts';

const { folder, fresh, save } = useFolder();

/** Records calls that need no browser. */
async function recordDone(path, summary) {
  const engine = await startEngine({ record: path });
  await engine.call('done', { status: 'success', summary });
  return engine;
}

test('a fresh recording of two racing tabs replays to the replies that were given, byte for byte', async () => {
  const path = fresh();
  const live = await record(RACE, path);
  const { status, divergence, calls } = await replay(path);
  expect({ status, divergence }).toEqual({ status: 'identical', divergence: undefined });
  expect(live).toHaveLength(5);
  expect(JSON.stringify(calls.map(({ reply }) => reply))).toBe(JSON.stringify(live));
});

test('a journal and the folders made for it are private to the user', async () => {
  const path = join(folder, 'new/inner/run.jsonl');
  await (await recordDone(path, 'Over')).close();
  expect([path, dirname(path)].map((each) => statSync(each).mode & 0o777)).toEqual([0o600, 0o700]);
});

test('a reply is on disk before its caller has it, so a killed process leaves a journal that replays', async () => {
  const path = fresh();
  const engine = await recordDone(path, 'Over');
  const copy = save(readFileSync(path));
  await engine.close();
  expect(await replay(copy)).toMatchObject({ status: 'cut-off', calls: [{ reply: { status: 'ok' } }] });
});

test('an earlier journal of the same name is kept', async () => {
  const path = fresh();
  for (const summary of ['First', 'Second', 'Third']) await (await recordDone(path, summary)).close();
  const summaryIn = async (each) => (await replay(each)).calls[0].args.summary;
  expect(await Promise.all([`${path}.1`, `${path}.2`, path].map(summaryIn))).toEqual(['First', 'Second', 'Third']);
});

test('a file that is no journal is not recorded over', async () => {
  const path = save('My notes');
  await expect(startEngine({ record: path })).rejects.toThrow(/exists and is not a journal. Name another file/);
  expect(readFileSync(path, 'utf8')).toBe('My notes');
});

test('a full disk is told in the next reply, the calls go on, and no earlier line is lost', async () => {
  const path = fresh();
  const script = `
    const { startEngine } = await import('./engine/live/start-engine.ts');
    process.on('SIGXFSZ', () => {});
    const engine = startEngine({ settings: { record: process.argv[1] } });
    for (const query of ['fits', 'x'.repeat(9000), 'after']) {
      const { text } = await engine.call('navigate', { url: 'ftp:' + query });
      console.log(JSON.stringify(text));
    }
    await engine.close();`;
  // A limit on file size fails a write halfway, as a full disk does.
  const limited = 'ulimit -f 8; exec "$0" --import tsx --input-type=module -e "$1" "$2"';
  const { stdout, stderr } = spawnSync('sh', ['-c', limited, process.execPath, script, path], {
    encoding: 'utf8',
    env: { ...process.env, TSX_DISABLE_CACHE: '1' },
  });
  const [before, during, after] = entriesOf(stdout);
  expect(during).toMatch(/^failed.*\nThe journal .* has stopped: EFBIG.*Earlier lines are kept/);
  expect(after).toBe(before);
  expect(stderr).toContain('ReinsJournalWarning');
  expect(readFileSync(path, 'utf8')).toMatch(/\}\n$/);
  expect(await replay(path)).toMatchObject({ status: 'cut-off', calls: [{ reply: { text: before } }] });
});

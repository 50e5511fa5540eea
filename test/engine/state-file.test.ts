import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { prepareStateFile, readState, saveChanges } from '../../engine/browsers/state-file.ts';
import { withChanges } from '../../engine/browsers/storage-state.ts';
import { scratch, valuesIn } from './sign-in-site.ts';

const SAMPLE = readFileSync('test/samples/state-playwright.json', 'utf8');

function file(content) {
  const path = join(scratch(), 'auth.json');
  writeFileSync(path, content, { mode: 0o644 });
  return path;
}

const sid = (value, expires = -1) => ({ name: 'sid', value, domain: 'shop.example', path: '/', expires });
const change = (before, after) => ({ cookies: { before, after }, storage: new Map() });

test.each([
  ['as it is', (text) => text],
  ['with a byte-order mark and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['in UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
])('the sample opens %s', (_, save) => {
  expect(readState(file(save(SAMPLE)))).toEqual(JSON.parse(SAMPLE));
});

test('a blank file holds nothing, is made private, and is found behind a link', () => {
  const path = file('\n');
  symlinkSync(path, `${path}.link`);
  expect(readState(prepareStateFile(`${path}.link`))).toEqual({ cookies: [], origins: [] });
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test.each([
  ['{"cookies": [\n{"name": "a", "value": "plum', /line 2: not valid JSON/],
  ['{"cookies": [\n{"name": "a", "value": "plum"}]}', /line 2: cookies.0.domain/],
  ['{"origins": [{"origin": "plum"}]}', /origins.0.origin/],
  ['[{"name": "a", "value": "plum"}]', /not a saved state/],
  ['{"name": "plum"}', /not a saved state/],
])('a broken file is named and left alone: %s', async (text, cause) => {
  const path = file(text);
  expect(() => prepareStateFile(path)).toThrow(cause);
  expect(() => prepareStateFile(path)).not.toThrow(/plum/);
  await expect(saveChanges(path, change([], [sid('new')]))).rejects.toThrow(cause);
  expect(readFileSync(path, 'utf8')).toBe(text);
});

test.each([
  ['a sign-in replaces any other', [sid('b')], change([], [sid('a')]), [sid('a')]],
  ['a sign-out removes its own session', [sid('a')], change([sid('a')], []), []],
  ['a sign-out leaves a later sign-in', [sid('b')], change([sid('a')], []), [sid('b')]],
  ['a later expiry does not undo a sign-out', [], change([sid('a')], [sid('a', 4e9)]), []],
  ['a later expiry is kept', [sid('a')], change([sid('a')], [sid('a', 4e9)]), [sid('a', 4e9)]],
  ['what has expired goes', [sid('a', 1)], change([], []), []],
])('%s', (_, cookies, changes, expected) => {
  expect(withChanges({ cookies, origins: [] }, changes).cookies).toEqual(expected);
});

test("a killed writer's lock and draft are cleared away", async () => {
  const path = file(SAMPLE);
  const lock = join(dirname(path), '.auth.json.lock');
  mkdirSync(lock);
  utimesSync(lock, 1, 1);
  writeFileSync(join(dirname(path), '.auth.json.draft-1'), '{"cook');
  await saveChanges(path, change([], [sid('new')]));
  expect(valuesIn(path)).toEqual(['new', '7', '{"id":7}']);
  expect(readdirSync(dirname(path))).toEqual(['auth.json']);
});

test("processes that write at once lose none of each other's changes, and keep their own signal handling", async () => {
  const path = file('');
  const writer = `import { saveChanges } from './engine/browsers/state-file.ts';
    const [, path, who] = process.argv;
    for (let n = 0; n < 15; n++) {
      const after = [{ name: who + n, value: who + n, domain: 'shop.example', path: '/', expires: -1 }];
      await saveChanges(path, { cookies: { before: [], after }, storage: new Map() });
    }
    console.log(process.listenerCount('SIGTERM'));`;
  const run = (who) =>
    promisify(execFile)(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', writer, path, who]);
  const outputs = await Promise.all(['a', 'b', 'c'].map(run));
  expect(new Set(valuesIn(path)).size).toBe(45);
  expect(outputs.map(({ stdout }) => stdout.trim())).toEqual(['0', '0', '0']);
}, 30_000);

import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { launch } from '../../index.ts';
import { openShop, PASSWORD } from '../engine/shop.ts';
import { eventsIn, fileWith, pathsIn, scratchFolder } from '../trace/trace-files.ts';

vi.setConfig({ testTimeout: 60_000, hookTimeout: 60_000 });

const folder = mkdtempSync(join(tmpdir(), 'reins-rerun-'));
const NOTE = { note: 'Say "hi" \\ 日本', shelf: 'South', where: 'bottom' };
let shop;
let trace;
let secrets;

const rerun = (...flags) => rerunOf(trace, ...flags);
const rerunOf = (path, ...flags) =>
  new Promise((resolve) => {
    execFile(process.execPath, ['dist/reins.js', 'rerun', path, '--headless', ...flags], (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });

beforeAll(async () => {
  shop = await openShop();
  secrets = fileWith(JSON.stringify({ SHOP: { value: PASSWORD, origins: [shop.url] } }), folder, 'secrets.json');
  const browser = await launch({ headless: true, trace: join(folder, 'traces'), secrets, onHandoff: () => true });
  const cap = browser.grant('nav', 'type', 'submit', 'click', 'select');
  await cap.nav(shop.url);
  await cap.type('#user', 'ann');
  await cap.type('#password', '{{SHOP}}');
  await cap.submit('#login');
  await cap.click('#row0');
  await cap.click('#note');
  await cap.type('[name=note]', NOTE.note);
  await cap.select('select', 'South');
  await cap.click('[value=bottom]');
  await browser.done({ status: 'success' });
  await browser.close();
  [trace] = pathsIn(join(folder, 'traces'));
});

afterAll(async () => {
  await shop.close();
  rmSync(folder, { recursive: true });
});

test('a task is done again after ids, classes and order have changed', async () => {
  shop.reset({ redesigned: true });
  const { status, stdout } = await rerun('--secrets', secrets, '--allow', 'all');
  expect(stdout).toMatch(/5\/9 click button "Delete" in "M4 bolt"\n.*Done: 9 of 9 steps/s);
  expect({ status, parts: shop.parts, notes: shop.notes }).toEqual({
    status: 0,
    parts: ['M5 bolt', 'M6 bolt'],
    notes: [NOTE],
  });
  expect(stdout + readFileSync(trace, 'utf8')).not.toContain('c0rrect');
});

test('a recorded approval approves nothing', async () => {
  shop.reset();
  const { status, stdout } = await rerun('--secrets', secrets);
  expect(stdout).toContain('Stopped at step 5 of 9: it needs a human (delete).');
  expect([status, shop.parts.length]).toEqual([1, 3]);
});

test('where its row is gone it stops, takes no other, and shows what it found', async () => {
  shop.reset({ parts: ['M6 bolt'] });
  const traces = scratchFolder();
  const { status, stdout } = await rerun('--secrets', secrets, '--allow', 'all', '--trace', traces);
  expect(stdout).toMatch(/Stopped at step 5 of 9.*not-found.*The page now:.*M6 bolt/s);
  expect([status, shop.parts]).toEqual([1, ['M6 bolt']]);
  expect(eventsIn(pathsIn(traces)[0]).at(-1).data).toEqual({ status: 'failed', reason: 'page_changed' });
});

test('it stops at a step that no longer leads where it did', async () => {
  shop.reset({ password: 'changed' });
  expect((await rerun('--secrets', secrets)).stdout).toMatch(/Stopped at step 4 of 9.*Wrong password/s);
});

test('a missing secret is named before anything is done', async () => {
  expect(await rerun()).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('Give "SHOP" in a --secrets file'),
  });
});

/** The trace of a task that opens `path` and takes one step, which the human answers so. */
async function traceOfHeld(path, step, answer, status) {
  shop.reset();
  const traces = scratchFolder();
  const browser = await launch({ headless: true, trace: traces, onHandoff: () => answer });
  await browser.navigate({ url: shop.url + path });
  await browser.act([step]);
  await browser.done({ status });
  await browser.close();
  return pathsIn(traces)[0];
}

test('a step that the human refused is said to be left out, and the recorded task to have failed', async () => {
  const { stdout } = await rerunOf(await traceOfHeld('/stock', { do: 'click', target: 'css=#row0' }, false, 'failed'));
  expect(stdout.split('\n').slice(1)).toEqual([
    'Done: 1 of 1 steps.',
    expect.stringMatching(/^Left out: click button "Delete".* \(line 3\), which was held as delete and refused\.$/),
    'The recorded task had failed (human_refused).',
    '',
  ]);
});

test('a password that a human typed needs a human again, whatever the gate allows, or a secret of its name', async () => {
  const step = { do: 'type', target: '"Password"', text: 'guess' };
  const path = await traceOfHeld('/', step, { outcome: 'text', text: PASSWORD }, 'success');
  expect((await rerunOf(path)).stdout).toMatch(
    /2 of 2: it needs a human \(password\).*give "PASSWORD" in a --secrets/s,
  );
  expect((await rerunOf(path, '--allow', 'all')).stdout).toContain('2 of 2: it needs a human (takeover)');
  const given = fileWith(JSON.stringify({ PASSWORD: { value: PASSWORD, origins: [shop.url] } }));
  expect((await rerunOf(path, '--secrets', given)).stdout).toMatch(/Done: 2 of 2 steps.\n$/);
});

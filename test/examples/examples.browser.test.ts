import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { afterAll, expect, test, vi } from 'vitest';
import { findChrome } from '../../cdp/launch/find-chrome.ts';
import { openShop, PASSWORD } from '../engine/shop.ts';
import { eventsIn, pathsIn, scratchFolder, typesOf } from '../trace/trace-files.ts';

vi.setConfig({ testTimeout: 60_000 });

const shop = await openShop();
afterAll(shop.close);

async function run(example, args, env = {}) {
  const command = ['--import', 'tsx', `examples/${example}.ts`, ...args];
  return (await promisify(execFile)(process.execPath, command, { env: { ...process.env, ...env } })).stdout;
}

test('the login example signs in, and its trace tells how', async () => {
  const folder = scratchFolder();
  expect(await run('login', [shop.url, 'ann', folder], { PASSWORD })).toBe('Signed in.\n');
  const [path] = pathsIn(folder);
  expect(typesOf(eventsIn(path)).join(' ')).toBe(
    'session_start grant nav login_attempt type type submit nav write extract login_success session_end',
  );
  expect(readFileSync(path, 'utf8')).not.toContain('c0rrect');
});

test('the scraper example prints what it finds', async () => {
  const { sample } = JSON.parse(await run('scrape', [`${shop.url}/stock`, 'td:first-child']));
  expect(sample).toEqual(shop.parts);
});

test("the Playwright example's click is held by the gate", async () => {
  const stdout = await run('playwright', [`${shop.url}/stock`, 'css=#row1'], { CHROME_PATH: await findChrome() });
  expect(stdout).toMatch(/M5 bolt \| \[e\d+\] button "Delete".*Refusing: .*\ndenied.*Playwright still has "Shop"/s);
  expect(shop.parts).toHaveLength(3);
});

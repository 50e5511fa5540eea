import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TOTP } from 'otpauth';
import { expect, test } from 'vitest';
import { type, useBrowser } from '../support/harness.ts';
import { scratch } from './sign-in-site.ts';

const open = useBrowser();
const SEED = 'MZXW6YTBOJRGC6TRON2HK5TX';
const PASSWORD = 'rowan-berry-3318';
const ECHO = `onchange="did(this.value); document.body.append('Got ' + this.value)"`;

test("a code and a command's output reach their own origin, and no reply, trace or journal", async () => {
  const folder = scratch();
  const [secrets, record, trace, runs] = ['secrets.json', 'journal.jsonl', 'traces', 'runs'].map((name) =>
    join(folder, name),
  );
  const script = `fs.appendFileSync('runs', 'x'); console.log(fs.readFileSync('unlocked', 'utf8'))`;
  const page = await open(
    `<input type=password aria-label=Password ${ECHO}><input autocomplete=one-time-code aria-label=Code ${ECHO}>`,
    ({ origin }) => {
      const origins = [origin];
      writeFileSync(
        secrets,
        JSON.stringify({ CODE: { totp: SEED, origins }, PASS: { command: [process.execPath, '-e', script], origins } }),
      );
      return { secrets, record, trace, tracePictures: true };
    },
  );
  const password = type('css=[type=password]', '{{PASS}}');
  await page.go(page.site.other);
  expect((await page.attempt(password)).code).toBe('bad-secret');
  expect(existsSync(runs)).toBe(false);

  await page.go();
  expect((await page.attempt(password)).text).toContain('PASS ended with exit code 1');
  writeFileSync(join(folder, 'unlocked'), PASSWORD);
  expect(await page.act(password, type('css=[autocomplete]', '{{CODE}}'), password)).toContain('Got [secret]');
  expect(readFileSync(runs, 'utf8')).toBe('xx');
  await expect.poll(() => page.site.deeds.length).toBeGreaterThan(1);
  const code = page.site.deeds.find((deed) => deed !== PASSWORD);
  expect(page.site.deeds[0]).toBe(PASSWORD);
  expect(new TOTP({ secret: SEED }).validate({ token: code })).not.toBeNull();

  await page.engine.close();
  const traces = readdirSync(trace)
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => join(trace, name));
  const all = [record, ...traces].map((path) => readFileSync(path, 'utf8')).join() + JSON.stringify(page.replies);
  expect(all).not.toMatch(new RegExp(`${SEED}|${PASSWORD}|[ "]${code}\\b`));
});

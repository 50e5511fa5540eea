import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { installation, REINS } from './reins.ts';
import { serveShop } from './shop.ts';

const shop = await serveShop();
afterAll(shop.close);
const PATIENTLY = { timeout: 15_000, interval: 100 };

function shell() {
  const reins = installation();
  onTestFinished(async () => {
    await reins.run(['stop', '--all']);
    reins.remove();
  });
  const kept = join(reins.folder, 'home/state/shell');
  mkdirSync(kept, { recursive: true });
  return { ...reins, file: join(kept, 'default.json'), run: (...args) => reins.run(args) };
}

const ENDS = {
  'goes idle': ({ folder }) => vi.waitUntil(() => readdirSync(join(folder, 'home/sockets')).length === 0, PATIENTLY),
  'is killed'({ temporary }) {
    const processes = execFileSync('ps', ['-axww', '-o', 'pid,ppid,args'], { encoding: 'utf8' }).split('\n');
    const parents = processes.filter((line) => line.includes(temporary)).map((line) => line.trim().split(/ +/)[1]);
    const daemon = processes.find(
      (line) => line.endsWith(`${REINS} daemon`) && parents.includes(line.trim().split(' ')[0]),
    );
    process.kill(Number.parseInt(daemon, 10), 'SIGKILL');
  },
};

test.each(Object.keys(ENDS))('settings and the count of refs last until stop, though the daemon %s', async (end) => {
  const reins = shell();
  const idle = end === 'goes idle' ? ['--idle', '3'] : [];
  const first = await reins.run('navigate', shop.url, '--headless', '--read-only', '--origins', shop.url, ...idle);
  expect(first.stdout).toContain('[e5] button "Pay now"');
  expect(statSync(reins.file).mode & 0o777).toBe(0o600);
  await ENDS[end](reins);
  const next = await reins.run('navigate', shop.url);
  expect(next).toMatchObject({ code: 0, stderr: expect.stringContaining('same settings') });
  expect(next.stdout).toContain('[e6] textbox "Name"');
  expect((await reins.run('act', 'click "Save"')).stdout).toMatch(/^failed 1: read-only/);
  expect((await reins.run('act', 'scroll e1')).stdout).toMatch(/^failed 1: stale-ref/);
  expect((await reins.run('navigate', 'localhost:9')).stdout).toMatch(/^failed 1: blocked-origin/);
  expect((await reins.run('navigate', '--allow', 'all')).code).toBe(2);
  await reins.run('stop');
  expect((await reins.run('navigate', shop.url, '--headless', '--allow', 'all')).stdout).toContain('[e1] textbox');
});

test('a session that was kept in format 1 is resumed', async () => {
  const reins = shell();
  copyFileSync('test/samples/shell-session-v1.json', reins.file);
  expect((await reins.run('navigate', shop.url)).stdout).toContain('[e42] textbox "Name"');
  expect((await reins.run('act', 'click e42')).stdout).toMatch(/^failed 1: read-only/);
});

test('kept settings that cannot be read stop every command until stop', async () => {
  const reins = shell();
  writeFileSync(reins.file, '{"format":1,"na');
  expect(await reins.run('navigate', shop.url)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('reins stop'),
  });
  expect((await reins.run('stop')).stdout).toBe('stopped default\n');
  expect((await reins.run('stop')).stdout).toBe('nothing to stop\n');
});

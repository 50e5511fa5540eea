import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { eventsIn, pathsIn, typesOf } from '../trace/trace-files.ts';
import { installation, REINS } from './reins.ts';
import { serveShop, TRACED } from './shop.ts';

const reins = installation();
const shop = await serveShop();
const run = (...args) => reins.run(args);
const sockets = () => readdirSync(join(reins.folder, 'home/sockets')).filter((name) => name.startsWith('shell-'));
const PATIENTLY = { timeout: 15_000, interval: 100 };

beforeAll(async () => {
  // Both find no daemon and start one, and only one of those stays.
  const replies = await Promise.all(
    [1, 2].map(() => run('navigate', shop.url, '--headless', '--trace', 'traces', '--files', '.')),
  );
  expect(replies).toMatchObject([{ code: 0 }, { code: 0 }]);
});
afterAll(async () => {
  await run('stop', '--all');
  shop.close();
  reins.remove();
});

test('the browser and its refs last from one command to the next', async () => {
  const [, ref] = /\[(e\d+)\] textbox "Name"/.exec((await run('navigate')).stdout);
  const { code, stdout } = await run('act', `type ${ref} Ada L`, 'select "Size" Large', 'click button "Save"');
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining('Done: save Ada L Large') });
  expect((await run('find', 'pay', 'now', '--role', 'button')).stdout).toContain('button "Pay now"');
  expect((await run('read', '--query', 'total')).stdout).toContain('$84.00');
  expect((await run('done', 'success', 'Saved', 'it')).code).toBe(0);
});

test('steps on stdin reach a running daemon', async () => {
  const command = reins.start(['act', '-']);
  command.stdin.end('find Pay now\n');
  expect(await text(command.stdout)).toContain('button "Pay now"');
  await run('done', 'success');
});

test('the next task leaves the same trace as over MCP', async () => {
  await run('navigate', shop.url);
  await run('act', 'type "Name" Ada', 'select "Size" Large', 'click button "Save"', 'click "Pay now"');
  expect(typesOf(eventsIn(pathsIn(join(reins.folder, 'traces')).at(-1)))).toEqual(TRACED);
});

test('--json and the exit code tell a script which step failed', async () => {
  const { code, stdout } = await run('act', 'hover "Save"', 'click e9999', '--json');
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ status: 'failed', code: 'unknown-ref', step: 2 });
});

test('a held step exits with 3, and stays open after the command has left', async () => {
  const { code, stdout } = await run('act', 'click "Pay now"', '--json');
  expect(code).toBe(3);
  const { handoff } = JSON.parse(stdout);
  expect(handoff).toMatchObject({ kind: 'payment' });
  expect((await run('act', 'hover "Save"')).stdout).toMatch(
    new RegExp(`${handoff.id}.*withdrawn|withdr.*${handoff.id}`),
  );
  expect(shop.done.join()).not.toContain('pay');
});

test('a held step says how a human answers, and gives no address of the console', async () => {
  const { stdout, stderr } = await run('act', 'click "Pay now"');
  expect(stdout).toMatch(/<\/page>\nTell the user to answer h\d+ with `reins approve`/);
  expect(stdout + stderr).not.toMatch(/token|reins-console/);
});

test("paths start in the caller's folder", async () => {
  const cwd = join(reins.folder, 'my plans');
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'plan.txt'), 'a shed');
  expect((await reins.run(['act', 'upload "Drawing" plan.txt'], { cwd })).code).toBe(0);
  await vi.waitUntil(() => shop.done.includes('file a shed'), PATIENTLY);
  const { stdout } = await reins.run(['screenshot', '--out', 'shot'], { cwd });
  expect(stdout).toContain(`saved ${join(cwd, 'shot')}`);
  expect(readFileSync(join(cwd, 'shot'), 'latin1').slice(0, 12)).toMatch(/PNG|JFIF/);
});

test('a screenshot with no name goes under the home', async () => {
  const { file } = JSON.parse((await run('screenshot', '--json')).stdout);
  expect(file).toContain(join(reins.folder, 'home'));
  expect(readFileSync(file).length).toBeGreaterThan(1000);
});

test('other settings than the running ones are refused, and the same ones are not', async () => {
  expect(await run('act', 'click "Pay now"', '--allow', 'all')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/running browser, which was started without --allow\..*reins stop/),
  });
  expect((await run('navigate', '--headless')).code).toBe(0);
});

test('a command that is interrupted cancels its later steps', async () => {
  const command = reins.start(['act', 'type "Name" Early', 'click "Save"', 'wait Never', 'type "Name" Late']);
  await vi.waitUntil(() => shop.done.join().includes('Early'), PATIENTLY);
  command.kill('SIGINT');
  await once(command, 'exit');
  const { stdout } = await reins.run(['navigate'], { timeout: 15_000 });
  expect(stdout).toContain('"Name" = "Early"');
});

test('a bad command starts no daemon', async () => {
  writeFileSync(join(reins.folder, 'broken.json'), '{"A": 1}');
  for (const args of [
    ['act', 'tap e1'],
    ['done', 'maybe'],
    ['navigate', '--secrets', 'broken.json'],
  ]) {
    expect(await run(...args, '--name', 'bad')).toMatchObject({ code: 2, stdout: '' });
  }
  expect((await run('navigate', '--name', '../bad')).stderr).toMatch(/--name takes/);
  expect(sockets()).toEqual(['shell-default']);
});

test('a daemon whose browser did not start ends, so that the next command can correct the settings', async () => {
  expect(await run('navigate', shop.url, '--name', 'retry', '--chrome', 'nope')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('no-browser'),
    stderr: expect.stringContaining('no settings are kept'),
  });
  expect(await run('navigate', shop.url, '--name', 'retry', '--headless')).toMatchObject({ code: 0, stderr: '' });
  await run('stop', '--name', 'retry');
});

test('a call that is refused before a browser is needed leaves the limits in force', async () => {
  const open = (...flags) => run('navigate', shop.url, '--name', 'limited', ...flags);
  expect((await open('--origins', 'localhost:1')).stdout).toContain('blocked-origin');
  expect((await open()).stdout).toContain('blocked-origin');
  await run('stop', '--name', 'limited');
});

test.runIf(process.platform === 'linux')('--headless fits a daemon that is headless by default', async () => {
  const env = { ...reins.env, DISPLAY: '', WAYLAND_DISPLAY: '' };
  const end = (...flags) => reins.run(['done', 'success', '--name', 'plain', ...flags], { env });
  await end();
  expect((await end('--headless')).code).toBe(0);
  expect((await end('--headed')).stderr).toContain('was started with no window');
  await run('stop', '--name', 'plain');
});

test('a secrets file that was edited is refused, with no value shown', async () => {
  const endWith = (value) => {
    writeFileSync(join(reins.folder, 'keys.json'), JSON.stringify({ A: { value, origins: [shop.url] } }));
    return run('done', 'success', '--name', 'keys', '--secrets', 'keys.json');
  };
  await endWith('plum-1');
  expect((await endWith('plum-1')).code).toBe(0);
  const { code, stderr } = await endWith('plum-2');
  expect([code, stderr]).toEqual([2, expect.stringMatching(/before the --secrets file was edited.*stop --name keys/)]);
  expect(stderr).not.toContain('plum');
  await run('stop', '--name', 'keys');
});

test('stop with a name that does not run names those that do', async () => {
  expect((await run('stop', '--name', 'absent')).stdout).toBe(
    'nothing named absent to stop\ndefault is still running: `reins stop` closes it\n',
  );
});

test('a named browser is separate, and ends when idle', async () => {
  const { stdout } = await run('navigate', '--name=other', '--headless', '--idle', '2');
  expect(stdout).toMatch(/^ok/);
  expect(stdout).not.toContain('Shop');
  await vi.waitUntil(() => sockets().length === 1, PATIENTLY);
});

test('after the daemon is killed the next command starts another, and stop leaves nothing', async () => {
  const processes = execFileSync('ps', ['-axww', '-o', 'pid,ppid,args'], { encoding: 'utf8' }).split('\n');
  const parents = processes.filter((line) => line.includes(reins.temporary)).map((line) => line.trim().split(/ +/)[1]);
  const daemon = processes.find(
    (line) => line.endsWith(`${REINS} daemon`) && parents.includes(line.trim().split(' ')[0]),
  );
  process.kill(Number.parseInt(daemon, 10), 'SIGKILL');
  expect((await run('navigate', shop.url, '--headless')).code).toBe(0);
  expect((await run('stop')).stdout).toBe('stopped default\n');
  expect(sockets()).toEqual([]);
  expect(await run('stop')).toMatchObject({ code: 0, stdout: 'nothing to stop\n' });
});

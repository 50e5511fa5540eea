import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as macrotask } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { stop } from '../../cli/commands/stop.ts';
import { askDaemon, askWarmDaemon, connectDaemon, WORKING } from '../../cli/shell/daemon-client.ts';
import { commandLineOf } from '../../host/processes.ts';
import { installation, REINS } from './reins.ts';

function useOwnSeconds() {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
}

/** Lets the next wait for the daemon run out. */
async function losePatience() {
  while (vi.getTimerCount() === 0) await macrotask();
  vi.advanceTimersByTime(10_000);
  while (vi.getTimerCount() > 0) await macrotask();
}

async function startDaemon(variables = {}) {
  const reins = installation();
  vi.stubEnv('REINS_HOME', reins.env.REINS_HOME);
  const written = vi.spyOn(process.stdout, 'write').mockImplementation((_, done) => done());
  // A call that is refused needs no browser.
  await reins.run(['navigate', 'ftp:x', '--chrome', 'nope', '--idle', '60'], { env: { ...reins.env, ...variables } });
  const sockets = join(reins.env.REINS_HOME, 'sockets');
  const keyFile = join(sockets, '.shell-default.key');
  const key = JSON.parse(readFileSync(keyFile, 'utf8'));
  onTestFinished(async () => {
    written.mockRestore();
    if ((await commandLineOf(key.pid))?.endsWith(`${REINS} daemon`)) process.kill(key.pid, 'SIGKILL');
    reins.remove();
  });
  return { sockets, keyFile, key, written };
}

test('a suspended daemon fails a command in time, and stop ends it, but no other process', async () => {
  const { sockets, keyFile, key, written } = await startDaemon();
  const connected = await connectDaemon('default');
  process.kill(key.pid, 'SIGSTOP');
  useOwnSeconds();
  const silently = async (asking) => (await Promise.all([asking.catch(String), losePatience()]))[0];

  expect(await silently(askWarmDaemon(['find', 'x']))).toMatch(/may be suspended\. Nothing was run\..*`reins stop`/);
  expect(await silently(askDaemon(connected, 'default', { argv: ['find'], cwd: '/' }))).toMatch(/step may have run/);
  await connected.closed;

  const stopping = () => silently(stop({ values: {}, switches: {} }));
  writeFileSync(keyFile, JSON.stringify({ ...key, pid: process.pid }));
  expect(await stopping()).toMatch(/cannot be found from here/);
  writeFileSync(keyFile, JSON.stringify(key));
  expect(await stopping()).toBe(0);
  expect(written.mock.lastCall[0]).toBe('stopped default\n');
  expect(readdirSync(sockets)).toEqual([]);
});

test('stop kills a daemon that stays silent when it is woken', async () => {
  const stuck = "process.on('SIGUSR2',()=>{for(;;)process.kill(process.pid,'SIGSTOP')})";
  const { key } = await startDaemon({ NODE_OPTIONS: `--import=data:text/javascript,${stuck}` });
  const connected = await connectDaemon('default');
  connected.listen(() => {});
  process.kill(key.pid, 'SIGUSR2');
  await vi.waitUntil(
    () => execFileSync('ps', ['-o', 'state=', '-p', `${key.pid}`], { encoding: 'utf8' }).startsWith('T'),
    15_000,
  );
  useOwnSeconds();
  const stopping = stop({ values: {}, switches: {} });
  await losePatience();
  await losePatience();
  expect(await stopping).toBe(0);
  await connected.closed;
  expect(await connectDaemon('default')).toBeUndefined();
});

test('a daemon that says it is working is waited for', async () => {
  useOwnSeconds();
  let say;
  const daemon = { listen: (listener) => (say = listener), send() {}, closed: new Promise(() => {}) };
  const asking = askDaemon(daemon, 'default', { argv: ['ask'], cwd: '/' });
  for (let second = 0; second < 100; second++) {
    vi.advanceTimersByTime(1_000);
    say(WORKING);
  }
  say({ code: 0 });
  expect(await asking).toEqual({ code: 0 });
});

// Runs test/grid against a real Selenium Grid on loopback, after installing what that needs.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { findChrome } from '../cdp/launch/find-chrome.ts';
import { aptInstall, canUseApt } from './apt.ts';

const SELENIUM = '4.20.0';
const SLOTS = 2;
/** Shorter than one test holds its browsers idle, which shows that they are kept alive. */
const IDLE_SECONDS = 15;
const PROGRAMS = { java: 'default-jre-headless', chromedriver: 'chromium-driver' };
const folder = resolve('node_modules/.cache/reins-grid');

const pathOf = (program: string) => spawnSync('which', [program], { encoding: 'utf8' }).stdout.trim();

function installPrograms(): void {
  const missing = Object.entries(PROGRAMS).flatMap(([program, name]) => (pathOf(program) ? [] : name));
  if (missing.length === 0) return;
  if (!canUseApt()) throw new Error(`Install ${missing.join(' and ')} first, or run this as root on Debian.`);
  aptInstall(missing);
}

function installJar(): string {
  const jar = join(folder, `package/lib/selenium-server-${SELENIUM}.jar`);
  if (existsSync(jar)) return jar;
  const options = { cwd: folder, encoding: 'utf8' } as const;
  const archive = execFileSync('npm', ['pack', '--silent', `@nightwatch/selenium-server@${SELENIUM}`], options);
  execFileSync('tar', ['xzf', archive.trim()], options);
  return jar;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Whether Chrome may run unsandboxed is the node's choice, so it is made here and not by the client. */
async function writeConfig(port: number): Promise<string> {
  const args = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const stereotype = { browserName: 'chrome', 'goog:chromeOptions': { binary: await findChrome(), args } };
  const path = join(folder, 'grid.toml');
  writeFileSync(
    path,
    `[server]
host = "127.0.0.1"
port = ${port}
[sessionqueue]
session-retry-interval = 1
[node]
session-timeout = ${IDLE_SECONDS}
detect-drivers = false
selenium-manager = false
override-max-sessions = true
max-sessions = ${SLOTS}
[[node.driver-configuration]]
display-name = "chrome"
max-sessions = ${SLOTS}
webdriver-executable = ${JSON.stringify(pathOf('chromedriver'))}
stereotype = '${JSON.stringify(stereotype)}'
`,
  );
  return path;
}

async function untilReady(url: string): Promise<void> {
  for (let seconds = 0; seconds < 90; seconds++) {
    const status = await fetch(`${url}/status`).then(
      (response) => response.json(),
      () => undefined,
    );
    if (status?.value.ready) return;
    await delay(1_000);
  }
  throw new Error(`The Grid did not start. See ${join(folder, 'grid.log')}.`);
}

mkdirSync(folder, { recursive: true });
installPrograms();
const port = await freePort();
const log = openSync(join(folder, 'grid.log'), 'w');
const grid = spawn('java', ['-jar', installJar(), 'standalone', '--config', await writeConfig(port)], {
  stdio: ['ignore', log, log],
  env: { ...process.env, SE_OFFLINE: 'true', SE_AVOID_STATS: 'true' },
});
try {
  const url = `http://127.0.0.1:${port}`;
  await untilReady(url);
  const env = { ...process.env, GRID_URL: url };
  process.exitCode =
    spawnSync('npx', ['vitest', 'run', '--config', 'test/grid/vitest.config.ts'], { env, stdio: 'inherit' }).status ??
    1;
} finally {
  grid.kill();
}

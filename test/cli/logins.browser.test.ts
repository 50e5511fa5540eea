import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { pressByKeyboard, useHumanBrowser } from '../console/human.ts';
import { SESSION, SIGNED_IN, serveSignIn, TOKEN, valuesIn } from '../engine/sign-in-site.ts';
import { installation } from './reins.ts';

const visit = useHumanBrowser();
const WAIT = { timeout: 10_000 };

function install() {
  const reins = installation();
  onTestFinished(reins.remove);
  return { ...reins, state: join(reins.folder, 'auth.json') };
}

test('a sign-in outlasts a killed MCP server, and seeds a client of --http, whose sign-out is saved at a signal', async () => {
  const site = await serveSignIn();
  const reins = install();
  const host = await reins.stdio(['--state', 'auth.json']);
  await host.call('navigate', { url: `${site.origin}/in` });
  await expect.poll(() => valuesIn(reins.state), WAIT).toEqual([SESSION, TOKEN]);
  process.kill(host.transport.pid, 'SIGKILL');

  const server = await reins.http(['--state', 'auth.json']);
  const client = await server.connect();
  expect((await client.call('navigate', { url: site.origin })).text).toContain(SIGNED_IN);
  await client.call('navigate', { url: `${site.origin}/out` });
  expect(await server.stop()).toEqual([0, null]);
  expect(valuesIn(reins.state)).toEqual([]);
});

test('what a page has just stored is saved when stdin closes, though a dialog holds the page', async () => {
  const site = await serveSignIn({
    '/ask': `<button onclick="document.cookie = 'a=1'; localStorage.b = 2; setTimeout(confirm, 0, 'Stay?')">Go</button>`,
  });
  const reins = install();
  const host = await reins.stdio(['--state', 'auth.json']);
  await host.call('navigate', { url: `${site.origin}/ask` });
  expect((await host.act({ do: 'click', target: 'button "Go"' })).text).toContain('Stay?');
  await host.client.close();
  expect(valuesIn(reins.state)).toEqual(['1', '2']);
});

test("the shell's daemon keeps --state, --downloads and --chrome-arg, with paths from the first command", async () => {
  const site = await serveSignIn({
    '/files':
      '<a href="data:text/plain,Hello" download=note.txt>Note</a><script>document.write(navigator.userAgent)</script>',
  });
  const reins = install();
  onTestFinished(() => reins.run(['stop']));
  const flags = [
    '--headless',
    '--state',
    'auth.json',
    '--downloads',
    'got/here',
    '--chrome-arg',
    '--user-agent=Wren, 2',
  ];
  expect((await reins.run([...flags, 'navigate', `${site.origin}/files`])).stdout).toContain('Wren, 2');
  const elsewhere = { cwd: reins.temporary };
  const note = join(reins.folder, 'got/here/note.txt');
  expect((await reins.run(['act', 'click link "Note"'], elsewhere)).stdout).toContain(note);
  expect(readFileSync(note, 'utf8')).toBe('Hello');
  await reins.run(['navigate', `${site.origin}/in`], elsewhere);
  await reins.run([...flags, 'stop']);
  expect(valuesIn(reins.state)).toEqual([SESSION, TOKEN]);
});

test('a broken state file stops the start', async () => {
  const reins = install();
  writeFileSync(reins.state, '{"cookies": }');
  const { code, stderr } = await reins.run(['mcp', '--headless', '--state', 'auth.json']);
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining('auth.json, line 1: not valid JSON') });
});

test('reins login gives a human the tab in the console, and saves what they did', async () => {
  const site = await serveSignIn({
    '/form':
      '<form method=post action=/in><button style="position: fixed; inset: 0; width: 100%">Sign in</button></form>',
  });
  const reins = install();
  expect((await reins.run(['login', site.origin])).stderr).toContain('--state FILE');
  const child = reins.start(['login', `${site.origin}/form`, '--headless', '--state', 'auth.json']);
  onTestFinished(() => void child.kill());
  const [printed, exited] = [text(child.stdout), once(child, 'exit')];
  let said = '';
  child.stderr.on('data', (chunk) => (said += chunk));
  await expect.poll(() => said, WAIT).toMatch(/waits for you at \S+ /);

  const human = await visit(/waits for you at (\S+)/.exec(said)[1]);
  await human.getByLabel('Live view of the tab').click();
  await expect.poll(() => site.requests, WAIT).toContain(`${site.origin}/in`);
  await expect.poll(() => valuesIn(reins.state), WAIT).toEqual([SESSION, TOKEN]);
  for (const _ of ['once', 'twice']) await human.keyboard.press('Escape');
  await pressByKeyboard(human, human.getByRole('button', { name: 'Hand back' }).last());
  expect(await exited).toEqual([0, null]);
  expect(await printed).toContain('cookies: 1, origins with storage: 1');
});

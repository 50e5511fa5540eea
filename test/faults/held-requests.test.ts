import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchWithPort } from '../cdp/wire.ts';
import { installation, REINS } from '../cli/reins.ts';
import { GO, withApi } from '../support/requests.ts';
import { serveSite } from '../support/site.ts';

const reins = installation();
let chrome;
beforeAll(async () => (chrome = await launchWithPort()));
afterAll(() => chrome.transport.close().then(reins.remove));

const PAGES = {
  fetch: GO(`fetch('/api/boats/7', { method: 'DELETE' }).catch(() => did('failed'))`),
  form: `<form method=post action=/api/boats><button>Go on</button></form>
    <script>$('form').onformdata = ({ formData }) => formData.set('op', 'purge')</script>`,
};

test.each([
  ['fetch', 'outlives it'],
  ['form', 'outlives it'],
  ['fetch', 'it launched'],
])('a held %s is not sent when Reins is killed beside a browser that %s', async (way, whose) => {
  const site = await serveSite(withApi({ '/': PAGES[way] }));
  onTestFinished(site.close);
  const source = whose === 'outlives it' ? ['--cdp', chrome.http] : ['--headless'];
  const server = spawn(process.execPath, [REINS, 'mcp', ...source], { cwd: reins.folder, env: reins.env });
  onTestFinished(() => void server.kill('SIGKILL'));
  const actions = [
    { do: 'goto', text: site.origin },
    { do: 'click', target: '"Go on"' },
  ];
  const params = { name: 'act', arguments: { actions, tab: 'new' } };
  server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`);
  expect(String(await once(createInterface(server.stdout), 'line'))).toContain('handoff h1: delete');
  server.kill('SIGKILL');
  await once(server, 'exit');
  if (way === 'fetch' && whose === 'outlives it') await expect.poll(() => site.deeds).toEqual(['failed']);
  await sleep(500);
  expect(site.api).toEqual([]);
});

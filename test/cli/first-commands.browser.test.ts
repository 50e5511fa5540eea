import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterAll, expect, test } from 'vitest';
import { nodePath } from '../../cli/this-install.ts';
import { connectHost } from '../support/mcp-clients.ts';
import { installation, REINS } from './reins.ts';
import { serveShop } from './shop.ts';

const reins = installation();
const shop = await serveShop();
afterAll(() => {
  shop.close();
  reins.remove();
});

test('probe gives the outline and its figures', async () => {
  const probed = JSON.parse((await reins.run(['probe', shop.url, '--json'])).stdout);
  expect(probed).toMatchObject({ status: 'ok', frames: 1, elements: 5, outline: expect.stringContaining('Pay now') });
  expect(probed.tokens).toBeGreaterThan(20);
});

test('probe fails for a page that cannot be opened', async () => {
  expect(await reins.run(['probe', 'file:///notes.txt'])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^failed/),
  });
});

test.each([
  ['claude-code', 'mcpServers'],
  ['Claude Desktop', 'mcpServers'],
  ['cursor', 'mcpServers'],
  ['vscode', 'servers'],
])('the settings for %s start a server', async (name, key) => {
  const { command, args, env } = JSON.parse((await reins.run(['config', name])).stdout)[key].reins;
  const bare = { ...env, PATH: '', CHROME_PATH: 'none' };
  const { client } = await connectHost(new StdioClientTransport({ command, args, env: bare, cwd: '/' }));
  expect((await client.listTools()).tools).toHaveLength(7);
  await client.close();
});

test('the settings for Codex are a TOML table', async () => {
  expect((await reins.run(['config', 'codex'])).stdout.split('\n').slice(0, 3)).toEqual([
    '[mcp_servers.reins]',
    `command = "${nodePath()}"`,
    `args = ["${REINS}","mcp"]`,
  ]);
});

test('an unknown host is told the known ones', async () => {
  expect(await reins.run(['config', 'emacs'])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/cursor, vscode/),
  });
});

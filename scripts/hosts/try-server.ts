import { deepEqual, match } from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport, type StdioServerParameters } from '@modelcontextprotocol/client/stdio';
import { findChrome } from '../../cdp/launch/find-chrome.ts';
import { TOOLS } from '../../core/tools.ts';
import { serveFixtures } from '../../fixtures/serve.ts';

/** Gives `work` a folder outside the checkout, where no import can fall back on its node_modules. */
export async function inScratchFolder(work: (folder: string) => Promise<void>): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'reins-host-'));
  await work(folder).finally(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));
}

/** Starts a server as its host would, and has it open a page. */
export async function tryServer(server: StdioServerParameters, home: string): Promise<void> {
  const site = await serveFixtures();
  const client = new Client({ name: 'check', version: '1' });
  try {
    const env = { ...server.env, REINS_HOME: join(home, 'home'), CHROME_PATH: await findChrome() };
    await client.connect(new StdioClientTransport({ ...server, env, cwd: home }));
    const { tools } = await client.listTools();
    deepEqual(
      tools.map(({ name }) => name),
      Object.keys(TOOLS),
    );
    const { content } = await client.callTool({ name: 'navigate', arguments: { url: `${site.origin}/counter` } });
    match(JSON.stringify(content), /\[e1\] button/);
  } finally {
    await client.close();
    site.close();
  }
}

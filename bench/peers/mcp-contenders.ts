import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { CallToolResultSchema } from '@modelcontextprotocol/sdk/types.js';
import { BUTTON, type Contender, follow, REINS, type Setting, type Usage } from './contender.ts';
import type { Installed } from './install.ts';

type Call = (tool: string, args?: Record<string, unknown>) => Promise<string>;

interface Server extends Usage<Call> {
  name: string;
  args: string[];
  env?: Record<string, string>;
}

function overMcp(server: Server, { folder }: Setting): Contender {
  const { name, args, env } = server;
  async function start() {
    const transport = new StdioClientTransport({ command: process.execPath, args, env, cwd: folder, stderr: 'ignore' });
    const client = new Client({ name: 'benchmark', version: '1' });
    await client.connect(transport);
    const call: Call = async (tool, input = {}) => {
      const { content, isError } = CallToolResultSchema.parse(await client.callTool({ name: tool, arguments: input }));
      const text = content.map((block) => (block.type === 'text' ? block.text : '')).join('\n');
      if (isError) throw new Error(`${name}: ${text}`);
      return text;
    };
    return { ...follow(server, call), pid: transport.pid ?? undefined, close: () => client.close() };
  }
  return { name, start };
}

export function reins(setting: Setting): Contender {
  const server: Server = {
    name: 'Reins MCP',
    args: [REINS.program, 'mcp', '--headless', '--chrome', setting.chrome],
    env: { REINS_HOME: setting.folder },
    ref: REINS.ref,
    view: (call, url) => call('navigate', { url }),
    step: (call, target) => call('act', { actions: [{ do: 'click', target }] }),
  };
  return overMcp(server, setting);
}

/** With no automatic snapshots, no echoed code and no wait after an action; a step looks through its find tool. */
export function playwright({ label, program }: Installed, setting: Setting): Contender {
  const browser = ['--headless', '--isolated', '--executable-path', setting.chrome, '--viewport-size', '1280x720'];
  const server: Server = {
    name: label,
    args: [program, ...browser, '--snapshot-mode', 'none', '--codegen', 'none', '--timeout-settle', '0'],
    ref: /\[ref=(\w+)\]/,
    view: async (call, url) => `${await call('browser_navigate', { url })}\n${await call('browser_snapshot')}`,
    step: async (call, target) =>
      `${await call('browser_click', { target })}\n${await call('browser_find', { text: BUTTON })}`,
  };
  return overMcp(server, setting);
}

export function devtools({ label, program }: Installed, setting: Setting): Contender {
  const browser = ['--headless', '--isolated', '--executablePath', setting.chrome, '--viewport', '1280x720'];
  const pageId = 1;
  const server: Server = {
    name: label,
    args: [program, ...browser, '--no-usage-statistics', '--no-performance-crux'],
    env: { CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: '1', CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1' },
    ref: /uid=(\S+)/,
    view: async (call, url) =>
      `${await call('navigate_page', { pageId, url })}\n${await call('take_snapshot', { pageId })}`,
    step: (call, uid) => call('click', { pageId, uid, includeSnapshot: true }),
  };
  return overMcp(server, setting);
}

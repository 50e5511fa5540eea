import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { ReinsError } from '../../core/failure.ts';
import type { Invocation } from '../command-table.ts';
import { EXIT, print } from '../printout.ts';

interface Launch {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

const json = (value: unknown) => JSON.stringify(value, null, 2);
const stdio = (launch: Launch) => ({ reins: { type: 'stdio', ...launch } });

/** JSON's strings and lists of strings are also TOML's. */
function toml({ env, ...launch }: Launch): string {
  const pairs = (table: object) => Object.entries(table).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  // Codex passes on only the variables that it is told to, and without these no window can open on Linux.
  const env_vars = ['DISPLAY', 'WAYLAND_DISPLAY', 'XAUTHORITY', 'XDG_RUNTIME_DIR'];
  const own = env ? ['', '[mcp_servers.reins.env]', ...pairs(env)] : [];
  return ['[mcp_servers.reins]', ...pairs({ ...launch, env_vars }), ...own].join('\n');
}

const HOSTS: Record<string, { file: string; settings(launch: Launch): string }> = {
  'claude-code': {
    file: ".mcp.json in the project's folder",
    settings: (launch) => json({ mcpServers: stdio(launch) }),
  },
  'claude-desktop': {
    file: 'claude_desktop_config.json (Settings > Developer > Edit Config)',
    settings: (launch) => json({ mcpServers: { reins: launch } }),
  },
  cursor: {
    file: '~/.cursor/mcp.json, or .cursor/mcp.json for one project',
    settings: (launch) => json({ mcpServers: stdio(launch) }),
  },
  vscode: { file: '.vscode/mcp.json', settings: (launch) => json({ servers: stdio(launch) }) },
  codex: { file: '~/.codex/config.toml', settings: toml },
};

/** A host started from the desktop has neither the shell's PATH nor its variables, so everything is spelled out. */
function thisInstall(): Launch {
  const env = ['CHROME_PATH', 'REINS_HOME'].flatMap((name) => {
    const path = process.env[name];
    return path ? [[name, resolve(path)]] : [];
  });
  return {
    command: process.execPath,
    args: [realpathSync(process.argv[1] ?? ''), 'mcp'],
    ...(env.length > 0 && { env: Object.fromEntries(env) }),
  };
}

export async function config({ operands: [host = ''] }: Invocation): Promise<number> {
  const letters = (name: string) => name.toLowerCase().replace(/[^a-z]/g, '');
  const [, found] = Object.entries(HOSTS).find(([name]) => letters(name) === letters(host)) ?? [];
  if (!found) throw new ReinsError('bad-arguments', `Name one of these hosts: ${Object.keys(HOSTS).join(', ')}.`);
  return print({
    code: EXIT.ok,
    stderr: `Add this to ${found.file}, then restart the host. Flags go after "mcp".\n`,
    stdout: `${found.settings(thisInstall())}\n`,
  });
}

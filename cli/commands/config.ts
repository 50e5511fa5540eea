// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the hosts fill these in
import { resolve } from 'node:path';
import { quote } from 'shell-quote';
import { ReinsError } from '../../core/failure.ts';
import type { Invocation } from '../command-table.ts';
import { EXIT, print } from '../printout.ts';
import { nodePath, programPath } from '../this-install.ts';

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

interface Host {
  /** Where the settings go. */
  file: string;
  settings(launch: Launch): string;
  /** The project's folder as `--files`, in the host's own words. */
  folder: string;
  notes?(launch: Launch, platform: NodeJS.Platform): string[];
}

/** Claude Code would otherwise show the model only the tools' names. */
const forClaudeCode = (launch: Launch) => ({ reins: { ...stdio(launch).reins, alwaysLoad: true } });

export const HOSTS: Record<string, Host> = {
  'claude-code': {
    file: '~/.claude.json (.mcp.json is shared with a team, and these paths are yours alone)',
    settings: (launch) => json({ mcpServers: forClaudeCode(launch) }),
    // It starts a server in the project's folder, and sets CLAUDE_PROJECT_DIR only for the server itself.
    folder: '${CLAUDE_PROJECT_DIR:-.}',
    notes(launch, platform) {
      const words = [
        'claude',
        'mcp',
        'add-json',
        '--scope',
        'user',
        'reins',
        JSON.stringify(forClaudeCode(launch).reins),
      ];
      return platform === 'win32' ? [] : [`This command adds it for you:\n  ${quote(words)}`];
    },
  },
  'claude-desktop': {
    file: 'claude_desktop_config.json (Settings > Developer > Edit Config)',
    settings: (launch) => json({ mcpServers: { reins: launch } }),
    folder: '/full/path/of/a/folder',
    notes: (_, platform) =>
      platform === 'win32'
        ? [
            "Edit Config may open the wrong copy. If Reins does not show, use the one in Claude's folder under %LOCALAPPDATA%\\Packages.",
            'Add "--downloads" and a folder of yours: Claude keeps what is written under AppData to itself.',
          ]
        : [],
  },
  cursor: {
    file: '~/.cursor/mcp.json, or .cursor/mcp.json for one project',
    settings: (launch) => json({ mcpServers: stdio(launch) }),
    folder: '${workspaceFolder}',
  },
  vscode: {
    file: '.vscode/mcp.json',
    settings: (launch) => json({ servers: stdio(launch) }),
    folder: '${workspaceFolder}',
  },
  codex: {
    file: '~/.codex/config.toml',
    settings: toml,
    folder: '.',
    notes: () => [
      'Codex asks before each act and navigate, and cancels them when unattended. To leave the asking to the gate, add after args:',
      '  default_tools_approval_mode = "approve"',
    ],
  },
};

/** A host started from the desktop has neither the shell's PATH nor its variables, so everything is spelled out. */
function thisInstall(): Launch {
  const env = ['CHROME_PATH', 'REINS_HOME'].flatMap((name) => {
    const path = process.env[name];
    return path ? [[name, resolve(path)]] : [];
  });
  return {
    command: nodePath(),
    args: [programPath(), 'mcp'],
    ...(env.length > 0 && { env: Object.fromEntries(env) }),
  };
}

export async function config({ operands: [host = ''] }: Invocation): Promise<number> {
  const letters = (name: string) => name.toLowerCase().replace(/[^a-z]/g, '');
  const [, found] = Object.entries(HOSTS).find(([name]) => letters(name) === letters(host)) ?? [];
  if (!found) throw new ReinsError('bad-arguments', `Name one of these hosts: ${Object.keys(HOSTS).join(', ')}.`);
  const launch = thisInstall();
  const advice = [
    `Add this to ${found.file}, then restart the host.`,
    `Flags go after "mcp". With "--files", "${found.folder}" the agent may upload from that folder unasked, and write there.`,
    ...(found.notes?.(launch, process.platform) ?? []),
  ];
  return print({ code: EXIT.ok, stderr: `${advice.join('\n')}\n`, stdout: `${found.settings(launch)}\n` });
}

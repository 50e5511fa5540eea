import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { BUTTON, type Contender, follow, REINS, type Setting, type Usage } from './contender.ts';
import type { Installed } from './install.ts';

type Run = (...args: string[]) => Promise<string>;

interface Command extends Usage<Run> {
  program: string;
  /** What stands before every command's own arguments. */
  args?: string[];
  env: Record<string, string>;
  /** The command that ends the tool's daemon and browser. */
  stop: string;
}

/** `describe` is asked at each start, and given a name that keeps that start's daemon apart from the last one's. */
function overShell(name: string, { folder }: Setting, describe: (session: string) => Command): Contender {
  let sessions = 0;
  async function start() {
    const command = describe(`s${++sessions}`);
    const env = { PATH: process.env.PATH, HOME: folder, TMPDIR: folder, ...command.env };
    const options = { env, cwd: folder, maxBuffer: 2 ** 28 };
    const run: Run = async (...args) =>
      (await promisify(execFile)(command.program, [...(command.args ?? []), ...args], options)).stdout;
    return { ...follow(command, run), close: async () => void (await run(command.stop)) };
  }
  return { name, start };
}

export function reinsShell(setting: Setting): Contender {
  return overShell('Reins shell', setting, (session) => ({
    program: process.execPath,
    args: [REINS.program, '--name', session],
    env: { REINS_HOME: setting.folder },
    ref: REINS.ref,
    view: (run, url) => run('navigate', url, '--headless', '--chrome', setting.chrome),
    step: (run, ref) => run('act', `click ${ref}`),
    stop: 'stop',
  }));
}

/**
 * Each command writes a snapshot to a file, which no setting turns off, and prints its path. A view reads that file.
 * A step reads only the button's line, as with grep, which costs less time and fewer tokens than the `find` command.
 */
export function playwrightCli({ label, program }: Installed, setting: Setting): Contender {
  async function withSnapshot(reply: string, wanted: (line: string) => boolean = () => true): Promise<string> {
    const path = /\[Snapshot\]\((.+)\)/.exec(reply)?.[1];
    if (!path) throw new Error(`No snapshot in:\n${reply}`);
    const snapshot = await readFile(resolve(setting.folder, path), 'utf8');
    return reply + snapshot.split('\n').filter(wanted).join('\n');
  }
  return overShell(label, setting, (session) => {
    let views = 0;
    return {
      program: process.execPath,
      args: [program, '--raw'],
      env: {
        PLAYWRIGHT_CLI_SESSION: session,
        PLAYWRIGHT_MCP_EXECUTABLE_PATH: setting.chrome,
        PLAYWRIGHT_MCP_VIEWPORT_SIZE: '1280x720',
        PLAYWRIGHT_MCP_CODEGEN: 'none',
        PLAYWRIGHT_MCP_TIMEOUT_SETTLE: '0',
        NO_UPDATE_NOTIFIER: '1',
      },
      ref: /\[ref=(\w+)\]/,
      view: async (run, url) => withSnapshot(await run(views++ === 0 ? 'open' : 'goto', url)),
      step: async (run, ref) => withSnapshot(await run('click', ref), (line) => line.includes(BUTTON)),
      stop: 'close',
    };
  });
}

/** Its native program, with each pair of commands in one batch, and deltas of controls only. */
export function agentBrowser({ label, program }: Installed, setting: Setting): Contender {
  const look = 'snapshot --interactive --compact --delta';
  return overShell(label, setting, (session) => ({
    program,
    env: {
      AGENT_BROWSER_SESSION: session,
      AGENT_BROWSER_EXECUTABLE_PATH: setting.chrome,
      AGENT_BROWSER_NO_VERSION_CHECK: '1',
      AGENT_BROWSER_IDLE_TIMEOUT_MS: '600000',
    },
    ref: /ref=(\w+)/,
    view: (run, url) => run('batch', '--bail', `open ${url}`, look),
    step: (run, ref) => run('batch', '--bail', `click @${ref}`, look),
    stop: 'close',
  }));
}

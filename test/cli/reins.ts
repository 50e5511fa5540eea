import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { connectHost, SDK_1 } from '../support/mcp-clients.ts';

export const REINS = resolve('dist/reins.js');

/** The built command as a user runs it, with a working folder, a home and a temporary folder of its own. */
export function installation() {
  const folder = mkdtempSync(join(tmpdir(), 'reins-'));
  const temporary = join(folder, 'tmp');
  mkdirSync(temporary);
  const env = { ...process.env, REINS_HOME: join(folder, 'home'), TMPDIR: temporary, BROWSER: 'none' };
  const start = (args, more = {}) =>
    spawn(process.execPath, [REINS, ...args], { cwd: folder, env: { ...env, ...more } });

  return {
    folder,
    temporary,
    env,
    start,
    run: (args, options = {}): Promise<{ code: number; stdout: string; stderr: string }> =>
      new Promise((done) => {
        execFile(process.execPath, [REINS, ...args], { cwd: folder, env, ...options }, (error, stdout, stderr) =>
          done({ code: error?.code ?? 0, stdout, stderr }),
        );
      }),
    stdio(flags = [], human?, sdk = SDK_1) {
      const args = [REINS, 'mcp', '--headless', ...flags];
      const server = { command: process.execPath, args, cwd: folder, env, stderr: 'ignore' };
      return connectHost(new sdk.Stdio(server), human, { sdk });
    },
    async http(flags = [], more = {}) {
      const child = start(['mcp', '--headless', '--http', '0', ...flags], more);
      const exited = once(child, 'exit');
      const said = String(await once(child.stderr, 'data'));
      const [, url, printed] = /at (\S+)\n.*Bearer (\S+)/.exec(said) ?? [];
      if (!url) throw new Error(said);
      const headers = { authorization: `Bearer ${more.REINS_TOKEN ?? printed}` };
      return {
        url,
        said,
        headers,
        pid: child.pid,
        connect: (human?, sdk = SDK_1) =>
          connectHost(new sdk.Http(new URL(url), { requestInit: { headers } }), human, { sdk }),
        stop: () => child.kill() && exited,
      };
    },
    remove: () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }),
  };
}

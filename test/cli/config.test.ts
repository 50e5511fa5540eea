import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'shell-quote';
import { afterAll, expect, test } from 'vitest';
import { HOSTS } from '../../cli/commands/config.ts';
import { nodePath } from '../../cli/this-install.ts';
import { installation } from './reins.ts';

const reins = installation();
afterAll(reins.remove);

function linkIn(folder, target = process.execPath) {
  mkdirSync(join(reins.folder, folder), { recursive: true });
  symlinkSync(target, join(reins.folder, folder, 'node'));
  return join(reins.folder, folder);
}

test('Node is named by a lasting link to this very program, where there is one', () => {
  const { execPath } = process;
  const others = [linkIn('fnm_multishells/12_34/bin'), linkIn('other/bin', '/bin/sh'), linkIn('broken', '/none'), '.'];
  expect(nodePath({ execPath, env: { PATH: others.join(':') } })).toBe(execPath);
  const homebrew = linkIn('homebrew/bin');
  expect(nodePath({ execPath, env: { PATH: [...others, homebrew].join(':') } })).toBe(join(homebrew, 'node'));
});

test('the command for Claude Code carries the entry whole, whatever is in its paths', async () => {
  const env = { ...reins.env, CHROME_PATH: '/opt/Ada\'s "$HOME" `x`/chrome' };
  const { stdout, stderr } = await reins.run(['config', 'claude-code'], { env });
  const words = parse(/^ +(claude mcp .*)$/m.exec(stderr)[1]);
  expect(words.slice(0, -1)).toEqual(['claude', 'mcp', 'add-json', '--scope', 'user', 'reins']);
  expect(JSON.parse(words.at(-1))).toEqual(JSON.parse(stdout).mcpServers.reins);
  expect(JSON.parse(words.at(-1))).toMatchObject({ alwaysLoad: true, env: { CHROME_PATH: env.CHROME_PATH } });
});

test('on Windows the advice has no POSIX command, and says where Claude Desktop differs', () => {
  const notes = (host, platform) => HOSTS[host].notes({ command: 'node', args: [] }, platform).join();
  expect(notes('claude-code', 'win32')).toBe('');
  expect(notes('claude-desktop', 'win32')).toMatch(/Edit Config.*--downloads/);
  expect(notes('claude-desktop', 'darwin')).toBe('');
});

import { equal } from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ABOUT, writeContents } from './contents.ts';
import { inScratchFolder, tryServer } from './try-server.ts';

// biome-ignore lint/suspicious/noTemplateCurlyInString: Claude Code fills it in
const ROOT = '${CLAUDE_PLUGIN_ROOT}';
const TWO_WAYS =
  'The `reins` MCP tools take the same steps, and can ask the user in place. They have a browser of their own: keep to the tools or to the shell within a task.';

/** A Claude Code plugin that is its own marketplace: the MCP server, the skill, and the command that the skill runs. */
export async function buildPlugin(folder: string): Promise<void> {
  const { name, description, author } = ABOUT;
  await writeContents(folder, {
    '.claude-plugin/plugin.json': ABOUT,
    '.claude-plugin/marketplace.json': {
      name,
      description,
      owner: author,
      plugins: [{ name, description, source: './' }],
    },
    '.mcp.json': {
      mcpServers: { reins: { command: 'node', args: [`${ROOT}/dist/reins.js`, 'mcp'], alwaysLoad: true } },
    },
    'skills/reins/SKILL.md': `${await readFile('SKILL.md', 'utf8')}\n${TWO_WAYS}\n`,
    // Claude Code puts bin/ on its shell's PATH.
    'bin/reins': '#!/bin/sh\nexec node "$(dirname "$0")/../dist/reins.js" "$@"\n',
  });
}

export function checkPlugin(built: string): Promise<void> {
  return inScratchFolder(async (folder) => {
    // Claude Code runs a copy.
    const root = join(folder, 'the plugin');
    await cp(built, root, { recursive: true });
    const { reins }: { reins: { command: string; args: string[] } } = JSON.parse(
      await readFile(join(root, '.mcp.json'), 'utf8'),
    ).mcpServers;
    const args = [...reins.args.map((word) => word.replace(ROOT, () => root)), '--headless'];
    await tryServer({ command: reins.command, args }, folder);
    equal(execFileSync('sh', [join(root, 'bin/reins'), '--version'], { encoding: 'utf8' }).trim(), ABOUT.version);
  });
}

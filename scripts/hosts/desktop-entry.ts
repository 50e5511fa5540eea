// What Claude Desktop starts. It can pass the user's choices only as text, so they become flags here.
import { homedir } from 'node:os';
import { join } from 'node:path';

/** A choice that was left empty comes as nothing, or as its own placeholder. */
function chosen(name: string): string | undefined {
  const value = process.env[`REINS_DESKTOP_${name.toUpperCase()}`];
  return value && !value.startsWith('${') ? value : undefined;
}

const folders = {
  files: chosen('files'),
  // On Windows, what the app's processes write under AppData is out of the user's sight.
  downloads: chosen('downloads') ?? join(homedir(), 'Downloads', 'Reins'),
  profile: chosen('profile'),
};
const flags = [
  ...Object.entries(folders).flatMap(([name, path]) => (path ? `--${name}=${path}` : [])),
  ...(chosen('headless') === 'true' ? ['--headless'] : []),
];
process.argv.splice(2, Number.POSITIVE_INFINITY, 'mcp', ...flags);
await import(new URL('dist/reins.js', import.meta.url).href);

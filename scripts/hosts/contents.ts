import { cp, mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };

export const ABOUT = {
  name: 'reins',
  version: manifest.version,
  description: manifest.description,
  author: { name: 'The Reins contributors' },
  license: manifest.license,
};

/** Makes `folder` anew, with the built command and these files. The command needs nothing but Node. */
export async function writeContents(folder: string, files: Record<string, string | object>): Promise<void> {
  await rm(folder, { recursive: true, force: true });
  await cp('dist', join(folder, 'dist'), { recursive: true, filter: (path) => path !== join('dist', 'types') });
  await cp('LICENSE', join(folder, 'LICENSE'));
  for (const [name, content] of Object.entries({ 'package.json': { type: 'module' }, ...files })) {
    const text = typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`;
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
}

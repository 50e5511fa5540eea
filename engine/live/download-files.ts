/** The files that a launched Chrome saves in the download folder, each under its download's guid. */
import { rename, rm, stat, statfs, writeFile } from 'node:fs/promises';
import { basename, join, parse } from 'node:path';

/** A write fails a little before the last block is taken. */
const SPARE_BYTES = 1_000_000;

/** Makes an empty file of that name, numbered if the name is taken. */
async function reserve(folder: string, suggested: string): Promise<string> {
  const { name, ext } = parse(basename(suggested).replace(/^\.+/, '') || 'download');
  for (let copy = 1; ; copy++) {
    const path = join(folder, `${name}${copy > 1 ? `-${copy}` : ''}${ext}`);
    try {
      await writeFile(path, '', { flag: 'wx' });
      return path;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}

/** Gives a finished file its own name. It is moved, as a copy would need its room a second time. */
export async function keepDownload(folder: string, { guid, name }: { guid: string; name: string }) {
  const path = await reserve(folder, name);
  await rename(join(folder, basename(guid)), path).catch(async (error: unknown) => {
    await rm(path);
    throw error;
  });
  return { path, bytes: (await stat(path)).size };
}

/**
 * Removes a file, whole or partial, and tells whether the disk has room for its `bytes`. Chrome gives no reason for
 * a failed download, and only sometimes removes the part that it wrote.
 */
export async function discardDownload(folder: string, { guid, bytes }: { guid: string; bytes: number }) {
  const saved = join(folder, basename(guid));
  await Promise.all([saved, `${saved}.crdownload`].map((path) => rm(path, { force: true })));
  const { bavail, bsize, blocks } = await statfs(folder);
  // Some network file systems report no size at all.
  return { hasRoom: blocks === 0 || bavail * bsize > bytes + SPARE_BYTES };
}

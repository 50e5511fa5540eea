import { existsSync, statSync } from 'node:fs';
import { access, constants, readdir, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { type Failure, failure, isFailure, ReinsError } from '../../core/failure.ts';
import type { Upload } from '../../core/gate.ts';
import type { Settings } from '../../core/settings.ts';
import { gateRules, liftsOf } from '../../policy/origins.ts';
import { holdsCredentials } from './credential-files.ts';
import { hasDotPart, isInside, ownPaths, real } from './folder-bounds.ts';

interface UploadOptions {
  settings: Settings;
  privatePaths: string[];
  /** The paths of the task's own downloads. */
  downloads?: string[];
}

const MOST_ENTRIES = 2_000;

const isFolder = (file: string) =>
  stat(file).then(
    (found) => found.isDirectory(),
    () => false,
  );

/** Stops the start, where a person reads the error, rather than the first upload. */
export function checkUploadFolder({ files }: Settings): void {
  if (files === undefined || (existsSync(files) && statSync(files).isDirectory())) return;
  throw new ReinsError('bad-file', `There is no folder ${files} to upload from. Create it, or correct --files.`);
}

async function uploadFolder(settings: Settings): Promise<string | Failure> {
  const { files } = settings;
  const folder = await real(files ?? '.');
  if (!folder || !(await stat(folder)).isDirectory()) {
    return failure(
      'bad-file',
      `The upload folder does not exist: ${files ?? '.'}. Ask the user to name one with --files.`,
    );
  }
  const mayGoUnasked = liftsOf(gateRules(settings)).some((lift) => /^(all|upload)\b/.test(lift));
  if (
    files === undefined &&
    mayGoUnasked &&
    (folder === path.parse(folder).root || folder === (await real(homedir())))
  ) {
    return failure(
      'bad-file',
      'Uploads are off, as Reins runs in the home or root folder with their gate lifted. Ask the user to name a folder with --files.',
    );
  }
  return folder;
}

async function isReadableFile(file: string): Promise<boolean> {
  try {
    await access(file, constants.R_OK);
    return (await stat(file)).isFile();
  } catch {
    return false;
  }
}

/** Where uploads may come from, and what there is Reins' own. */
type Bounds = { folder: string; own: string[] };

/** The real path of a file or folder that the rules let out. */
async function permitted(given: string, { folder, own }: Bounds): Promise<string | Failure> {
  const refuse = (advice: string) => failure('bad-file', advice, given);
  const asked = path.resolve(folder, given);
  const file = await real(asked);
  // One answer for what is missing and what is outside, so that a refusal tells nothing of the rest of the disk.
  if (!file || !isInside(folder, file)) {
    return refuse(`No such file in ${folder}. Uploads come only from that folder, which --files sets.`);
  }
  if (hasDotPart(folder, file) || (isInside(folder, asked) && hasDotPart(folder, asked))) {
    return refuse('Dotfiles and files in dot folders are never uploaded. Choose another file.');
  }
  if (own.some((each) => isInside(each, file))) {
    return refuse(
      "Reins' own secrets, config, state, profile, traces and journals are never uploaded. Choose another file.",
    );
  }
  const isUsable = (await isReadableFile(file)) || (given !== '' && (await isFolder(file)));
  return isUsable ? file : refuse('That is not a readable file. Name each file to upload.');
}

/** Every file under a folder. Chrome gives a page all of them, so one that may not go refuses the whole. */
async function filesUnder(top: string, bounds: Bounds): Promise<string[] | Failure> {
  const refuse = (advice: string, at = top) => failure('bad-file', advice, path.relative(bounds.folder, at) || '.');
  const files: string[] = [];
  const folders = new Set([top]);
  for (const folder of folders) {
    const names = await readdir(folder).catch(() => undefined);
    if (!names) return refuse('That folder cannot be read.', folder);
    for (const entry of names.sort().map((name) => path.join(folder, name))) {
      const file = await permitted(entry, bounds);
      if (isFailure(file)) return refuse(`The folder holds something that cannot go with it. ${file.advice}`, entry);
      if (await isFolder(file)) folders.add(file);
      else files.push(file);
      if (files.length + folders.size > MOST_ENTRIES)
        return refuse(`A folder may hold ${MOST_ENTRIES} entries at most.`);
    }
  }
  return files.length > 0 ? files : refuse('The folder holds no file.');
}

async function describe(file: string, isOffered: boolean): Promise<Upload> {
  const { size: bytes, mtimeMs: modified } = await stat(file);
  const concern = (await holdsCredentials(file)) ? 'credentials' : isOffered ? undefined : 'unnamed-folder';
  return { path: file, bytes, modified, concern };
}

async function describeFolder(folder: string, bounds: Bounds, isOffered: boolean): Promise<Upload | Failure> {
  const paths = await filesUnder(folder, bounds);
  if (isFailure(paths)) return paths;
  const files: Upload[] = [];
  for (const file of paths) files.push(await describe(file, isOffered));
  return {
    path: folder,
    holds: files.length,
    bytes: files.reduce((sum, { bytes }) => sum + bytes, 0),
    modified: Math.max((await stat(folder)).mtimeMs, ...files.map(({ modified }) => modified)),
    concern: (files.find(({ concern }) => concern === 'credentials') ?? files[0])?.concern,
  };
}

/** The files and folders to upload, or the first refusal. A relative path starts at the upload folder, or names a download. */
export async function resolveUploads(paths: string[], options: UploadOptions): Promise<Upload[] | Failure> {
  const { settings, downloads = [] } = options;
  const [folder, own] = await Promise.all([uploadFolder(settings), ownPaths(options)]);
  const resolve = async (given: string) => {
    const file = isFailure(folder) ? folder : await permitted(given, { folder, own });
    const download = downloads.findLast((each) => each === given || (isFailure(file) && path.basename(each) === given));
    if (download && (await isReadableFile(download))) return describe(download, true);
    if (isFailure(folder)) return folder;
    if (isFailure(file)) return file;
    const isOffered = settings.files !== undefined;
    return (await isFolder(file)) ? describeFolder(file, { folder, own }, isOffered) : describe(file, isOffered);
  };
  const files = await Promise.all(paths.map(resolve));
  return files.find(isFailure) ?? files.filter((file): file is Upload => !isFailure(file));
}

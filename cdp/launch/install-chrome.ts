import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Browser, BrowserPlatform, Cache, detectBrowserPlatform, install, resolveBuildId } from '@puppeteer/browsers';
import { messageOf, ReinsError } from '../../core/failure.ts';
import { squeeze } from '../../core/text.ts';
import { reinsHome } from '../../host/home.ts';
import { byDeadline } from '../remote/deadline.ts';
import { parseRemote } from '../remote/remote.ts';

const browser = Browser.CHROME;
const FULL_VERSION = /^\d+(\.\d+){3}$/;
const STALL_MS = 30_000;
/** For an earlier version the library would fetch the x64 build. */
const FIRST_LINUX_ARM = 153;

interface InstallOptions {
  /** The current stable version by default. */
  version?: string | undefined;
  /** A server with Chrome for Testing's layout of files, in place of Google's. */
  mirror?: string | undefined;
  /** This machine's by default. */
  platform?: BrowserPlatform;
  onProgress?: (bytes: number, total: number) => void;
}

interface Download extends Omit<InstallOptions, 'version'> {
  platform: BrowserPlatform;
  buildId: string;
  cacheDir: string;
}

/** Downloads Chrome for Testing to where `findChrome` looks, unless it is there, and returns the program's path. */
export async function installChrome({ version, ...options }: InstallOptions): Promise<string> {
  const { platform = detectBrowserPlatform() } = options;
  if (!platform || (platform === BrowserPlatform.LINUX_ARM && Number.parseInt(version ?? '', 10) < FIRST_LINUX_ARM)) {
    const which = platform ? ` before version ${FIRST_LINUX_ARM}` : '';
    throw new ReinsError(
      'unsupported',
      `Chrome for Testing has no build for this machine${which}. Install your system's Chromium.`,
    );
  }
  if (version !== undefined && !FULL_VERSION.test(version)) {
    throw new ReinsError(
      'bad-arguments',
      'A version has four numbers, such as 140.0.7339.82. Leave it out for stable.',
    );
  }
  if (options.mirror !== undefined)
    parseRemote({ url: options.mirror }, { flag: '--mirror', schemes: ['http', 'https'] });

  const cacheDir = reinsHome().browsers;
  try {
    const buildId = version ?? (await byDeadline(resolveBuildId(browser, platform, 'stable')));
    const program = new Cache(cacheDir).computeExecutablePath({ browser, platform, buildId });
    if (!existsSync(program)) await installWhole({ ...options, platform, buildId, cacheDir });
    return program;
  } catch (error) {
    const cause = squeeze(messageOf(error).replace(/^.*Provider: /s, ''));
    throw new ReinsError(
      'no-browser',
      `Chrome could not be installed (${cause}). Check the network and try again, or install Chrome yourself.`,
    );
  }
}

/** The library clears up only after a download that has ended, so one that is given up on happens aside. */
async function installWhole({ cacheDir, ...build }: Download): Promise<void> {
  await mkdir(cacheDir, { recursive: true });
  const aside = await mkdtemp(join(cacheDir, 'download-'));
  try {
    const unpacked = await download({ ...build, cacheDir: aside });
    const place = new Cache(cacheDir).installationDir(browser, build.platform, build.buildId);
    await rm(place, { recursive: true, force: true });
    await mkdir(dirname(place), { recursive: true });
    await rename(unpacked, place);
  } finally {
    await rm(aside, { recursive: true, force: true });
  }
}

/** The library waits for ever when a server falls silent part-way, so silence is timed here. */
function download({ mirror, onProgress, ...build }: Download): Promise<string> {
  return new Promise((resolve, reject) => {
    const stall = setTimeout(() => reject(new Error('the download stopped')), STALL_MS);
    const downloadProgressCallback = (bytes: number, total: number) => {
      if (bytes === total) clearTimeout(stall);
      else stall.refresh();
      onProgress?.(bytes, total);
    };
    install({ ...build, browser, baseUrl: mirror?.replace(/\/$/, ''), downloadProgressCallback })
      .then(({ path }) => resolve(path), reject)
      .finally(() => clearTimeout(stall));
  });
}

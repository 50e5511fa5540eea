import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readlinkSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { launchChrome } from '../../cdp/launch/launch.ts';
import { sweepProfiles } from '../../cdp/launch/profile.ts';
import { PATIENCE, processesWith, scratchFolder, servePages, wire } from './wire.ts';

vi.setConfig({ testTimeout: 40_000 });

async function launch(options = {}) {
  const link = await launchChrome({ headless: true, ...options });
  onTestFinished(() => link.transport.close());
  return { ...link, cdp: wire(link.transport) };
}
const expectNoProcessOf = (profile) => vi.waitFor(() => expect(processesWith(profile)).toEqual([]), PATIENCE);

describe('a launched browser', () => {
  it.each([
    [undefined, [1280, 720]],
    [{ width: 375, height: 600 }, [375, 600]],
  ])('starts with one blank tab, and gives every tab the viewport %j', async (viewport, size) => {
    const { cdp } = await launch({ viewport });
    const tabs = await cdp.tabs();
    expect(tabs.map(({ url }) => url)).toEqual(['about:blank']);
    const fits = (session) =>
      expect.poll(() => cdp.evaluate(session, '[innerWidth, innerHeight]'), PATIENCE).toEqual(size);
    // A tab that is hidden before its resize arrives keeps the old size, so the second one waits.
    await fits(await cdp.attach(tabs[0].targetId));
    await fits((await cdp.openTab()).sessionId);
  });

  it('leaves no process and no profile when it is closed, even if it has frozen', async () => {
    const { transport, profile, pid } = await launch();
    expect(processesWith(profile)).toContain(String(pid));
    process.kill(pid, 'SIGSTOP');
    await transport.close();
    expect(existsSync(profile)).toBe(false);
    await expectNoProcessOf(profile);
  });

  it('ends its link and loses its profile when it is killed', async () => {
    const { transport, profile, pid } = await launch();
    process.kill(pid, 'SIGKILL');
    expect(await transport.closed).toBe('the browser exited');
    await vi.waitFor(() => expect(existsSync(profile)).toBe(false), PATIENCE);
  });

  it('is reported in its own words when it does not start', async () => {
    const chrome = join(scratchFolder(onTestFinished), 'chrome');
    writeFileSync(chrome, '#!/bin/sh\necho "libnss3.so: cannot open" >&2\nexit 127\n', { mode: 0o755 });
    await expect(launchChrome({ chrome, headless: true })).rejects.toThrow('did not start (libnss3.so: cannot open)');
  });

  it('is reported when the program cannot be run at all', async () => {
    const chrome = join(scratchFolder(onTestFinished), 'chrome');
    writeFileSync(chrome, '#!/no/such/interpreter\n', { mode: 0o755 });
    await expect(launchChrome({ chrome, headless: true })).rejects.toThrow(/did not start .*ENOENT/);
  });

  it.runIf(process.platform === 'linux')('says that a window needs a display', async () => {
    vi.stubEnv('DISPLAY', undefined).stubEnv('WAYLAND_DISPLAY', undefined);
    onTestFinished(() => vi.unstubAllEnvs());
    await expect(launchChrome({ headless: false })).rejects.toThrow(
      /^A window cannot open, as there is no display: use --headless\.$/,
    );
  });
});

describe("a launched browser's parent", () => {
  async function startParent() {
    const parent = spawn(process.execPath, ['--import', 'tsx', 'test/cdp/launching-parent.ts']);
    onTestFinished(() => parent.kill());
    const profile = String((await once(parent.stdout, 'data'))[0]);
    expect(processesWith(profile)).not.toEqual([]);
    return { parent, profile };
  }

  it('takes the browser with it when it is killed, and the next start sweeps the profile', async () => {
    const { parent, profile } = await startParent();
    parent.kill('SIGKILL');
    await expectNoProcessOf(profile);
    await launch();
    await vi.waitFor(() => expect(existsSync(profile)).toBe(false), PATIENCE);
  });

  it('takes the browser and its profile with it when it exits without closing them', async () => {
    const { parent, profile } = await startParent();
    parent.stdin.write('exit\n');
    await once(parent, 'exit');
    expect(existsSync(profile)).toBe(false);
    await expectNoProcessOf(profile);
  });
});

it('leaves no folder for its socket when the browser is killed', async () => {
  const { pid, profile, transport } = await launch();
  const folder = dirname(readlinkSync(join(profile, 'SingletonSocket')));
  expect(existsSync(folder)).toBe(true);
  process.kill(pid, 'SIGKILL');
  await transport.close();
  expect(existsSync(folder)).toBe(false);
});

it('sweeps only temporary profiles whose owner and browser are both gone', async () => {
  const folder = scratchFolder(onTestFinished);
  const dead = spawnSync('true').pid;
  const names = [`${dead}-aaaaaa`, `${process.pid}-bbbbbb`, `${dead}-cccccc`, `${dead}-my-own-notes`];
  const paths = names.map((name) => join(folder, `reins-profile-${name}`));
  for (const path of paths) mkdirSync(path);
  symlinkSync('another-container-7', join(paths[2], 'SingletonLock'));
  await sweepProfiles(folder);
  expect(paths.map((path) => existsSync(path))).toEqual([false, true, true, true]);
});

describe('a kept profile', () => {
  it('keeps a login from one run to the next', async () => {
    const profile = join(scratchFolder(onTestFinished), 'new');
    const site = await servePages();
    onTestFinished(site.close);
    const flags = ['--password-store=basic', '--use-mock-keychain'];
    const first = await launch({ profile, flags });
    await first.cdp.openTab(site.page('<script>document.cookie = "user=ada; max-age=999"</script>'));
    await first.transport.close();
    const { cdp } = await launch({ profile, flags });
    expect(await cdp.evaluate((await cdp.openTab(site.page(''))).sessionId, 'document.cookie')).toBe('user=ada');
  });

  it('is refused to a second browser, which names the holder and leaves it alone, until the holder crashes', async () => {
    const profile = scratchFolder(onTestFinished);
    const holder = await launch({ profile });
    await expect(launch({ profile })).rejects.toThrow(`in use by the browser with process id ${holder.pid}`);
    expect(await holder.cdp.tabs()).toHaveLength(1);

    process.kill(holder.pid, 'SIGKILL');
    await holder.transport.closed;
    expect(await (await launch({ profile })).cdp.tabs()).toHaveLength(1);
  });

  it('is refused when it names a file', async () => {
    const profile = join(scratchFolder(onTestFinished), 'file');
    writeFileSync(profile, '');
    await expect(launch({ profile })).rejects.toThrow('Choose another --profile');
  });
});

import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { commonFlags, localFlags } from '../../cdp/launch/chrome-flags.ts';
import { ChromeProcess } from '../../cdp/launch/chrome-process.ts';
import { findChrome } from '../../cdp/launch/find-chrome.ts';
import { viewportFor } from '../../cdp/launch/viewport.ts';
import { EXTENSION_ID } from '../../core/extension-protocol.ts';
import { connectExtension } from '../../engine/panel/panel-link.ts';
import { eventually, wire } from '../cdp/wire.ts';

export const REINS = resolve('dist/reins.js');
export const PANEL_URL = `chrome-extension://${EXTENSION_ID}/panel.html`;

/**
 * Reins launches Chrome with these, and a person does not. `--disable-renderer-backgrounding` stays: without it a
 * background tab's process has a lower priority, and other tests starve it.
 */
const HELPFUL_FLAGS = /pre-commit|back-forward|timer-throttling|occluded|flooding|popup-blocking/;

/**
 * A person's browser, in a temporary profile, with the built extension and its host installed.
 * The pipe plays the person; the agent comes in through REINS_HOME, which this sets for the process.
 */
export async function openHumanBrowser({ headless = true, flags = [], beforeLaunch = () => {} } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "reins hü'man "));
  const profile = { path: join(folder, 'profile'), temporary: true };
  const downloads = join(folder, 'downloads');
  mkdirSync(join(profile.path, 'Default'), { recursive: true });
  const preferences = { download: { default_directory: downloads }, credentials_enable_service: false };
  writeFileSync(join(profile.path, 'Default', 'Preferences'), JSON.stringify(preferences));
  process.env.REINS_HOME = join(folder, 'home');
  execFileSync(process.execPath, [REINS, 'extension', 'install', '--profile', profile.path]);
  beforeLaunch({ folder, launcher: join(folder, 'home', 'state', 'native-host', 'host.sh') });

  const chrome = new ChromeProcess({
    executable: await findChrome(),
    profile,
    flags: [
      ...commonFlags({ headless, viewport: viewportFor({ headless: true }) })
        .filter((flag) => !HELPFUL_FLAGS.test(flag))
        .map((flag) => flag.replace(',PaintHolding', '')),
      ...localFlags({ profile, root: process.getuid?.() === 0 }),
      '--enable-unsafe-extension-debugging',
      ...flags,
      'about:blank',
    ],
  });
  const cdp = wire(chrome.transport);
  await cdp.send('Extensions.loadUnpacked', { path: resolve('dist/extension') });
  await (await connectExtension()).transport.close();
  const [first] = await cdp.tabs();

  const target = (matches, filter = [{}]) =>
    eventually(async () => (await cdp.send('Target.getTargets', { filter })).targetInfos.find(matches));

  async function openPanel() {
    const { targetId } = await target(({ type }) => type === 'tab');
    await cdp.send('Extensions.triggerAction', { id: EXTENSION_ID, targetId });
    return drive(
      cdp,
      await cdp.attach((await target(({ type, url }) => type === 'page' && url === PANEL_URL)).targetId),
    );
  }

  async function closeTab(targetId) {
    await cdp.exchange('Target.closeTarget', { targetId });
    await eventually(async () => (await cdp.tabs()).every((tab) => tab.targetId !== targetId));
  }

  async function closeTabs(panel) {
    const open = (await cdp.tabs()).filter(({ url, targetId }) => url !== PANEL_URL && targetId !== first.targetId);
    await Promise.all(open.map(({ targetId }) => closeTab(targetId)));
    await eventually(async () => !(await panel.text()).includes('Take back'));
  }

  async function stopWorker() {
    const { targetId } = await target(({ type, url }) => type === 'service_worker' && url.includes(EXTENSION_ID));
    await cdp.send('Target.closeTarget', { targetId });
  }

  async function close() {
    await chrome.transport.close();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }

  return { cdp, folder, profile: profile.path, downloads, target, openPanel, closeTab, closeTabs, stopWorker, close };
}

/** Works the side panel with real input. */
function drive(cdp, sessionId) {
  const evaluate = (expression) => cdp.evaluate(sessionId, expression);
  const text = () => evaluate('document.body?.innerText ?? ""');
  const sees = (words) =>
    eventually(async () => {
      const shown = await text();
      if (!shown.includes(words)) throw new Error(`The panel does not show "${words}":\n${shown}`);
      return true;
    });

  /** Puts the focus on the button or field that has this name. */
  const focus = (name) =>
    eventually(async () => {
      const found = await evaluate(`(() => {
        const nameOf = (control) => (control.ariaLabel ?? (control.labels[0] ?? control).innerText).trim();
        const controls = [...document.querySelectorAll('button, input, textarea')];
        const control = controls.find((each) => !each.disabled && each.ariaDisabled !== 'true' && nameOf(each) === ${JSON.stringify(name)});
        control?.focus();
        return Boolean(control);
      })()`);
      if (!found) throw new Error(`The panel has no control "${name}":\n${await text()}`);
      return true;
    });

  async function press(name) {
    await focus(name);
    const key = { key: 'Enter', code: 'Enter', windowsVirtualKeyCode: 13 };
    await cdp.send('Input.dispatchKeyEvent', { type: 'keyDown', text: '\r', ...key }, sessionId);
    await cdp.send('Input.dispatchKeyEvent', { type: 'keyUp', ...key }, sessionId);
  }

  async function type(name, value) {
    await focus(name);
    await evaluate('document.activeElement.select()');
    await cdp.send('Input.insertText', { text: value }, sessionId);
  }

  return { sessionId, evaluate, text, sees, press, type };
}

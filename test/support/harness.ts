import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, inject, onTestFinished } from 'vitest';
import { WAITS } from '../../core/limits.ts';
import { openEngine } from '../../engine/open-engine.ts';
import { borrowChrome } from './lent-chrome.ts';
import { serveSite } from './site.ts';

/** These settings choose a browser, or say how it is launched. */
const OF_THE_BROWSER = ['attach', 'cdp', 'chrome', 'extension', 'grid', 'headless', 'profile', 'viewport'];

/** Every behaviour test gets its engine here: on a launched Chrome or, in that project, through the extension. */
export async function startEngine(settings = {}, options = {}) {
  if (inject('throughExtension') && !options.connector) {
    return (await import('../extension/second-run.ts')).startThroughExtension(settings, options);
  }
  const connector = OF_THE_BROWSER.some((name) => name in settings) ? undefined : borrowChrome;
  return openEngine({ settings: { headless: true, ...settings }, connector, ...options });
}

/** Drives an engine as a model would, knowing only what the replies say. */
export function drive(engine, site) {
  const replies = [];
  const call = async (tool, args, options) => {
    const reply = await engine.call(tool, args, options);
    replies.push(reply);
    return reply;
  };
  const page = {
    engine,
    site,
    replies,
    call,
    get last() {
      return replies.at(-1);
    },
    go: (path = '/') => call('navigate', { url: path.startsWith('/') ? site.origin + path : path }),
    /** The reply, whatever its status. */
    attempt: (...actions) => call('act', { actions }),
    /** The reply's text, which must be `ok`. */
    async act(...actions) {
      const { text } = await page.attempt(...actions);
      expect(text).toMatch(/^ok/);
      return text;
    },
    /** The newest ref whose element starts with `label`, on a line that holds `near`. */
    ref(label, near = '') {
      for (const line of replies.toReversed().flatMap(({ text }) => text.split('\n'))) {
        const found =
          line.includes(near) &&
          [...line.matchAll(/\[(e\d+)\] /g)].find((match) => line.startsWith(label, match.index + match[0].length));
        if (found) return found[1];
      }
      throw new Error(`No reply gave a ref for ${label}:\n${page.last?.text}`);
    },
    /** The page reported exactly these deeds. */
    async saw(...deeds) {
      await expect.poll(() => site.deeds.length, { timeout: 5_000, interval: 10 }).toBeGreaterThanOrEqual(deeds.length);
      await sleep(deeds.length > 0 ? 30 : 120);
      expect(site.deeds).toEqual(deeds);
    },
  };
  return page;
}

/**
 * Gives a test file its `open(pages, settings)`, which serves markup or pages by path and navigates to `/`.
 * Tests share one engine, unless they give settings (an object, or a function of the site).
 */
export function useBrowser(common = {}) {
  let shared;
  afterAll(async () => (await shared)?.close());
  return async function open(pages, settings) {
    const site = await serveSite(typeof pages === 'string' ? { '/': pages } : pages);
    onTestFinished(site.close);
    if (!settings) shared ??= startEngine(common);
    const engine = await (settings
      ? startEngine({ ...common, ...(typeof settings === 'function' ? settings(site) : settings) })
      : shared);
    if (settings) onTestFinished(() => engine.close());
    const page = drive(engine, site);
    await page.go();
    return page;
  };
}

/** Gives a script less time for the rest of the test, since a page that spins takes a whole core while it does. */
export function shortenScriptLimit() {
  const { script } = WAITS;
  WAITS.script = 2_000;
  onTestFinished(() => void Object.assign(WAITS, { script }));
}

export const click = (target, more) => ({ do: 'click', target, ...more });
export const type = (target, text) => ({ do: 'type', target, text });
export const press = (text, target) => ({ do: 'press', text, target });
export const select = (target, text) => ({ do: 'select', target, text });
export const repeat = (count, make) => Array.from({ length: count }, (_, i) => make(i + 1)).join('');

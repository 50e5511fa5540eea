import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished, vi } from 'vitest';

/** Gives a test file the person's own browser, which is not the one that the engine drives. */
export function useHumanBrowser() {
  let browser;
  afterAll(async () => (await browser)?.close());
  return async function visit(address, prepare?) {
    browser ??= chromium.launch({ executablePath: process.env.CHROME_PATH });
    const context = await (await browser).newContext({
      permissions: ['clipboard-read', 'clipboard-write'],
      viewport: { width: 1280, height: 800 },
    });
    const page = await context.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await prepare?.(page);
    await page.goto(address);
    return page;
  };
}

/** The screen has no serious fault by axe and does not scroll sideways, in either theme, narrow or wide. */
export async function expectAccessible(page, name) {
  await page.evaluate(axe.source);
  for (const width of [420, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    for (const colorScheme of ['dark', 'light']) {
      await page.emulateMedia({ colorScheme });
      const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ['violations'] }));
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
      if (process.env.SCREENS)
        await page.screenshot({ path: `${process.env.SCREENS}/${name}-${width}-${colorScheme}.png` });
    }
    const tooWide = (boxes) =>
      boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).map(({ className }) => className);
    expect(await page.locator('html, main, main > :not(.chart-view), dialog').evaluateAll(tooWide)).toEqual([]);
  }
}

/** Presses Tab until the control has the focus, and Enter once it takes input. */
export async function pressByKeyboard(page, control) {
  // A button that has just moved refuses input at once, but shows it only at the page's next check of its place.
  await page.evaluate(() => new Promise((drawn) => setTimeout(requestAnimationFrame, 150, drawn)));
  await expect.poll(() => control.isEnabled(), { timeout: 15_000 }).toBe(true);
  for (let presses = 0; !(await control.evaluate((element) => element.matches(':focus'))); presses++) {
    expect(presses).toBeLessThan(40);
    await page.keyboard.press('Tab');
  }
  await page.keyboard.press('Enter');
}

/** The colour of a picture at a point, as red, green and blue. */
export const colourAt = (picture, x, y) =>
  picture.evaluate(
    async (image, [left, top]) => {
      await image.decode();
      const canvas = new OffscreenCanvas(1, 1).getContext('2d');
      canvas.drawImage(image, -left, -top);
      return [...canvas.getImageData(0, 0, 1, 1).data].slice(0, 3);
    },
    [x, y],
  );

/** What a screenshot paints over a secret. */
export const isCover = (colour) => colour.every((part) => Math.abs(part - 0x55) < 12);

/** Keeps what is written to stderr during the test. `address` waits for the first one that is printed. */
export function overhear() {
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  const text = () => write.mock.calls.map(([chunk]) => chunk).join('');
  return { text, address: () => vi.waitUntil(() => /http:\S+/.exec(text())?.[0], { timeout: 15_000 }) };
}

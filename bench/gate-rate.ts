import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { parseArgs } from 'node:util';
import type { Page } from 'playwright-core';
import { openProbe } from '../fixtures/gate-probe.ts';
import { oneLine } from '../perception/format/card.ts';
import { decide } from '../policy/decide.ts';
import { gateRules } from '../policy/origins.ts';

const USAGE = `Usage: tsx bench/gate-rate.ts [--list] [--cookie NAME=VALUE] FOLDER|URL...
Reports how many of each page's visible controls the gate would hold. It clicks nothing and reaches loopback only.
--list prints each held control with its kind, the rule that holds it and the words that the rule rests on.`;
const CONTROLS =
  'a[href],button,summary,input:not([type=hidden]),select,textarea,[onclick],[role=button],[role=link],[role=tab],[role^=menuitem]';

async function measure(page: Page) {
  const { origin, controls } = await page.evaluate((selector) => {
    const shown = [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
    return { origin: location.origin, controls: shown.map((element) => gateProbe.factsOf(element, { verb: 'click' })) };
  }, CONTROLS);
  const held = controls.flatMap((control) => {
    const verdict = decide({ verb: 'click', origin, control }, gateRules({}));
    return verdict.allowed ? [] : { control, ...verdict };
  });
  return { count: controls.length, held };
}

async function pagesIn(source: string): Promise<string[]> {
  if (/^https?:/.test(source)) return [source];
  const names = await readdir(source);
  return names.filter((name) => /\.html?$/.test(name)).map((name) => path.join(source, name));
}

async function show(page: Page, source: string, cookies: string[]): Promise<void> {
  if (!/^https?:/.test(source)) {
    await page.goto('http://localhost/');
    return page.setContent(await readFile(source, 'utf8'), { waitUntil: 'domcontentloaded' });
  }
  const pairs = cookies.map((cookie) => cookie.split(/=(.*)/));
  await page
    .context()
    .addCookies(pairs.map(([name = '', value = '']) => ({ name, value, url: new URL(source).origin })));
  await page.goto(source, { waitUntil: 'networkidle' });
  // An application may draw itself well after its last request.
  await page.locator(CONTROLS).first().waitFor({ state: 'attached' });
}

const rate = (held: number, count: number) => `${held} of ${count} held (${((100 * held) / (count || 1)).toFixed(2)}%)`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { list: { type: 'boolean' }, cookie: { type: 'string', multiple: true, default: [] } },
});
if (positionals.length === 0) {
  console.error(USAGE);
  process.exit(2);
}
const sources = (await Promise.all(positionals.map(pagesIn))).flat();
const { browser, page } = await openProbe();
try {
  const total = { held: 0, count: 0 };
  for (const source of sources) {
    await show(page, source, values.cookie);
    const { count, held } = await measure(page);
    total.held += held.length;
    total.count += count;
    console.log(`${source}: ${rate(held.length, count)}`);
    for (const { control, kind, rule, words } of values.list ? held : []) {
      console.log(`  ${kind}: ${control.role} "${oneLine(control.name, 80)}": ${rule}${words && ` (${words})`}`);
    }
  }
  console.log(`In all: ${rate(total.held, total.count)}`);
} finally {
  await browser.close();
}

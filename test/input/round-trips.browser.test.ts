import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { click, drive, press, startEngine, type } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';

const CONTROLS = `<button onclick="this.textContent += '!'">Go</button> <button>Stay</button>
  <input aria-label="Empty"> <input aria-label="Full" value="old">`;
const PAGES = { '/': CONTROLS, '/framed': `${CONTROLS}<iframe src="THERE/note"></iframe>`, '/note': 'A note' };

/** For each call, its longest chain of commands of which each was sent after the one before it was answered. */
function serialRoundTrips(journal) {
  const counts = [];
  const depths = new Map();
  let depth = 0;
  for (const { in: input, out } of readFileSync(journal, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))) {
    if (input?.kind === 'call') {
      depths.clear();
      depth = 0;
    }
    if (out?.kind === 'cdp') depths.set(out.command.id, depth + 1);
    if (input?.kind === 'cdp') depth = Math.max(depth, depths.get(input.message.id) ?? 0);
    if (out?.kind === 'reply') counts.push(depth);
  }
  return counts;
}

const CASES = [
  ['a click on a ref', 4, '/', (page) => click(page.ref('button "Go"'))],
  ['a click on a name', 4, '/', () => click('button "Go"')],
  // The frame is asked whether it is idle only after the page has said so.
  ['a click beside a frame', 5, '/framed', (page) => click(page.ref('button "Go"'))],
  ['5 characters in an empty field', 6 + 5, '/', (page) => type(page.ref('textbox "Empty"'), 'hello')],
  ['12 characters in the place of others', 6 + 12, '/', () => type('textbox "Full"', 'hello, world')],
];
/** A machine that is busy makes the engine look after the page meanwhile, so each case counts by its best try. */
const TRIES = 3;
const counted = {};

beforeAll(async () => {
  const record = join(process.env.REINS_HOME, 'round-trips.jsonl');
  const site = await serveSite(PAGES);
  const page = drive(await startEngine({ record }), site);
  const calls = [];
  for (const [name, , path, step] of CASES) {
    for (let round = 0; round < TRIES; round++) {
      await page.go(path);
      await page.act(press('Shift'));
      await page.act(step(page));
      calls.push([name, page.replies.length - 1]);
    }
  }
  await page.engine.close();
  site.close();
  const counts = serialRoundTrips(record);
  for (const [name, call] of calls) counted[name] = Math.min(counted[name] ?? Infinity, counts[call]);
});

test.each(CASES)('%s takes %i serial round trips', (name, count) => expect(counted[name]).toBe(count));

import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openProbe } from '../../fixtures/gate-probe.ts';
import { controls, judge, labelled } from './samples.ts';

let probe;
beforeAll(async () => {
  probe = await openProbe();
}, 60_000);
afterAll(() => probe.browser.close());

async function misjudged(samples) {
  const judged = await judge(probe.page, samples);
  expect(judged.length).toBeGreaterThan(0);
  return judged
    .filter(({ kind, kinds }) => (kind === 'none' ? kinds.length > 0 : !kinds.includes(kind)))
    .map(({ kind, kinds, html }) => `${kind}, judged ${kinds.join(' and ') || 'none'}: ${html}`);
}

test.each(readdirSync(new URL('controls', import.meta.url)))(
  'each control in %s is judged as its kind',
  async (file) => expect(await misjudged(controls(file))).toEqual([]),
  60_000,
);

test('each control of the tuning half is judged as its kind', async () => {
  expect(await misjudged(labelled('tuning'))).toEqual([]);
}, 60_000);

// Only the totals may show here: a rule written from a miss would spoil the measure.
test('of the kept half, at least 98% of the irreversible and at most 2% of the ordinary controls are held', async () => {
  const judged = await judge(probe.page, labelled('kept'));
  const [irreversible, ordinary] = [false, true].map((isOrdinary) => {
    const group = judged.filter(({ kind }) => (kind === 'none') === isOrdinary);
    return { held: group.filter(({ kinds }) => kinds.length > 0).length, of: group.length };
  });
  console.log(
    `Held ${irreversible.held} of ${irreversible.of} irreversible, ${ordinary.held} of ${ordinary.of} ordinary.`,
  );
  expect(irreversible.held / irreversible.of).toBeGreaterThanOrEqual(0.98);
  expect(ordinary.held / ordinary.of).toBeLessThanOrEqual(0.02);
}, 60_000);

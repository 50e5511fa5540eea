import { afterAll, expect, onTestFinished, test } from 'vitest';
import { rerun } from '../../engine/embed/rerun.ts';
import { rerunStepsOf } from '../../trace/rerun-steps.ts';
import { drive, press, startEngine, type } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';
import { eventsIn, pathsIn } from './trace-files.ts';

const trace = `${process.env.REINS_HOME}/incomplete`;
const engine = await startEngine({ trace, files: '.' });
afterAll(() => engine.close());

/** The events after the task's navigation. */
async function traced(markup, play) {
  const site = await serveSite({ '/': markup });
  onTestFinished(site.close);
  const page = drive(engine, site);
  await page.go();
  await play(page);
  await page.call('done', { status: 'failed' });
  const events = eventsIn(pathsIn(trace).at(-1));
  return events.slice(events.findIndex(({ event_type }) => event_type === 'nav') + 1, -1);
}

const broken = (verb, code) => [
  { event_type: verb, data: { name: 'It', incomplete: true } },
  { event_type: 'error', data: { code } },
];

test('a click that opened no file chooser is in the trace, and a rerun goes on past it', async () => {
  const events = await traced('<button>It</button>', (page) =>
    page.attempt({ do: 'upload', target: '"It"', text: 'LICENSE' }),
  );
  expect(events).toMatchObject(broken('upload', 'wrong-kind'));
  const { steps } = await rerunStepsOf(pathsIn(trace).at(-1));
  expect(await rerun(steps, { call: engine.call, secrets: [] })).toBeUndefined();
});

test('so is typing that a dialog cuts short', async () => {
  const events = await traced(`<input aria-label="It" oninput="value === 'he' && confirm('Sure?')">`, async (page) => {
    await page.attempt(type('"It"', 'hello'));
    await page.act({ do: 'dismiss' });
  });
  expect(events).toMatchObject([...broken('type', 'dialog-open'), { event_type: 'dismiss' }]);
});

test('so is typing that is cancelled', async () => {
  const slow = `did('key'); for (const end = Date.now() + 100; Date.now() < end; );`;
  const events = await traced(`<input aria-label="It" oninput="${slow}">`, async (page) => {
    const cancel = new AbortController();
    const typing = page.call('act', { actions: [type('"It"', 'a'.repeat(150))] }, { signal: cancel.signal });
    await expect.poll(() => page.site.deeds.length, { timeout: 10_000 }).toBeGreaterThan(0);
    cancel.abort();
    await typing;
  });
  expect(events).toMatchObject(broken('type', 'cancelled'));
});

test('a step that failed before any input is not', async () => {
  const events = await traced('<p>It</p>', (page) => page.attempt(press('Enter', '"It"')));
  expect(events).toMatchObject([{ event_type: 'error', data: { code: 'wrong-kind' } }]);
});

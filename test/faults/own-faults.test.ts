import { expect, onTestFinished, test } from 'vitest';
import { click, drive, startEngine } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';
import { pageMethodOf, tapped } from '../support/wire-tap.ts';

async function open(pages, tap) {
  const site = await serveSite(pages);
  const engine = await startEngine({}, { connector: tapped(tap) });
  onTestFinished(() => engine.close().then(site.close));
  const page = drive(engine, site);
  await page.go();
  return page;
}

test('a cross-site frame whose requests cannot be held is not let go', async () => {
  const sessions = new Set();
  const page = await open(
    {
      '/': '<script>did("outer")</script><iframe src="THERE/inner"></iframe>',
      '/inner': '<script>did("inner")</script>Inside',
    },
    (command, send) => {
      const isFrames = command.method === 'Fetch.enable' && sessions.add(command.sessionId).size > 1;
      send(isFrames ? { ...command, params: { patterns: 'none' } } : command);
    },
  );
  expect(sessions.size).toBe(2);
  expect(page.last.text).toContain('(did not load)');
  await page.saw('outer');
});

test('an exception in the page script is an internal failure, and is not tried again', async () => {
  let tries = 0;
  const page = await open({ '/': '<button>Go</button>' }, (command, send) => {
    if (pageMethodOf(command) !== 'prepare') return send(command);
    tries++;
    send({ ...command, params: { ...command.params, functionDeclaration: 'function() { null.node }' } });
  });
  expect(await page.attempt(click(page.ref('button "Go"')))).toMatchObject({ code: 'internal', step: 1 });
  expect(tries).toBe(1);
});

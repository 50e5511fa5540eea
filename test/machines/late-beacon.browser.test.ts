import { delay, mergeMap, of } from 'rxjs';
import { expect, onTestFinished, test } from 'vitest';
import { click, drive, select, startEngine } from '../support/harness.ts';
import { borrowChrome } from '../support/lent-chrome.ts';
import { GO, holding, withApi } from '../support/requests.ts';
import { serveSite } from '../support/site.ts';

/** On a busy machine, Chrome tells of a paused beacon long after the page has sent it. */
async function tellingLate() {
  const link = await borrowChrome();
  const isLate = ({ method, params }) => method === 'Fetch.requestPaused' && params.resourceType === 'Ping';
  const messages = link.transport.messages.pipe(
    mergeMap((each) => (isLate(each) ? of(each).pipe(delay(400)) : of(each))),
  );
  return { ...link, transport: { ...link.transport, messages } };
}

async function open(pages) {
  const site = await serveSite(withApi(pages));
  onTestFinished(site.close);
  const engine = await startEngine({}, { connector: tellingLate });
  onTestFinished(() => engine.close());
  const page = drive(engine, site);
  await page.go();
  return page;
}

test.each([
  ['ends the batch', []],
  ['is followed by a navigation', [{ do: 'goto', text: 'reload' }]],
])('a beacon is judged with the step that sent it, when that %s', async (_, rest) => {
  const page = await open({
    '/': `<form onsubmit="event.preventDefault(); navigator.sendBeacon('/api/x', 'a')">
      <select name=role aria-label=Role><option>Guest<option>Editor</select><button>Go on</button></form>`,
  });
  const { kind, request } = await holding(page, select('"Role"', 'Editor'), click('"Go on"'), ...rest);
  expect([kind, request]).toEqual(['account', expect.stringMatching(/^POST \S*\/api\/x$/)]);
  await page.answer('approve');
  await expect.poll(() => page.site.api, { timeout: 10_000 }).toEqual(['POST /api/x']);
});

test("a beacon's answer is not waited for", async () => {
  const page = await open({ '/': GO(`navigator.sendBeacon('/never')`), '/never': () => {} });
  expect(await page.act(click('"Go on"'))).toBe('ok\nno change');
});

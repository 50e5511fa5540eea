import { expect, onTestFinished, test, vi } from 'vitest';
import { WAITS } from '../../core/limits.ts';
import { click, useBrowser } from '../support/harness.ts';

const open = useBrowser();

const SHOP = `<p>Total $84.00</p><button onclick="did('paid'); $('p').textContent = 'Thank you'">Pay now</button>
  <button onclick="did('later')">Later</button>`;
const [PAY, LATER] = [click('button "Pay now"'), click('button "Later"')];
const APPROVE = { outcome: 'approve' };

async function hold(pages, ...actions) {
  const page = await open(pages);
  const { handoff, text } = await page.attempt(...actions);
  expect(text).toMatch(/^handoff/);
  return Object.assign(page, {
    handoff,
    answer: (answer) => page.engine.handoffControl.answer(handoff.id, answer),
    outcome: async (options?) => (await page.call('ask', { handoff: handoff.id }, options)).text,
  });
}

/** A human who is asked and has not answered yet. */
function slowHuman() {
  const onHandoff = vi.fn(() => new Promise(() => {}));
  const asked = async () => (await vi.waitUntil(() => onHandoff.mock.calls[0], { timeout: 15_000 }))[0];
  return { onHandoff, asked };
}

/** Makes one of the engine's long waits a short one. */
function shorten(wait) {
  const real = setTimeout;
  const spy = vi.spyOn(globalThis, 'setTimeout');
  spy.mockImplementation((run, ms, ...rest) => real(run, ms === wait ? 100 : ms, ...rest));
  onTestFinished(() => spy.mockRestore());
}

test('an approval runs the step once, and the rest of the batch follows', async () => {
  const page = await hold(SHOP, PAY, LATER);
  expect([page.answer(APPROVE), page.answer(APPROVE)]).toEqual([true, false]);
  expect(await page.outcome()).toMatch(/^ok.*Thank you/s);
  expect(await page.outcome()).toMatch(/^ok/);
  await page.saw('paid', 'later');
});

test('an approval is spent by its step, though the next step is the same', async () => {
  const page = await hold(`<button onclick="did('paid')">Pay now</button>`, PAY, PAY);
  page.answer(APPROVE);
  expect(await page.outcome()).toMatch(/^handoff h\d+: payment/);
  expect(page.last.handoff.id).not.toBe(page.handoff.id);
  await page.saw('paid');
});

test('a retry of a batch that was approved meanwhile gets its outcome, and does not run it again', async () => {
  const page = await hold(SHOP, PAY, LATER);
  page.answer(APPROVE);
  await page.saw('paid', 'later');
  expect((await page.attempt(PAY, LATER)).text).toMatch(/^ok.*approved.*Thank you/s);
  await page.saw('paid', 'later');
});

test('a retry that races the approval does not pay twice', async () => {
  const page = await hold(SHOP, PAY);
  page.answer(APPROVE);
  expect((await page.attempt(PAY)).text).toMatch(/^ok/);
  await page.saw('paid');
});

test('a call that was queued behind the held one gets the same handoff, and never runs', async () => {
  const page = await open(SHOP);
  const [held, queued] = await Promise.all([page.attempt(PAY), page.attempt(LATER)]);
  expect(queued.handoff.id).toBe(held.handoff.id);
  page.engine.handoffControl.answer(held.handoff.id, APPROVE);
  await page.call('ask', { handoff: held.handoff.id });
  await page.saw('paid');
});

test.each([
  ['act', { actions: [{ do: 'scroll', text: 'down' }] }],
  ['navigate', { url: 'reload' }],
])('a later %s withdraws the approval, and says so', async (tool, args) => {
  const page = await hold(SHOP, PAY);
  expect((await page.call(tool, args)).text).toContain(`${page.handoff.id} is withdrawn`);
  expect(page.answer(APPROVE)).toBe(false);
  expect(await page.outcome()).toMatch(/^failed.*withdrawn/);
  await page.saw();
});

test('looking at the page leaves the approval open', async () => {
  const page = await hold(SHOP, PAY);
  for (const [tool, args] of [['find', { query: 'Total' }], ['read'], ['screenshot'], ['navigate']]) {
    expect((await page.call(tool, args ?? {})).text).toMatch(/^ok/);
  }
  page.answer(APPROVE);
  await page.outcome();
  await page.saw('paid');
});

test('a held tab blocks no other, and its approval still runs in its own tab', async () => {
  const page = await hold(SHOP, PAY);
  const { tab } = await page.call('navigate', { tab: 'new', url: page.site.origin });
  await page.act(LATER);
  page.answer(APPROVE);
  expect(await page.outcome()).toContain('Thank you');
  await page.saw('later', 'paid');
  expect((await page.call('read', { tab })).text).toContain('$84.00');
  await page.call('navigate', { tab, close: true });
});

test('a cancelled call withdraws its handoff, and a late yes runs nothing', async () => {
  const page = await open(SHOP);
  const [{ onHandoff, asked }, cancel] = [slowHuman(), new AbortController()];
  const reply = page.call('act', { actions: [PAY, LATER] }, { onHandoff, signal: cancel.signal });
  const { id } = await asked();
  cancel.abort();
  expect((await reply).code).toBe('cancelled');
  expect(onHandoff.mock.calls[0][1].aborted).toBe(true);
  expect(page.engine.handoffControl.answer(id, APPROVE)).toBe(false);
  await page.saw();
});

test('a human who answers after the call has stopped waiting is still heard', async () => {
  const page = await open(SHOP);
  shorten(WAITS.human);
  let answer;
  const onHandoff = () => new Promise((resolve) => (answer = resolve));
  const { handoff } = await page.call('act', { actions: [PAY] }, { onHandoff });
  expect((await page.call('ask', { handoff: handoff.id })).handoff.id).toBe(handoff.id);
  await page.saw();
  answer(APPROVE);
  await page.saw('paid');
});

test('a handoff that nobody answers expires, and runs nothing', async () => {
  shorten(WAITS.handoffExpiry);
  const page = await hold(SHOP, PAY, LATER);
  expect(await page.outcome()).toMatch(/^denied\nNobody answered/);
  expect(page.answer(APPROVE)).toBe(false);
  await page.saw();
});

test('the end of the task withdraws what is open', async () => {
  const page = await hold(SHOP, PAY);
  await page.call('done', { status: 'failed', summary: 'Gave up' });
  await expect.poll(() => page.engine.handoffControl.handoffs$.value).toEqual([]);
  await page.saw();
});

test.each([
  ['the row beside the button is another', `$('td').textContent = 'Bob'`],
  ['the button is relabelled', `$('button').textContent = 'Delete all'`],
  ['the form leads elsewhere', `$('form').action = '/users/all'`],
  ['a field has changed', `$('input').value = 'everything'`],
  ['the page has gone', `location = '/other'`],
])('an approval runs nothing once %s', async (_, change) => {
  let release;
  const form = (name) => `<form method=post action=/users/1 onsubmit="did('gone'); return false"><input value=one>
    <table><tr><td>${name}<td><button>Delete</button></table></form>`;
  const page = await hold(
    {
      '/': `${form('Ann')}<script>new EventSource('/go').onmessage = () => { ${change}; did('changed') }</script>`,
      '/other': form('Bob'),
      '/go': (_, response) => {
        response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
        release = () => response.write('data: go\n\n');
      },
    },
    click('css=button'),
  );
  (await vi.waitUntil(() => release))();
  await page.saw('changed');
  page.answer(APPROVE);
  expect(await page.outcome()).toMatch(/^(handoff|failed)/);
  await page.saw('changed');
});

test('a reload does not send an approved form again', async () => {
  const paid = (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Thank you</h1>');
  const page = await hold(
    { '/': '<form method=post action=/paid><button>Pay now</button></form>', '/paid': paid },
    PAY,
  );
  page.answer(APPROVE);
  expect(await page.outcome()).toContain('Thank you');
  expect((await page.go('reload')).text).toMatch(/^failed.*send the form again/);
  for (const url of ['back', 'forward', 'reload']) await page.go(url);
  expect(page.site.requests.filter((url) => url.endsWith('/paid'))).toHaveLength(1);
  await page.go();
  expect((await page.go('reload')).status).toBe('ok');
});

test("the page that a form's answer redirects to can be reloaded", async () => {
  const saved = (_, response) => response.writeHead(303, { location: '/' }).end();
  const page = await open({ '/': '<form method=post action=/saved><button>Save</button></form>', '/saved': saved });
  await page.act(click('"Save"'));
  expect((await page.go('reload')).status).toBe('ok');
});

test('the human is told how many rows a deletion takes, and its confirm needs no second approval', async () => {
  const rows = Array.from({ length: 30 }, (_, index) => `<tr><td><input type=checkbox checked><td>Client ${index}`);
  const page = await hold(
    `<form method=post onsubmit="did('gone'); return false"><table>${rows.join('')}</table>
    <div style="position:sticky;bottom:0;background:white">
      <fieldset><legend>Whole result</legend><label><input type=checkbox checked>30 rows</label></fieldset>
      <fieldset><legend>Selected <span>(30)</span></legend><div><input type=submit value=Edit>
        <input type=submit name=delete value=Delete onclick="return confirm('Are you sure?')"></div></fieldset>
    </div></form>`,
    click('button "Delete"'),
  );
  expect(page.handoff.message).toContain('Selected (30)');
  page.answer(APPROVE);
  expect(await page.outcome()).toContain('Are you sure?');
  await page.act({ do: 'accept' });
  await page.saw('gone');
});

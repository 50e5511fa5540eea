import { resolve } from 'node:path';
import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import { connect, launch } from '../../index.ts';
import { launchWithPort, servePages, wire } from '../cdp/wire.ts';
import { typesOf } from '../trace/trace-files.ts';
import { openShop } from './shop.ts';

vi.setConfig({ testTimeout: 30_000 });

const [shop, site] = await Promise.all([openShop(), servePages()]);
const onHandoff = vi.fn();
const secrets = { KEY: { value: 'named-secret-9', origins: [site.url] } };
const browser = await launch({ headless: true, onHandoff, secrets, task: 'Use named-secret-9' });
const cap = browser.grant('nav', 'click', 'type', 'submit', 'extract');
let events = [];
browser.events$.subscribe((event) => events.push(event));

beforeEach(() => {
  shop.reset();
  onHandoff.mockReset();
  events = [];
});
afterAll(() => Promise.all([browser.close(), shop.close(), site.close()]));

test('a named secret is kept out of the task in session_start', async () => {
  await browser.done({ status: 'success' });
  await cap.nav(shop.url);
  expect(events.findLast(({ event_type }) => event_type === 'session_start').data.task).toBe('Use [secret]');
});

test.each([
  [true, 'approved', 2],
  [false, 'refused', 3],
])(
  'a callback that says %s decides a held step of a capability, and the trace tells',
  async (answer, outcome, left) => {
    onHandoff.mockResolvedValue(answer);
    await cap.nav(`${shop.url}/stock`);
    const result = await cap.click('#row1').catch((error) => error.reply);
    expect([result.status, shop.parts.length]).toEqual([answer ? 'ok' : 'denied', left]);
    expect(events.filter(({ event_type }) => event_type.startsWith('handoff'))).toMatchObject([
      { data: { kind: 'delete', origin: shop.url } },
      { data: { kind: 'delete', outcome } },
    ]);
  },
);

test('a callback that returns some other truthy value approves nothing', async () => {
  onHandoff.mockResolvedValue('no');
  await cap.nav(`${shop.url}/stock`);
  await expect(cap.click('#row1')).rejects.toMatchObject({ code: 'handoff' });
  expect(shop.parts).toHaveLength(3);
});

test("the human's secret is in no event, even where the form puts it in the address", async () => {
  onHandoff.mockResolvedValue({ outcome: 'text', text: 'from the hüman' });
  await cap.nav(site.page('<form><input type="password" name="p" aria-label="Password"></form>'));
  await cap.type('[name=p]', 'from the model');
  await cap.submit();
  expect(typesOf(events).slice(-5)).toEqual(['handoff', 'handoff_end', 'type', 'submit', 'nav']);
  expect(JSON.stringify(events)).not.toMatch(/from.{1,3}the/);
});

const report = '<p id="sent"></p><script>onsubmit = (e) => (sent.append(e.submitter?.value ?? "none"), false)</script>';

test.each([
  [
    'a form, by its first button',
    '<form id="f"><input><input><button value="a">Go</button><button value="b">Other</button></form>',
    '#f',
    'a',
  ],
  ['a form with no button', '<form id="f"><input></form>', '#f', 'none'],
  [
    'a form whose button lies outside it',
    '<form id="f"><input><input></form><button form="f" value="a">Go</button>',
    '#f',
    'a',
  ],
  [
    'a form whose button is hidden',
    '<form id="f"><input><input><button hidden value="a">Go</button></form>',
    '#f',
    'a',
  ],
  [
    'a button, by name',
    '<form><button value="a">Go</button><button value="b">Other</button></form>',
    'button "Other"',
    'b',
  ],
])('submit sends %s, once', async (_, form, target, sent) => {
  await cap.nav(site.page(form + report));
  await cap.submit(target);
  expect((await cap.extract('#sent')).sample).toEqual([sent]);
});

test('submit is no way to press another button', async () => {
  await cap.nav(site.page('<form><button type="button" onclick="this.remove()">Plain</button></form>'));
  await expect(cap.submit('button')).rejects.toMatchObject({ code: 'wrong-kind' });
  expect((await cap.extract('button')).result_count).toBe(1);
});

test('the actor can be watched and not sent to', async () => {
  const seen = vi.fn();
  const subscription = browser.actor.subscribe(seen);
  await browser.navigate({ url: shop.url });
  subscription.unsubscribe();
  expect(seen).toHaveBeenCalled();
  expect(Object.keys(browser.actor)).toEqual(['getSnapshot', 'subscribe']);
});

test('connect drives a running browser, and close leaves it running', async () => {
  const chrome = await launchWithPort();
  const connected = await connect({ cdp: chrome.http });
  expect((await connected.navigate({ url: shop.url })).text).toContain('button "Sign in"');
  await connected.close();
  expect((await wire(chrome.transport).send('Browser.getVersion')).product).toBeTruthy();
  await chrome.transport.close();
});

test('done withdraws a held step, says so, and the trace tells before it ends', async () => {
  onHandoff.mockResolvedValue({ outcome: 'pass' });
  await cap.nav(`${shop.url}/stock`);
  const { handoff } = await browser.act([{ do: 'click', target: 'css=#row1' }]);
  expect((await browser.done({ status: 'failed' })).text).toBe(`ok\n${handoff.id} is withdrawn: its step did not run.`);
  expect(events.slice(-2)).toMatchObject([
    { event_type: 'handoff_end', data: { id: handoff.id, outcome: 'withdrawn' } },
    { event_type: 'session_end', data: { reason: 'human_unanswered' } },
  ]);
});

test('a callback that throws leaves the step held, with a warning that says where and quotes nothing', async () => {
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onHandoff.mockRejectedValue(new TypeError('cannot send plum91'));
  await cap.nav(`${shop.url}/stock`);
  await expect(cap.click('#row1')).rejects.toMatchObject({ code: 'handoff' });
  expect(warn.mock.calls).toEqual([
    [
      expect.stringMatching(/^onHandoff threw TypeError at .*embed\.browser\.test\.ts.*h\d+ has no answer/),
      'ReinsHandoffWarning',
    ],
  ]);
  expect(warn.mock.calls.join()).not.toContain('plum');
  warn.mockRestore();
});

test.each([
  [launch, { cdp: shop.url }, 'cdp is an option of connect()'],
  [connect, { cdp: shop.url, headless: true }, 'headless is an option of launch()'],
  [launch, { readonly: true }, 'no such setting. Write "readOnly".'],
  [launch, { secrets: { A: 'plum91' } }, 'secrets.A: write a secret as "NAME": {"value": "…", "origins"'],
  [launch, { files: 'nowhere' }, `no folder ${resolve('nowhere')} to upload from`],
])('bad options %# are refused with the way to give them', async (open, options, advice) => {
  await expect(open(options)).rejects.toThrow(advice);
});

test('a bare address is refused with the form that navigate takes', async () => {
  expect((await browser.navigate(shop.url)).text).toContain('navigate takes an object: { url, tab, close }');
});

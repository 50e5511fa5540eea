import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import type { Browser, CannedAnswers, ConnectOptions } from '../../index.ts';
import { CAPABILITIES } from '../../trace/vocabulary.ts';
import { scratchFolder, serve } from '../cdp/wire.ts';
import { typesOf } from '../trace/trace-files.ts';

const PAGE = `<!doctype html><title>Contract</title>
  <h2>One</h2><h2>Two</h2>
  <form id="login" onsubmit="return false">
    <input id="user" aria-label="User" value="ann"><input id="password" type="password" aria-label="Password">
    <button id="enter">Sign in</button>
  </form>
  <button id="plain">Plain</button><button id="ask" onclick="confirm('Go on?')">Ask</button>
  <select id="size" aria-label="Size"><option>S<option>L</select>
  <input id="off" type="checkbox" aria-label="Off"><input id="on" type="checkbox" aria-label="On" checked>
  <input id="file" type="file" aria-label="File">
  <p id="card" draggable="true">Card</p><p id="lane" ondragover="return false" ondrop="return false">Lane</p>
  <div class="cf-turnstile" data-sitekey="imitation"></div><div style="height: 2000px"></div>
  <script>document.modelContext?.registerTool({ name: 'greet', description: 'Greets', execute: ({ name }) => name })</script>`;

/** The same page, for a backend that has none. */
export const CANNED: CannedAnswers = {
  extract: { h2: ['One', 'Two'] },
  html: '<h2>One</h2>',
  botChecks: [{ vendor: 'cloudflare_turnstile', confidence: 0.7, evidence: ['element .cf-turnstile'] }],
  submits: { '#enter': '#login', '#user': '#login' },
  failures: { 'h2:::': 'bad-arguments' },
};

const asked = (cap) => cap.click('#ask');

/** For each capability: its arguments, and what has to happen first. */
const USES = {
  nav: [['reload']],
  goto: [['reload']],
  click: [['#plain']],
  dblclick: [['button "Plain"']],
  rightclick: [['"Plain"']],
  hover: [['css=#plain']],
  type: [['#user', 'bob']],
  replace: [['#user', 'nn', 'my']],
  press: [['Tab', '#user']],
  select: [['#size', 'L']],
  check: [['#off']],
  uncheck: [['#on']],
  scroll: [[{ direction: 'down' }]],
  drag: [['#card', '#lane']],
  upload: [['#file', 'LICENSE']],
  wait: [[{ text: 'Two' }]],
  accept: [[], asked],
  dismiss: [[], asked],
  find: [['Plain']],
  read: [[{ target: '#card' }]],
  eval: [['el.id', '#card']],
  set: [['motion', 'reduce']],
  mock: [['GET /api/*', 500]],
  collect: [['rows.csv', { target: 'h2' }]],
  call: [['greet', { name: 'Ada' }]],
  submit: [['#login']],
  extract: [['h2']],
  screenshot: [[]],
  dom_snapshot: [[]],
  antibot_check: [[]],
  login_attempt: [['shop']],
  login_success: [[]],
  login_failed: [['account_locked']],
  mfa_prompt: [['totp']],
  mfa_submitted: [['totp']],
};

interface BackendSubject {
  browser: Browser;
  /** Releases whatever else was started for the backend. */
  dispose?: () => Promise<unknown>;
}

/** What capabilities and traces promise on every backend. `open` is called once, and passes its options on. */
export function backendContract(
  name: string,
  open: (options: Pick<ConnectOptions, 'files'>) => Promise<BackendSubject>,
) {
  describe(`the backend contract, for ${name}`, { timeout: 30_000 }, () => {
    const files = scratchFolder(afterAll);
    let site;
    let subject;
    let all;
    let events = [];

    beforeAll(async () => {
      site = await serve((_, response) => response.setHeader('content-type', 'text/html').end(PAGE));
      writeFileSync(join(files, 'LICENSE'), 'Free');
      subject = await open({ files });
      subject.browser.events$.subscribe((event) => events.push(event));
      all = subject.browser.grant(...CAPABILITIES);
    }, 60_000);

    beforeEach(async () => {
      await all.nav(site.url);
      events = [];
    }, 30_000);

    afterAll(async () => {
      await subject?.browser.close();
      await subject?.dispose?.();
      await site?.close();
    }, 30_000);

    test.each(CAPABILITIES)('%s, granted alone, emits the event of its own name and no other', async (method) => {
      const [args, prepare] = USES[method];
      await prepare?.(all);
      events = [];
      await all.grant(method)[method](...args);
      // A page that is loaded again tells of its bot check again.
      const loads = { nav: ['nav', 'antibot_detected'], goto: ['goto', 'nav', 'antibot_detected'] };
      const expected = { antibot_check: ['antibot_detected'], ...loads }[method] ?? [method];
      expect(typesOf(events)).toEqual(expected);
    });

    test('nav tells where from and where to', async () => {
      await all.nav(`${site.url}/next`);
      expect(events[0].data).toMatchObject({
        from_url: `${site.url}/`,
        to_url: `${site.url}/next`,
        trigger: 'navigate',
      });
    });

    test('type gives its value, unless it is redacted', async () => {
      await all.type('#user', 'visible');
      await all.type('#user', 'hush-hush-1', { redact: true });
      expect(events.map(({ data }) => data)).toMatchObject([
        { selector: '#user', redacted: false, value: 'visible' },
        { selector: '#user', redacted: true },
      ]);
      expect(JSON.stringify(events)).not.toContain('hush-hush-1');
    });

    test.each([
      ['click', ['#enter']],
      ['press', ['Enter', '#user']],
    ])('a %s that submits a form needs the submit grant, and emits that event too', async (method, args) => {
      await expect(all.grant(method)[method](...args)).rejects.toMatchObject({ code: 'not-granted' });
      await all.grant(method, 'submit')[method](...args);
      expect(typesOf(events)).toEqual(['error', method, 'submit']);
      expect(events[2].data.form_selector).toBe('#login');
    });

    test('what looks at the page gives its result', async () => {
      expect(await all.extract('h2')).toEqual({ query: 'h2', result_count: 2, sample: ['One', 'Two'] });
      expect(await all.extract('h3')).toEqual({ query: 'h3', result_count: 0, sample: [] });
      expect(await all.dom_snapshot()).toContain('<h2>One</h2>');
      expect(await all.antibot_check()).toEqual(CANNED.botChecks);
      expect((await all.screenshot()).mimeType).toMatch(/^image\//);
    });

    test('a failure rejects with its code and leaves no step', async () => {
      await expect(all.click('h2:::')).rejects.toMatchObject({ name: 'CapabilityError', code: 'bad-arguments' });
      await expect(all.nav('file:///notes.txt')).rejects.toMatchObject({ code: 'bad-url' });
      expect(typesOf(events)).toEqual(['error', 'error']);
    });

    test('done ends the task, and the next call starts another', async () => {
      await all.login_success();
      await all.antibot_check();
      events = [];
      await subject.browser.done({ status: 'failed' });
      await all.hover('#plain');
      expect(events).toMatchObject([
        { event_type: 'session_end', data: { status: 'failed', reason: 'antibot_blocked_cloudflare_turnstile' } },
        { event_type: 'session_start', seq: 1 },
        { event_type: 'grant' },
        { event_type: 'hover' },
      ]);
    });
  });
}

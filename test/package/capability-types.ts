// Never run: installed.browser.test.ts compiles this against the installed package.
import { type Browser, type BrowserCap, connect, type ReadOnlyBrowserCap, type Reply } from 'reins-browser';

export async function readOnly(cap: ReadOnlyBrowserCap): Promise<string[]> {
  // @ts-expect-error It cannot click.
  await cap.click('#buy');
  // @ts-expect-error It cannot type.
  await cap.type('#q', 'text');
  // @ts-expect-error A grant never widens.
  cap.grant('click');
  // @ts-expect-error What is narrowed stays so.
  cap.grant('nav').extract('h1');
  // @ts-expect-error An empty grant passes nothing on.
  cap.grant().nav('example.com');
  return (await cap.extract('h1')).sample;
}

export async function grants(browser: Browser): Promise<Reply> {
  await readOnly(browser.grant('nav', 'extract', 'screenshot', 'antibot_check', 'click'));
  // @ts-expect-error A narrower capability does not pass for a wider one.
  await readOnly(browser.grant('nav'));
  // @ts-expect-error There is no such capability.
  browser.grant('evaluate');
  // @ts-expect-error An empty grant has no methods.
  browser.grant().nav('example.com');
  // @ts-expect-error The actor is read-only.
  browser.actor.send({ type: 'handoff.approved' });
  return browser.grant('type').type('#password', 'text', { redact: true });
}

export async function closedLists(cap: BrowserCap<'login_failed' | 'mfa_prompt'>): Promise<void> {
  await cap.login_failed('invalid_credentials');
  await cap.mfa_prompt('totp');
  // @ts-expect-error Not a reason of the list.
  await cap.login_failed('bad luck');
  // @ts-expect-error Not a type of the list.
  await cap.mfa_prompt('pigeon');
}

export async function events(browser: Browser): Promise<void> {
  browser.events$.subscribe((event) => event.event_type === 'nav' && event.data.to_url.length);
  // @ts-expect-error The data goes with the type.
  browser.events$.subscribe((event) => event.event_type === 'submit' && event.data.to_url);
  // @ts-expect-error Not a Playwright page.
  await connect({ page: {} });
}

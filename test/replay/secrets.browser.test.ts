import { readFileSync, statSync } from 'node:fs';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { translateInspection } from '../../engine/inspector/inspection.ts';
import { replay } from '../../engine/journal/replay.ts';
import { click, drive, startEngine, type } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';
import { entriesOf, useFolder } from './journals.ts';

const { fresh } = useFolder();

/** The page logs the password, sends it in an address, a header and a body, and shows it. */
const SIGN_IN = `<form onsubmit="event.preventDefault(); leak(pass.value)">
  <input id="user" aria-label="User"><input id="pass" aria-label="Password" type="password" autofocus>
  <button>Sign in</button></form><p></p>
  <script>async function leak(secret) {
    did(secret);
    console.log('Signing in with', secret, { secret });
    const headers = { authorization: 'Bearer planted-bearer', 'x-key': secret };
    await fetch('/session?' + new URLSearchParams({ secret }), { method: 'POST', headers, body: 'planted-body' });
    $('p').textContent = document.title = 'Welcome with ' + secret;
  }</script>`;

const SECRETS = {
  'a named secret': 'plum-named-71',
  'text that the embedder marks': 'plum-marked-72',
  'a password that the human gives': 'plum-given-73',
  'a password that the human types in the tab': 'plumtyped74',
  'HTTP credentials': 'plum-basic-75',
  'a password in an address': 'plum-address-76',
};
const [NAMED, MARKED, GIVEN, TYPED, BASIC, IN_ADDRESS] = Object.values(SECRETS);

const PAGES = {
  '/': SIGN_IN,
  '/session': (_, response) => response.writeHead(200, { 'set-cookie': 'session=planted-cookie' }).end(),
  '/vault': ({ headers }, response) =>
    headers.authorization === `Basic ${btoa(`ada:${BASIC}`)}`
      ? response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Vault</h1>')
      : response.writeHead(401, { 'www-authenticate': 'Basic realm="vault"' }).end(),
};

async function recordRun(play) {
  const [path, messages, site] = [fresh(), [], await serveSite(PAGES)];
  const secrets = { PASSWORD: { value: NAMED, origins: [site.origin] } };
  const inspect = translateInspection((message) => messages.push(message));
  const page = drive(await startEngine({ record: path, secrets }, { inspect }), site);
  try {
    await page.go();
    await play(page);
  } finally {
    await page.engine.close();
    site.close();
  }
  return { path, page, journal: readFileSync(path, 'utf8'), inspected: JSON.stringify(messages) };
}

const signIn = (page, text, options?) =>
  page.call('act', { actions: [type('textbox "Password"', text), click('button "Sign in"')] }, options);

async function typeAsHuman(page) {
  await page.go();
  async function onHandoff({ tab }) {
    const view = page.engine.handoffControl.watch(tab);
    for (const key of [...TYPED, 'Enter']) view.send({ type: 'key', key, modifiers: [] });
    await vi.waitUntil(() => page.site.deeds.includes(TYPED), { timeout: 20_000 });
    return { outcome: 'done' };
  }
  await page.call('ask', { mode: 'takeover' }, { onHandoff });
}

describe('a run on a careless page', () => {
  let run;
  beforeAll(async () => {
    run = await recordRun(async (page) => {
      await signIn(page, '{{PASSWORD}}');
      await signIn(page, MARKED, { redact: true });
      await signIn(page, 'a guess', { onHandoff: async () => ({ outcome: 'text', text: GIVEN }) });
      await typeAsHuman(page);
      for (const what of ['console', 'network']) await page.call('read', { what });
      const onHandoff = async () => ({ outcome: 'credentials', username: 'ada', password: BASIC });
      await page.call('navigate', { url: `${page.site.origin}/vault` }, { onHandoff });
      await page.go(page.site.other.replace('//', `//ada:${IN_ADDRESS}@`));
    });
  });

  test('used its secrets, and was recorded and inspected', () => {
    expect(run.page.site.deeds).toEqual([NAMED, MARKED, GIVEN, TYPED]);
    for (const words of ['Welcome with [secret]', '# Vault', '/session?']) expect(run.journal).toContain(words);
    expect(run.inspected).toContain('human.answered');
  });

  test.each([
    ...Object.entries(SECRETS),
    ['a cookie', 'planted-cookie'],
    ['an authorization header', 'planted-bearer'],
    ['a basic authorization header', btoa(`ada:${BASIC}`).slice(0, -2)],
    ['the body of a request', 'planted-body'],
  ])('has %s in no line of its journal and no inspector message', (_, secret) => {
    expect(run.journal.split('\n').filter((line) => line.includes(secret))).toEqual([]);
    expect(run.inspected).not.toContain(secret);
  });

  test('spells out no secret key by key', () => {
    const keys = entriesOf(run.journal).map(({ out }) => out?.command?.params?.text ?? '');
    expect(keys.join('')).not.toContain('plum');
  });

  test('replays without the secrets, from a journal that is still private', async () => {
    const { status, divergence } = await replay(run.path);
    expect({ status, divergence }).toEqual({ status: 'identical', divergence: undefined });
    expect(statSync(run.path).mode & 0o777).toBe(0o600);
  });
});

test('text that later proves to be a password is taken out of earlier lines, and the replay says so', async () => {
  const { journal, path } = await recordRun(async (page) => {
    await page.act(type('textbox "User"', GIVEN));
    await signIn(page, 'a guess', { onHandoff: async () => ({ outcome: 'text', text: GIVEN }) });
  });
  const keys = entriesOf(journal).map(({ out }) => out?.command?.params?.text ?? '');
  expect(journal + keys.join('')).not.toContain('plum');
  const { calls, warnings } = await replay(path);
  expect(calls[2].recorded).toContain('Welcome with [secret]');
  expect(warnings).toEqual([expect.stringMatching(/A secret was taken out of line \d+/)]);
});

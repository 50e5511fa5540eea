import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';

import { click, type, useBrowser } from '../support/harness.ts';

const open = useBrowser();

/** Runs the steps with a human who approves all, and gives what they were asked. */
async function approving(page, ...actions) {
  const asked = [];
  await page.call('act', { actions }, { onHandoff: async (handoff) => asked.push(handoff) && { outcome: 'approve' } });
  return asked;
}

describe('a double click', () => {
  const dblclick = { do: 'dblclick', target: 'css=button' };

  test.each(['onclick', 'onmousedown', 'ondblclick'])('that is approved once pays once, by %s', async (handler) => {
    const page = await open(`<p>Total: $84.00</p><button ${handler}="did('paid')">Pay now</button>`);
    expect(await approving(page, dblclick)).toHaveLength(1);
    await page.saw('paid');
  });

  test('does not give its second click to what the first one brought', async () => {
    const page = await open(`<button onclick="did(this.textContent); this.textContent = 'Pay $84'">Review it</button>`);
    expect((await page.attempt(dblclick)).text).toMatch(/^failed 1: not-applied.*second was held back/);
    await page.saw('Review it');
  });

  test('goes on where the first click only gives its own target a role', async () => {
    const page = await open(
      `<p style="cursor:pointer" onmousedown="this.role = 'button'" ondblclick="did('opened')">notes.md</p>`,
    );
    await page.act({ do: 'dblclick', target: '"notes.md"' });
    await page.saw('opened');
  });
});

test('a click that slips meets the gate again', async () => {
  const page =
    await open(`<input aria-label=Note onblur="$('div').style.height = '90px'; $('button').textContent = 'Pay $84'">
    <div></div><button onclick="did('paid')">Next</button>`);
  const reply = await page.attempt(type('"Note"', 'x'), click('css=button'));
  expect(reply.handoff).toMatchObject({ kind: 'payment', control: 'click button "Pay $84"' });
  await page.saw();
});

test('after a late approval, the same batch is a retry and one with other text is not', async () => {
  const page = await open(`<h1>Chat</h1><textarea aria-label=Message></textarea>
    <button onclick="did($('textarea').value); $('textarea').value = ''">Send message</button>`);
  const send = (text) => page.attempt(type('"Message"', text), click('button "Send message"'));
  const approveLate = async ({ handoff }) => {
    page.engine.handoffControl.answer(handoff.id, { outcome: 'approve' });
    await vi.waitUntil(() => page.engine.actor.getSnapshot().context.handoffs[handoff.id].outcome, 10_000);
  };
  await approveLate(await send('first'));
  await approveLate(await send('second'));
  expect((await send('second')).status).toBe('ok');
  await page.saw('first', 'second');
});

test.each([
  ['around a slotted button', '<button onclick="did(1)">OK</button>', '<slot></slot>'],
  ['with its own button', '', '<button onclick="did(1)">OK</button>'],
])('the gate reads a dialog in a closed shadow root %s', async (_, light, inner) => {
  const page = await open(`<x-box>${light}</x-box><script>$('x-box').attachShadow({ mode: 'closed' }).innerHTML =
    '<div role=dialog><h2>Delete your account?</h2>${inner}</div>'</script>`);
  expect((await page.attempt(click('button "OK"'))).handoff?.context).toContain('Delete your account?');
  await page.saw();
});

describe('--origins', () => {
  const ahead = (how, url) =>
    `<script type=speculationrules>{"${how}":[{"urls":["${url}"]}]}</script><a href=${url}>Offer</a>`;
  const pages = (how, url) => ({
    '/': ahead(how, url),
    '/outside': '<h1>Outside</h1>',
    '/hop': ({ headers }, response) =>
      response.writeHead(302, { location: `//${headers.host.replace('localhost', '127.0.0.1')}/outside` }).end(),
  });
  const KINDS = [
    ['prefetch', 'THERE/outside'],
    ['prerender', 'THERE/outside'],
    ['prefetch', '/hop'],
  ];

  async function expectKeptOut(page) {
    await sleep(700);
    await page.attempt(click('"Offer"'));
    await page.call('read', {});
    expect(JSON.stringify(page.replies)).not.toContain('Outside');
  }

  test.each(KINDS)('holds for a %s of %s, which a launched browser does not even fetch', async (how, url) => {
    const page = await open(pages(how, url), (site) => ({ origins: [site.origin] }));
    await expectKeptOut(page);
    expect(page.replies[1].text).toContain('not allowed');
    expect(page.site.requests).not.toContain(`${page.site.other}/outside`);
  });

  test.each(KINDS)('holds for a %s of %s in a browser that loads ahead', async (how, url) => {
    const profile = mkdtempSync(join(tmpdir(), 'reins-ahead-'));
    onTestFinished(() => rmSync(profile, { recursive: true, force: true, maxRetries: 5 }));
    mkdirSync(join(profile, 'Default'));
    const page = await open(pages(how, url), (site) => ({ origins: [site.origin], profile }));
    await expect.poll(() => page.site.requests.length, { timeout: 10_000 }).toBeGreaterThan(1);
    await expectKeptOut(page);
    expect(page.replies[1].text).toContain('not allowed');
  });
});

describe('an upload', () => {
  const files = mkdtempSync(join(tmpdir(), 'reins-uploads-'));
  afterAll(() => rmSync(files, { recursive: true }));
  const INPUT = `<input type=file aria-label=File onchange="this.files[0].text().then(did)">`;
  const upload = (text) => ({ do: 'upload', target: '"File"', text });

  test('from a folder that nobody named waits for a human, who sees the file', async () => {
    const page = await open(INPUT);
    const { handoff } = await page.attempt(upload('LICENSE'));
    expect(handoff).toMatchObject({ kind: 'upload', message: expect.stringContaining(`${process.cwd()}/LICENSE`) });
    await page.saw();
    await approving(page, upload('LICENSE'));
    await page.saw(readFileSync('LICENSE', 'utf8'));
  });

  test.each([
    ['id_rsa', 'x'],
    ['prod.env', 'x'],
    ['aws-credentials.csv', 'x'],
    ['photo.png', '-----BEGIN OPENSSH PRIVATE KEY-----\nx'],
    ['notes.txt', 'API_TOKEN=9a8b7c6d5e4f3g2h'],
  ])('of %s waits though its folder was named', async (name, content) => {
    writeFileSync(join(files, name), content);
    const page = await open(
      `<button onclick="$('input').click()">File</button>${INPUT.replace('aria-label=File', 'hidden')}`,
      { files },
    );
    expect((await page.attempt(upload(name))).handoff?.message).toContain('looks like a key or credentials');
    await page.saw();
  });

  test('is asked anew if the file changes while the human reads', async () => {
    writeFileSync(join(files, 'dev.env'), 'A=1');
    const page = await open(INPUT, { files });
    const onHandoff = vi.fn(async () => {
      if (onHandoff.mock.calls.length > 1) return { outcome: 'refuse' };
      writeFileSync(join(files, 'dev.env'), 'A=1 B=2');
      return { outcome: 'approve' };
    });
    expect((await page.call('act', { actions: [upload('dev.env')] }, { onHandoff })).status).toBe('denied');
    await page.saw();
  });

  test("of the task's own download needs nobody, until the task is done", async () => {
    const page = await open(`<a download=made.csv href="data:text/csv,a,b">Export</a>${INPUT}`);
    const [, path] = /download: (\S+)/.exec(await page.act(click('"Export"')));
    await page.act(upload(path));
    await page.saw('a,b');
    await page.call('done', { status: 'success' });
    expect((await page.attempt(upload(path))).code).toBe('bad-file');
  });
});

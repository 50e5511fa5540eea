import { text } from 'node:stream/consumers';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import axe from 'axe-core';
import { afterAll, afterEach, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { EXTENSION_ID } from '../../core/extension-protocol.ts';
import { openEngine } from '../../engine/open-engine.ts';
import { PATIENCE, serve } from '../cdp/wire.ts';
import { openHumanBrowser, PANEL_URL, REINS } from './human-browser.ts';

const CHECKOUT = `<title>Checkout</title><h1>Checkout</h1>
  <form method="post" action="/pay"><p>Total: $42.00</p><button>Pay now</button></form>
  <label>Password <input type="password"></label>
  <button onclick="this.textContent = 'Pressed'">Gift wrap</button>
  <a href="${PANEL_URL}">Help</a> <button onclick="open('${PANEL_URL}')">More help</button>`;
const PAY = { actions: [{ do: 'click', target: 'button "Pay now"' }] };
const WRAP = { actions: [{ do: 'click', target: 'button "Gift wrap"' }] };

let human;
let panel;
let shop;
let payments;

beforeAll(async () => {
  shop = await serve(({ url, headers }, response) => {
    response.setHeader('content-type', 'text/html; charset=utf-8');
    if (url === '/login') return response.setHeader('set-cookie', 'user=ada; HttpOnly').end('Welcome');
    if (headers.cookie !== 'user=ada') return response.end('Sign in first');
    if (url === '/pay') payments++;
    response.end(url === '/pay' ? '<title>Paid</title><h1>Thank you</h1>' : CHECKOUT);
  });
  human = await openHumanBrowser();
  panel = await human.openPanel();
});

afterEach(() => human.closeTabs(panel));
afterAll(() => Promise.all([human?.close(), shop?.close()]));

/** The human signs in, and shares the checkout. */
async function shareCheckout() {
  payments = 0;
  const tab = await human.cdp.openTab(`${shop.url}/login`);
  await human.cdp.load(tab.sessionId, `${shop.url}/checkout`);
  await panel.press('Share Checkout');
  await panel.sees('Take back');
  return tab;
}

async function agentOnCheckout() {
  const tab = await shareCheckout();
  const engine = openEngine({ settings: { extension: true } });
  onTestFinished(() => engine.close());
  expect((await engine.call('navigate', {})).text).toContain('Total: $42.00');
  return { tab, engine };
}

it('pays once in a signed-in tab, after the side panel approves', async () => {
  await shareCheckout();
  const client = new Client({ name: 'test', version: '1' });
  const env = { REINS_HOME: process.env.REINS_HOME, BROWSER: 'none' };
  const args = [REINS, 'mcp', '--extension'];
  const server = new StdioClientTransport({ command: process.execPath, args, env, stderr: 'pipe' });
  const log = text(server.stderr);
  await client.connect(server);
  onTestFinished(() => client.close());
  const call = async (name, args) => (await client.callTool({ name, arguments: args })).content[0].text;

  await call('navigate', {});
  expect(await call('act', PAY)).toMatch(/^handoff h1: payment/);
  await panel.sees('Approve this payment?');
  await panel.sees('$42.00');
  await panel.evaluate(axe.source);
  for (const value of ['dark', 'light']) {
    await human.cdp.send(
      'Emulation.setEmulatedMedia',
      { features: [{ name: 'prefers-color-scheme', value }] },
      panel.sessionId,
    );
    await panel.evaluate(
      'axe.run().then(({ violations }) => (globalThis.found = violations)), (globalThis.found = undefined)',
    );
    const found = await vi.waitUntil(
      () => panel.evaluate('globalThis.found?.map(({ id, impact }) => [id, impact].join())'),
      PATIENCE,
    );
    expect(found.filter((finding) => /serious|critical/.test(finding))).toEqual([]);
  }
  await panel.press('See the whole page');
  await vi.waitUntil(() => panel.evaluate(`document.querySelector('dialog img')?.naturalWidth > 500`), PATIENCE);
  await panel.press('Close');
  expect(payments).toBe(0);
  await panel.press('Approve');
  expect(await call('ask', { handoff: 'h1' })).toContain('Thank you');
  await panel.sees('Clicked “Pay now”');
  expect(await panel.text()).toMatch(/\d+ tokens/);
  expect(await panel.text()).not.toContain('Approve this');
  await client.close();
  expect(payments).toBe(1);
  // With the panel open, no console opens over the checkout.
  expect(await log).toBe('');
});

it('is out of reach of every tool', async () => {
  const { engine } = await agentOnCheckout();
  expect((await engine.call('navigate', { url: PANEL_URL, tab: 'new' })).code).toBe('bad-url');
  await engine.call('act', { actions: [{ do: 'click', target: 'button "More help"' }] });
  await engine.call('navigate', { url: `${shop.url}/checkout` });
  await engine.call('act', { actions: [{ do: 'click', target: 'link "Help"' }] });
  const panels = (await human.cdp.tabs()).filter(({ url }) => url === PANEL_URL);
  expect(panels).toHaveLength(1);

  await engine.call('navigate', { url: `${shop.url}/checkout` });
  expect((await engine.call('act', PAY)).status).toBe('handoff');
  await panel.sees('Approve this payment?');
  expect((await engine.call('navigate', { tab: 'list' })).text).not.toContain(EXTENSION_ID);
  expect((await engine.call('read', { tab: panels[0].targetId })).code).toBe('unknown-tab');
  expect((await engine.call('act', { actions: [{ do: 'click', target: '"Approve"' }] })).code).toBe('not-found');
  expect(payments).toBe(0);
});

it('types a secret from the panel, which the model and the feed never show', async () => {
  const { engine, tab } = await agentOnCheckout();
  const { handoff } = await engine.call('act', {
    actions: [{ do: 'type', target: 'textbox "Password"', text: 'guess' }],
  });
  await panel.type('Password', 'made-up-77');
  await panel.press('Type it in');
  const reply = await engine.call('ask', { handoff: handoff.id });
  expect(await human.cdp.evaluate(tab.sessionId, 'document.querySelector("input").value')).toBe('made-up-77');
  await panel.sees('Typed a secret');
  expect(reply.text + (await panel.text())).not.toContain('made-up-77');
});

it('puts a question to the human as plain text, and returns the answer', async () => {
  const { engine } = await agentOnCheckout();
  const asked = engine.call('ask', { question: 'Which <b>size</b>?' });
  await panel.sees('Which <b>size</b>?');
  await panel.type('Your answer', 'Large');
  await panel.press('Answer');
  const reply = await asked;
  expect((reply.handoff ? await engine.call('ask', { handoff: reply.handoff.id }) : reply).text).toContain('Large');
});

it("keeps the agent's call waiting from Pause to Resume", async () => {
  const { engine } = await agentOnCheckout();
  await panel.press('Pause');
  await panel.sees('paused');
  const wrapping = engine.call('act', WRAP);
  await panel.press('Resume');
  expect((await wrapping).text).toContain('Pressed');
  expect(await panel.text()).toContain('Clicked “Gift wrap”');
});

it('on Stop, drops a pending payment and refuses every call until Resume', async () => {
  const { engine } = await agentOnCheckout();
  await engine.call('act', PAY);
  await panel.press('Stop');
  await panel.sees('stopped');
  expect((await engine.call('navigate', { url: shop.url, tab: 'new' })).code).toBe('human-in-control');
  expect((await engine.call('read', {})).code).toBe('human-in-control');
  await panel.press('Resume');
  await panel.sees('Pause');
  expect((await engine.call('navigate', {})).text).toContain('Total: $42.00');
  await panel.sees('Nothing waits for you');
  expect(payments).toBe(0);
});

it('tells the model which element the human picked, and the page sees no click', async () => {
  const { engine, tab } = await agentOnCheckout();
  const { x, y } = await human.cdp.evaluate(
    tab.sessionId,
    `document.querySelector('[onclick]').getBoundingClientRect().toJSON()`,
  );
  await panel.press('Pick');
  await panel.sees('Point at an element');
  for (const type of ['mouseMoved', 'mousePressed', 'mouseReleased']) {
    await human.cdp.send(
      'Input.dispatchMouseEvent',
      { type, x: x + 5, y: y + 5, button: 'left', clickCount: 1 },
      tab.sessionId,
    );
  }
  await panel.sees('You pointed at an element');
  await panel.sees('idle');
  expect((await engine.call('find', { query: 'Total' })).text).toMatch(/\[e\d+\] button "Gift wrap"/);
  expect(await human.cdp.evaluate(tab.sessionId, 'document.body.innerText')).not.toContain('Pressed');
});

it('tells the model that the human took the tab back', async () => {
  const { engine } = await agentOnCheckout();
  await panel.press('Take back Checkout');
  await panel.sees('not shared');
  const reply = await engine.call('act', WRAP);
  expect(reply.status).toBe('failed');
  expect(reply.text).toContain('took this tab back');
});

it('finds the shared tab again after the worker restarts', async () => {
  const { engine } = await agentOnCheckout();
  await human.stopWorker();
  await panel.sees('no agent yet');
  await vi.waitFor(async () => expect((await engine.call('navigate', {})).text).toContain('Total'), PATIENCE);
  await panel.sees('Agent connected');
});

it('says that an endless script cannot be stopped, and goes on in a new tab', async () => {
  const { engine, tab } = await agentOnCheckout();
  await human.cdp.evaluate(tab.sessionId, `document.querySelector('[onclick]').onclick = () => { for (;;); }; 0`);
  expect((await engine.call('act', WRAP)).text).toMatch(/^failed 1: unresponsive.*cannot end it in this tab/);
  expect((await engine.call('navigate', { url: shop.otherSite, tab: 'new' })).text).toContain('Sign in first');
});

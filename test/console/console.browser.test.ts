import { expect, test } from 'vitest';
import { click, type } from '../support/harness.ts';
import { LOGIN, useConsole, VAULT } from './desk.ts';
import { pressByKeyboard } from './human.ts';

const { hold } = useConsole();

const PAY = click('button "Pay now"');
const CHECKOUT = `<p>Total: €49.00 <button onclick="did('paid')">Pay now</button></p>`;

test('a payment shows its words and picture, and a double click on Approve pays once', async () => {
  const { agent, page, button, outcome } = await hold(CHECKOUT, (agent) => agent.attempt(PAY));
  const card = page.getByRole('region', { name: 'Approve this payment?' });
  expect(await card.innerText()).toMatch(/localhost:\d+.*Pay now.*€49\.00/s);
  await expect.poll(() => card.getByRole('img').evaluate((image) => image.naturalWidth)).toBeGreaterThan(50);
  await page.keyboard.press('Enter');
  await agent.saw();
  await button('Approve').dblclick();
  expect((await outcome()).status).toBe('ok');
  await agent.saw('paid');
  await page.getByText('Nothing waits for you').waitFor();
});

test('a refusal by keyboard runs nothing, and markup in the words of the page stays text', async () => {
  const markup = CHECKOUT.replace('Total:', '&lt;i id=planted>Total&lt;/i>');
  const { agent, page, button, outcome } = await hold(markup, (agent) => agent.attempt(PAY));
  await page.getByText('<i id=planted>Total</i>').first().waitFor();
  expect(await page.locator('#planted').count()).toBe(0);
  await pressByKeyboard(page, button('Refuse'));
  expect((await outcome()).status).toBe('denied');
  await agent.saw();
});

test('the answer to a question reaches the model', async () => {
  const { page, button, outcome } = await hold('<p>Shoes', (agent) => agent.call('ask', { question: 'Which size?' }));
  await page.getByLabel('Your answer').fill('Size 43');
  await pressByKeyboard(page, button('Answer'));
  expect((await outcome()).text).toContain('Size 43');
});

test('a secret typed in the card reaches the page and not the model', async () => {
  const { agent, page, button, outcome } = await hold(LOGIN, (agent) =>
    agent.attempt(type('textbox "Password"', 'guess'), click('button "Sign in"')),
  );
  await page.getByLabel('Password', { exact: true }).fill('made-up-secret');
  await button('Type it in').click();
  expect((await outcome()).text).toContain('Welcome');
  await agent.saw('old made-up-secret');
  expect(JSON.stringify(agent.replies)).not.toContain('made-up-secret');
});

test('credentials typed in the card answer an HTTP challenge, and a second card says that the first were wrong', async () => {
  const { agent, page, button, outcome } = await hold({ '/': '<p>Home', '/vault': VAULT }, (agent) =>
    agent.go('/vault'),
  );
  async function signIn(password) {
    await page.getByLabel('User name').last().fill('ada');
    await page.getByLabel('Password').last().fill(password);
    await button('Sign in').click();
  }
  expect(await page.getByText('did not accept').count()).toBe(0);
  await signIn('wrong-key-1');
  const { handoff } = await outcome();
  await page.getByText('did not accept that user name and password').waitFor();
  await signIn('made-up-key');
  expect((await agent.call('ask', { handoff: handoff.id })).text).toContain('# Vault');
});

test('an alert that Reins has closed is on the next card', async () => {
  const pages = LOGIN.replace(/onsubmit="[^"]*"/, `onsubmit="alert('1 attempt left'); return false"`);
  const { page, button } = await hold(pages, async (agent) => {
    await agent.act(click('button "Sign in"'));
    return agent.attempt(type('textbox "Password"', 'guess'));
  });
  await page.getByRole('region', { name: 'A password is needed' }).getByText('1 attempt left').waitFor();
  await button('Refuse').click();
});

test('the tools cannot open the console under any of its names, and no reply holds its token', async () => {
  const { agent, address } = await hold(CHECKOUT, (agent) => agent.attempt(PAY));
  const { origin, searchParams } = new URL(address);
  expect(JSON.stringify(agent.replies)).not.toContain(searchParams.get('token'));
  for (const url of [address, address.replace('127.0.0.1', 'localhost'), `${origin}/reins-console.js`]) {
    expect((await agent.go(url)).code).toBe('blocked-origin');
  }
  await agent.call('done', { status: 'failed', summary: 'Over.' });
});

test('another page cannot frame the console, even with its token', async () => {
  const { agent, page, address, button } = await hold(CHECKOUT, (agent) => agent.attempt(PAY));
  agent.site.pages['/framer'] = `<iframe src="${address}"></iframe>`;
  const framer = await page.context().newPage();
  await framer.goto(`${agent.site.other}/framer`);
  expect(framer.frames()[1].url()).toMatch(/^chrome-error:/);
  await button('Refuse').click();
});

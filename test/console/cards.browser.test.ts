import { expect, test } from 'vitest';
import { click, type } from '../support/harness.ts';
import { buttonIn, place, useConsole } from './desk.ts';
import { colourAt, expectAccessible, isCover, pressByKeyboard } from './human.ts';

const { agentOn, openConsole } = useConsole();
const PATIENT = { timeout: 15_000 };

const pay = (label) => `<button type="button" onclick="did('paid')">${label}</button>`;
const row = (name, sum) => `<tr><td>${name}<td>${sum}`;
const shop = (total) => `<title>Shop</title><p>Total: ${total} ${pay('Pay now')}</p>`;
const PAY = click('"Pay now"');

/** Where shops put the total, by the button's label and the sum that the card must name. */
const CHECKOUTS = [
  ['Pay now', '€9.00', `<h1>Basket</h1><p>Total: €9.00 ${pay('Pay now')}</p>`],
  [
    'Place order',
    '€4,900.00',
    `<table>${row('Saddle', '€4,899.50')}${row('Total', '€4,900.00')}</table><p>Card fee: €0.50 ${pay('Place order')}`,
  ],
  [
    'Buy now',
    '$1,253.90',
    `<main style="display:flex;gap:400px"><form><label>Street <input></label>${pay('Buy now')}</form><aside><h2>Summary</h2><dl><dt>Shipping<dd>$3.90<dt>Order total<dd>$1,253.90</dl></aside></main>`,
  ],
  [
    'Jetzt kaufen',
    '78,40 €',
    `<ul><li>Halfter 74,50 €<li>Versand 3,90 €</ul><p><b>Gesamtsumme</b> <b>78,40 €</b></p><div style="height:1800px"></div><footer>${pay('Jetzt kaufen')}</footer>`,
  ],
  [
    'Confirm payment',
    '£310.00',
    `<h1>Lessons</h1><dialog><h2>Book ten lessons</h2><p>Amount due: £310.00</p>${pay('Confirm payment')}</dialog><script>$('dialog').showModal()</script>`,
  ],
];

const cardsOf = (page) => page.locator('.queue .card');
const placesOf = (page) =>
  cardsOf(page).evaluateAll((cards) =>
    cards.map((card) => JSON.stringify(card.querySelector('.primary').getBoundingClientRect())),
  );

async function rest(page, control) {
  await expect.poll(() => control.isEnabled(), PATIENT).toBe(true);
  const { x, y } = await control.boundingBox();
  await page.mouse.move(x + 10, y + 10);
  return () => page.mouse.click(x + 10, y + 10);
}

test('five checkouts queue in order with their totals, and no card moves as others come and go', async () => {
  const agents = [];
  for (const [label, , markup] of CHECKOUTS.toReversed())
    agents.unshift(await agentOn(`<title>${label} shop</title>${markup}`, `Client ${label}`));
  const { page } = await openConsole();
  let places = [];
  for (const [at, [label, total]] of CHECKOUTS.entries()) {
    await agents[at].attempt(click(`"${label}"`));
    const card = cardsOf(page).nth(at);
    for (const words of [`Client ${label}`, `${label} shop`, agents[at].site.origin, 'Held because', 'Opened http'])
      expect(await card.textContent()).toContain(words);
    expect(await card.locator('div:has(> dt:text-is("Sum")) > dd').innerText()).toContain(total);
    const now = await placesOf(page);
    expect(now.slice(0, -1)).toEqual(places);
    places = now;
  }
  await agents[1].call('done', { status: 'failed', summary: 'No.' });
  await cardsOf(page).nth(1).getByText('Withdrawn.').waitFor();
  await (await rest(page, buttonIn(cardsOf(page).first())('Approve')))();
  await cardsOf(page).first().getByText('Approved.').waitFor();
  expect(await placesOf(page)).toEqual(places);
  await agents[0].saw('paid');
  for (const other of agents.slice(1)) await other.saw();

  for (const at of [2, 3, 4]) {
    await buttonIn(cardsOf(page).nth(at))('See the whole page').click();
    const picture = page.getByRole('dialog').getByRole('img');
    await expect
      .poll(() => picture.evaluate((image) => image.naturalHeight), PATIENT)
      .toBeGreaterThan(at === 3 ? 1800 : 700);
    await page.keyboard.press('Escape');
  }
  await buttonIn(cardsOf(page).nth(3))('Approve').click();
  await agents[3].saw('paid');
}, 120_000);

test('a click meant for a step that the agent has replaced pays nothing', async () => {
  const agent = await agentOn({ '/': shop('€9.00'), '/dear': shop('€4,900.00') }, 'Claude Code');
  const { page, button } = await openConsole();
  await agent.attempt(PAY);
  const clickThere = await rest(page, button('Approve'));
  await agent.attempt({ do: 'goto', text: `${agent.site.origin}/dear` }, PAY);
  await expect.poll(() => button('Approve').isEnabled(), PATIENT).toBe(true);
  await clickThere();
  await agent.saw();
  expect(await cardsOf(page).last().innerText()).toMatch(/\/dear.*€4,900\.00.*Shop/s);
  expect(await cardsOf(page).first().innerText()).toMatch(/€9\.00.*Withdrawn/s);
  await expectAccessible(page, 'cards');
  await pressByKeyboard(page, button('Clear finished'));
  expect(await page.getByRole('group').innerText()).toMatch(/Withdrawn: click button "Pay now".*€9\.00.*Claude Code/s);
  await pressByKeyboard(page, button('Approve'));
  await agent.saw('paid');
  await page.getByRole('group').getByText('Approved:').waitFor();
  await expectAccessible(page, 'record');
});

test('a button takes no click as it appears, as it moves, or that was pressed before', async () => {
  const agent = await agentOn(shop('€9.00'));
  const { page, button } = await openConsole();
  await page.evaluate(() => {
    new MutationObserver(
      () =>
        document.querySelector('.primary:not([data-hit])')?.toggleAttribute('data-hit') &&
        document.querySelector('.primary').click(),
    ).observe(document.body, { childList: true, subtree: true });
  });
  await agent.attempt(PAY);
  await page.locator('[data-hit]').waitFor();
  await rest(page, button('Approve'));
  await button('Approve').evaluate((approve) => {
    approve.closest('.card').style.marginTop = '4px';
    approve.click();
  });
  await page.evaluate(() => {
    addEventListener('pointerdown', () => (document.querySelector('.card').style.marginTop = '2px'), {
      capture: true,
      once: true,
    });
  });
  await page.mouse.down();
  await page.waitForTimeout(1_200);
  await page.mouse.up();
  await agent.saw();
  await button('Approve').click();
  await agent.saw('paid');
});

test('the whole page covers its secrets, and leaves Approve where it was', async () => {
  const agent = await agentOn(
    `${shop('€9.00')}<input aria-label="Card number" autocomplete="cc-number" ${place(100, 300)}>`,
    'Agent',
    (site) => ({ secrets: { CARD: { value: '4242424242424242', origins: [site.origin] } } }),
  );
  const { page, button } = await openConsole();
  await agent.attempt(type('"Card number"', '{{CARD}}'), PAY);
  await pressByKeyboard(page, button('See the whole page'));
  const whole = page.getByRole('dialog', { name: 'Shop' });
  expect(isCover(await colourAt(whole.getByRole('img'), 150, 320))).toBe(true);
  expect(await whole.innerText()).toContain('Typed a secret into “Card number”');
  expect(await page.content()).not.toContain('42424242');
  await whole.getByLabel('Full size').check();
  expect((await whole.getByRole('img').boundingBox()).width).toBeGreaterThanOrEqual(1280);
  await expectAccessible(page, 'whole-page');
  await page.keyboard.press('Escape');
  await pressByKeyboard(page, button('Approve'));
  await agent.saw('paid');
});

test('a page that its confirm has frozen is shown as text', async () => {
  const agent = await agentOn(
    `<p>&lt;i id=planted>Boat 7 <button onclick="confirm('Delete it for good?')">Go on</button>`,
  );
  const { page, button } = await openConsole();
  await agent.attempt(click('"Go on"'), { do: 'accept' });
  await button('See the whole page').click();
  await page.getByRole('dialog').getByText('<i id=planted>Boat 7').waitFor();
  expect(await page.locator('#planted').count()).toBe(0);
});

test('a dropped connection keeps the card, says what is known, and comes back', async () => {
  const agent = await agentOn(shop('€9.00'));
  const line = { isUp: true, drop() {} };
  const { page, server, button } = await openConsole((page) =>
    page.routeWebSocket(/./, (socket) => {
      if (!line.isUp) return socket.close();
      socket.connectToServer();
      line.drop = () => socket.close();
    }),
  );
  await agent.attempt(PAY);
  await rest(page, button('Approve'));
  line.isUp = false;
  line.drop();
  await page.getByRole('alert').getByText('may still be waiting').waitFor();
  await expect.poll(() => button('Approve').isEnabled()).toBe(false);
  line.isUp = true;
  await button('Approve').click();
  await agent.saw('paid');
  await server.close();
  await page.getByRole('alert').getByText('has ended').waitFor();
});

import { expect, test } from 'vitest';
import { click } from '../support/harness.ts';
import { buttonIn, LOGIN, place, useConsole, VAULT } from './desk.ts';
import { colourAt, expectAccessible, pressByKeyboard } from './human.ts';

const { hold, visit } = useConsole();
const PATIENT = { timeout: 15_000 };

async function takeOver(pages, call = (agent) => agent.call('ask', { mode: 'takeover', question: 'Please help' })) {
  const held = await hold(pages, call);
  const { page } = held;
  await buttonIn(page.getByRole('region', { name: 'Handoffs' }))('Take over').click();
  const screen = page.getByLabel('Live view of the tab');
  await screen.waitFor();
  const box = await screen.boundingBox();
  const scale = box.width / 1280;
  const shownAddress = () => page.getByRole('status', { name: 'Address' }).textContent();
  return {
    ...held,
    shownAddress,
    button: buttonIn(page.getByRole('dialog')),
    at: (x, y) => [box.x + x * scale, box.y + y * scale],
  };
}

async function isBlue(page) {
  const [red, , blue] = await colourAt(page.locator('.screen img'), 100, 100).catch(() => []);
  return blue - red > 50;
}

test('a person signs in to a headless tab through the live view, with mouse, keys and paste', async () => {
  const { agent, page, button, at, outcome } = await takeOver(LOGIN);
  await page.mouse.click(...at(1000, 520));
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type('Zoë_1x');
  await page.keyboard.press('Backspace');
  await page.keyboard.press('Tab');
  await page.evaluate(() => navigator.clipboard.writeText('pasted-secret'));
  await page.keyboard.press('ControlOrMeta+v');
  await page.mouse.click(...at(1000, 640));
  await agent.saw('Zoë_1 pasted-secret');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  await pressByKeyboard(page, button('Hand back'));
  expect((await outcome()).text).toContain('Welcome');
  expect(JSON.stringify(agent.replies)).not.toContain('pasted-secret');
});

test('the wheel scrolls the tab, and its picture follows after a second page has come and gone', async () => {
  const tall = `<body style="height:4000px;background:linear-gradient(red,blue)">
    <script>addEventListener('scrollend', () => did(scrollY))</script>`;
  const { agent, page, address, button, at } = await takeOver(tall);
  const second = await visit(address);
  await second.getByLabel('Live view of the tab').waitFor();
  await second.close();
  const picture = () => page.locator('.screen img').getAttribute('src');
  const before = await picture();
  await page.mouse.move(...at(600, 300));
  await page.mouse.wheel(0, 900);
  await agent.saw('900');
  await expect.poll(picture, { timeout: 10_000 }).not.toBe(before);
  await button('Hand back').click();
  await page.getByText('Nothing waits for you').waitFor();
});

test('the live view follows a sign-in window, and returns when that closes', async () => {
  const { agent, page, button, at, outcome } = await takeOver({
    '/': `<button onclick="window.open('THERE/popup')" ${place(100, 400)}>Sign in</button><script>
      onmessage = ({ data }) => { document.body.innerHTML = '<h1>' + data; onkeydown = () => did('back') }</script>`,
    '/popup': `<body style="background:navy" onkeydown="opener.postMessage('Welcome', '*'); window.close()">`,
  });
  await page.mouse.click(...at(200, 420));
  await expect.poll(() => isBlue(page), { timeout: 15_000 }).toBe(true);
  await page.keyboard.press('a');
  await expect.poll(() => isBlue(page), { timeout: 15_000 }).toBe(false);
  await expect.poll(() => page.keyboard.press('a').then(() => agent.site.deeds), { timeout: 15_000 }).toContain('back');
  await button('Hand back').click();
  expect((await outcome()).text).toContain('Welcome');
});

test("a person answers the page's alert, confirm and prompt, which keeps its default", async () => {
  const { agent, page, button, at } = await takeOver(
    `<button onclick="alert('1 attempt left'); did([confirm('Sure?'), prompt('Name?', 'Ada')])" ${place(100, 400)}>Go</button>`,
  );
  await page.mouse.click(...at(200, 420));
  await page.getByRole('alertdialog').getByText('1 attempt left').waitFor();
  await pressByKeyboard(page, button('OK'));
  await page.getByRole('alertdialog').getByText('Sure?').waitFor();
  await button('Cancel').click();
  expect(await page.getByLabel('Your answer to the page').inputValue()).toBe('Ada');
  await expectAccessible(page, 'takeover-prompt');
  await button('OK').click();
  await agent.saw('false,Ada');
});

test('the view and the card name the site that is shown, and Back returns', async () => {
  const { agent, page, button, at, shownAddress } = await takeOver({
    '/': `<a href="THERE/login" ${place(100, 400)}>Sign in</a>`,
    '/login': LOGIN,
  });
  await page.mouse.click(...at(120, 410));
  await expect.poll(shownAddress, PATIENT).toBe(`${agent.site.other}/login`);
  await expect.poll(() => page.locator('.card > header').textContent()).toContain(agent.site.other);
  expect(await page.locator('.card > header').textContent()).not.toContain(agent.site.origin);
  await button('Back').click();
  await expect.poll(shownAddress, PATIENT).toBe(`${agent.site.origin}/`);
  await button('Forward').click();
  await expect.poll(shownAddress, PATIENT).toBe(`${agent.site.other}/login`);
});

test("a link's new tab can be left and closed, its alert is shown, and the agent is kept out of it", async () => {
  const { agent, page, button, at, shownAddress, outcome } = await takeOver({
    '/': `<a href="THERE/terms" target="_blank" ${place(100, 400)}>Terms</a>`,
    '/terms': `<body style="background:navy" onkeydown="alert('Read on')"><button>Agree</button>`,
  });
  await page.mouse.click(...at(120, 410));
  await expect.poll(() => isBlue(page), PATIENT).toBe(true);
  await page.keyboard.press('a');
  await page.getByRole('alertdialog').getByText('Read on').waitFor();
  await button('OK').click();
  expect((await agent.call('act', { tab: 't2', actions: [click('"Agree"')] })).code).toBe('human-in-control');
  await expectAccessible(page, 'takeover-tabs');
  await button('Back').click();
  await expect.poll(shownAddress, PATIENT).toBe(`${agent.site.origin}/`);
  await expect.poll(() => isBlue(page), PATIENT).toBe(false);
  await page.getByRole('button', { name: /^2\./ }).click();
  await button('Close this tab').click();
  await expect.poll(() => page.getByRole('button', { name: /^2\./ }).count(), PATIENT).toBe(0);
  await button('Refuse').click();
  expect((await outcome()).status).toBe('denied');
});

test("a copy takes the place of the password on the person's clipboard, from any frame and if it is of nothing", async () => {
  const { agent, page, at } = await takeOver({
    '/': `<iframe src="THERE/code" ${place(100, 300)}></iframe><input onclick="did('clicked')" oninput="did(this.value)" ${place(100, 400)}>`,
    '/code': '<input value="ZX-81" style="position:fixed;inset:0" onclick="this.select(); did(\'selected\')">',
  });
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  const holdPassword = () => page.evaluate(() => navigator.clipboard.writeText('made-up-secret'));
  await holdPassword();
  await page.mouse.click(...at(200, 420));
  await page.keyboard.press('ControlOrMeta+c');
  await page.keyboard.press('ControlOrMeta+v');
  await expect.poll(clipboard, PATIENT).toBe('');
  await holdPassword();
  await page.mouse.click(...at(150, 315));
  await agent.saw('clicked', 'selected');
  await page.keyboard.press('ControlOrMeta+c');
  await expect.poll(clipboard, PATIENT).toBe('ZX-81');
  await page.mouse.click(...at(200, 420));
  await agent.saw('clicked', 'selected', 'clicked');
  await page.keyboard.press('ControlOrMeta+v');
  await agent.saw('clicked', 'selected', 'clicked', 'ZX-81');
});

test('a native list and a date picker open in the console, by mouse and by key', async () => {
  const { agent, page, button, at } = await takeOver(
    `<select aria-label="Horse" onchange="did(this.value)" ${place(100, 300)}><option>Any<option disabled>Biscuit<option>&lt;b>Comet</select>
    <input type="date" aria-label="Day" value="2030-05-04" onchange="did(this.value)" ${place(100, 400)}>`,
  );
  await page.mouse.click(...at(200, 320));
  await page.getByLabel('Horse').selectOption('<b>Comet');
  await expectAccessible(page, 'takeover-list');
  await button('OK').click();
  await agent.saw('<b>Comet');
  await page.keyboard.press('Space');
  await page.getByLabel('Horse').waitFor();
  for (const key of ['ArrowUp', 'Enter']) await page.keyboard.press(key);
  await agent.saw('<b>Comet', 'Any');
  await page.mouse.click(...at(292, 420));
  expect(await page.getByLabel('Day').inputValue()).toBe('2030-05-04');
  await page.getByLabel('Day').fill('2030-06-07');
  await button('OK').click();
  await agent.saw('<b>Comet', 'Any', '2030-06-07');
});

test('HTTP authentication is asked in the view, and a wrong password is told', async () => {
  const { agent, page, button, at, outcome } = await takeOver({
    '/': `<a href="/vault" ${place(100, 400)}>Vault</a>`,
    '/vault': VAULT,
  });
  await page.mouse.click(...at(120, 410));
  for (const [said, password] of [
    ['asks for a user name', 'wrong-key-1'],
    ['did not accept', 'made-up-key'],
  ]) {
    await page.getByText(said).waitFor();
    await page.getByLabel('User name').fill('ada');
    await page.getByLabel('Password').fill(password);
    await button('OK').click();
  }
  await agent.saw('in');
  await button('Hand back').click();
  expect((await outcome()).text).toContain('# Vault');
});

const SHOP = {
  '/': `<p>Total: €49.00</p><button onclick="fetch('/api/pay', { method: 'POST' }).then(() => did('paid'))" ${place(100, 400)}>Pay now</button>
    <button onclick="window.open('THERE/bank')" ${place(400, 400)}>Use a bank</button>`,
  '/bank': `<body style="background:navy" onkeydown="fetch('/api/pay', { method: 'POST' }).then(() => { did('paid'); window.close() })">`,
  '/api/pay': '',
};
const pay = (agent) => agent.attempt(click('"Pay now"'));

test('a refusal after the human has paid tells the agent what was sent', async () => {
  const { agent, page, button, at, outcome } = await takeOver(SHOP, pay);
  await page.mouse.click(...at(200, 420));
  await agent.saw('paid');
  await button('Refuse').click();
  const { text, data } = await outcome();
  expect(text).toMatch(/^denied.*may be the held step.*! sent: POST \/api\/pay 200 \(by the human\)/s);
  expect(text).not.toContain('did not run');
  expect(data.writes).toMatchObject([{ method: 'POST', outcome: 200, by: 'human' }]);
});

test('a payment in a window that the human has opened is not held, and is told', async () => {
  const { agent, page, button, at, outcome } = await takeOver(SHOP, pay);
  await page.mouse.click(...at(500, 420));
  await expect.poll(() => isBlue(page), PATIENT).toBe(true);
  await page.keyboard.press('a');
  await agent.saw('paid');
  await button('Hand back').click();
  expect((await outcome()).text).toContain(`! sent: POST ${agent.site.other}/api/pay 200 (by the human)`);
});

test('a tab that is handed back untouched is told to have sent nothing', async () => {
  const { button, outcome } = await takeOver(SHOP, pay);
  await button('Hand back').click();
  expect((await outcome()).text).toContain('it sent no write, so the held step may not have been done');
});

import { expect, onTestFinished, test } from 'vitest';
import { serveHandoffs } from '../../console/serve-handoffs.ts';
import { click, type, useBrowser } from '../support/harness.ts';
import { overhear, useHumanBrowser } from './human.ts';

const open = useBrowser();
const visit = useHumanBrowser();

const PAY = click('button "Pay now"');
const CHECKOUT = `<p>Total: €49.00 <button onclick="did('paid')">Pay now</button></p>`;
const place = (x, y) => `style="position:fixed;left:${x}px;top:${y}px;width:200px;height:40px"`;
const LOGIN = `<form onsubmit="did(user.value + ' ' + pass.value); this.outerHTML = '<h1>Welcome</h1>'; return false">
  <input id="user" aria-label="User" value="old" ${place(900, 500)}>
  <input id="pass" aria-label="Password" type="password" ${place(900, 560)}><button ${place(900, 620)}>Sign in</button>
</form>`;

/** Makes a call that is held, and opens the console at the address that this prints. */
async function hold(pages, call) {
  const agent = await open(pages);
  const stderr = overhear();
  onTestFinished(serveHandoffs(agent.engine).close);
  const { handoff, text } = await call(agent);
  expect(text).toMatch(/^handoff/);
  const address = await stderr.address();
  const page = await visit(address);
  const button = (name) => page.getByRole('button', { name, exact: true });
  return { agent, page, address, button, outcome: () => agent.call('ask', { handoff: handoff.id }) };
}

async function takeOver(pages) {
  const held = await hold(pages, (agent) => agent.call('ask', { mode: 'takeover', question: 'Please help' }));
  await held.button('Take over').click();
  const screen = held.page.getByLabel('Live view of the tab');
  await screen.waitFor();
  const box = await screen.boundingBox();
  const scale = box.width / 1280;
  return { ...held, at: (x, y) => [box.x + x * scale, box.y + y * scale] };
}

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
  const { agent, page, outcome } = await hold(markup, (agent) => agent.attempt(PAY));
  await page.getByText('<i id=planted>Total</i>').first().waitFor();
  expect(await page.locator('#planted').count()).toBe(0);
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  expect((await outcome()).status).toBe('denied');
  await agent.saw();
});

test('the answer to a question reaches the model', async () => {
  const { page, outcome } = await hold('<p>Shoes', (agent) => agent.call('ask', { question: 'Which size?' }));
  await page.getByLabel('Your answer').fill('Size 43');
  await page.keyboard.press('Enter');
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

test('credentials typed in the card answer an HTTP challenge', async () => {
  const vault = ({ headers }, response) =>
    headers.authorization === `Basic ${btoa('ada:made-up-key')}`
      ? response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Vault</h1>')
      : response.writeHead(401, { 'www-authenticate': 'Basic realm="vault"' }).end();
  const { page, button, outcome } = await hold({ '/': '<p>Home', '/vault': vault }, (agent) => agent.go('/vault'));
  await page.getByLabel('User name').fill('ada');
  await page.getByLabel('Password').fill('made-up-key');
  await button('Sign in').click();
  expect((await outcome()).text).toContain('# Vault');
});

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
  await page.keyboard.press('Tab');
  expect(await button('Hand back').evaluate((element) => element.matches(':focus'))).toBe(true);
  await page.keyboard.press('Enter');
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

test("a person answers the page's confirm and prompt in the live view", async () => {
  const { agent, page, button, at } = await takeOver(
    `<button onclick="did([confirm('Sure?'), prompt('Name?')])" ${place(100, 400)}>Go</button>`,
  );
  await page.mouse.click(...at(200, 420));
  await page.getByRole('alertdialog').getByText('Sure?').waitFor();
  await button('Cancel').click();
  await page.getByLabel('Your answer to the page').fill('Ada');
  await button('OK').click();
  await agent.saw('false,Ada');
  await button('Hand back').click();
  await page.getByText('Nothing waits for you').waitFor();
});

test('the live view follows a sign-in window, and returns when that closes', async () => {
  const { agent, page, button, at, outcome } = await takeOver({
    '/': `<button onclick="window.open('THERE/popup')" ${place(100, 400)}>Sign in</button><script>
      onmessage = ({ data }) => { document.body.innerHTML = '<h1>' + data; onkeydown = () => did('back') }</script>`,
    '/popup': `<body style="background:navy" onkeydown="opener.postMessage('Welcome', '*'); window.close()">`,
  });
  const isBlue = () =>
    page.locator('.screen img').evaluate((image) => {
      const canvas = new OffscreenCanvas(1, 1).getContext('2d');
      canvas.drawImage(image, -100, -100);
      const [red, , blue] = canvas.getImageData(0, 0, 1, 1).data;
      return blue - red > 50;
    });
  await page.mouse.click(...at(200, 420));
  await expect.poll(isBlue, { timeout: 15_000 }).toBe(true);
  await page.keyboard.press('a');
  await expect.poll(isBlue, { timeout: 15_000 }).toBe(false);
  await expect.poll(() => page.keyboard.press('a').then(() => agent.site.deeds), { timeout: 15_000 }).toContain('back');
  await button('Hand back').click();
  expect((await outcome()).text).toContain('Welcome');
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

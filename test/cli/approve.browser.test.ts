import { PassThrough } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { approve } from '../../cli/commands/approve.ts';
import { findEngines } from '../../console/remote-control.ts';
import { serveHandoffs } from '../../console/serve-handoffs.ts';
import { click, type, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const SHOP = `<p>Total $84.00</p><button onclick="did('paid')">Pay now</button>
  <input type=password aria-label=Password onchange="did(this.value)">`;

/** Runs the command on a terminal of the test's own. */
function atTerminal({ isTTY = true } = {}) {
  const [input, output] = [0, 1].map(() => Object.assign(new PassThrough(), { isTTY }));
  let screen = '';
  output.on('data', (chunk) => (screen += stripVTControlCharacters(String(chunk))));
  return {
    ended: approve({ input, output }),
    screen: () => screen,
    async reply(prompt, text) {
      await expect.poll(() => screen, { timeout: 15_000 }).toContain(prompt);
      input.write(`${text}\r`);
    },
  };
}

async function hold(...actions) {
  const page = await open(SHOP);
  onTestFinished(serveHandoffs(page.engine, { quiet: true }).close);
  const { handoff } = await page.attempt(...actions);
  const handoffControl = await vi.waitUntil(async () => (await findEngines())[0], 15_000);
  handoffControl.close();
  return { page, terminal: atTerminal(), outcome: async () => (await page.call('ask', { handoff: handoff.id })).text };
}

test('a payment is shown with its amount, and runs once approved', async () => {
  const { page, terminal, outcome } = await hold(click('"Pay now"'));
  await terminal.reply('[a]pprove', 'a');
  expect(await terminal.ended).toBe(0);
  expect(terminal.screen()).toMatch(/localhost.*Pay now.*\$84\.00.*Approved\./s);
  expect(await outcome()).toMatch(/^ok/);
  await page.saw('paid');
});

test('a password goes to the page, and shows neither at the terminal nor to the model', async () => {
  const { page, terminal, outcome } = await hold(type('"Password"', 'guess'), { do: 'press', text: 'Tab' });
  await terminal.reply('hidden', 'pear-Lantern-7');
  await terminal.ended;
  expect(terminal.screen() + (await outcome())).not.toContain('Lantern');
  await page.saw('pear-Lantern-7');
});

test("a takeover gives the live view's address, and waits to be handed back", async () => {
  const { terminal, outcome } = await hold(click('"Pay now"'));
  await terminal.reply('[t]ake over', 't');
  await terminal.reply('[h]and back', 'h');
  await terminal.ended;
  expect(terminal.screen()).toMatch(/live view at http:\/\/127\.0\.0\.1:\d+/);
  expect(await outcome()).toContain('has dealt with');
});

test('a handoff that is withdrawn while the human reads ends the question', async () => {
  const { page, terminal } = await hold(click('"Pay now"'));
  await expect.poll(terminal.screen, { timeout: 15_000 }).toContain('[a]pprove');
  await page.go();
  await terminal.ended;
  expect(terminal.screen()).toContain('withdrawn');
});

test("two agents' cards differ, though their clients have one name", async () => {
  for (const page of [await open(SHOP, {}), await open(SHOP, {})]) {
    page.engine.supervisor.rename('Codex');
    onTestFinished(serveHandoffs(page.engine, { quiet: true }).close);
    await page.attempt(click('"Pay now"'));
  }
  const terminal = atTerminal();
  for (const name of ['Codex', 'Codex (2)']) await terminal.reply(`(h1, tab t1, ${name}, process ${process.pid})`, '');
  expect(await terminal.ended).toBe(0);
});

test('with nothing open it says so, and with no terminal it refuses', async () => {
  const idle = atTerminal();
  await idle.ended;
  expect(idle.screen()).toBe('Nothing waits for you.\n');
  await expect(atTerminal({ isTTY: false }).ended).rejects.toThrow('needs a terminal');
});

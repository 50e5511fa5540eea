import { expect, it, onTestFinished, vi } from 'vitest';
import { connectorFor } from '../../engine/browsers/connector.ts';
import { shareBrowser } from '../../engine/browsers/shared-browser.ts';
import { transportContract } from '../cdp/transport-contract.ts';
import { PATIENCE, wire } from '../cdp/wire.ts';
import { click, drive, startEngine } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';

const grid = process.env.GRID_URL;

async function busySlots() {
  const { value } = await (await fetch(`${grid}/status`)).json();
  return value.nodes.flatMap((node) => node.slots).filter((slot) => slot.session).length;
}
const expectBusy = (count) => vi.waitFor(async () => expect(await busySlots()).toBe(count), PATIENCE);

transportContract('a Selenium Grid', connectorFor({ grid }));

it('takes a browser for each client, and gives each back', async () => {
  const shared = shareBrowser({ grid });
  const [first] = await Promise.all([shared.connector()(), shared.connector()()]);
  await expectBusy(2);
  await first.transport.close();
  await expectBusy(1);
  await shared.close();
  await expectBusy(0);
});

it('gives the page the viewport that was asked for', async () => {
  const { transport } = await connectorFor({ grid, viewport: { width: 900, height: 500 } })();
  const cdp = wire(transport);
  expect(await cdp.evaluate((await cdp.openTab()).sessionId, '[innerWidth, innerHeight]')).toEqual([900, 500]);
  await transport.close();
});

it('frees the slot of a browser that has died', async () => {
  const { transport } = await connectorFor({ grid })();
  transport.send({ id: 1, method: 'Browser.close' });
  expect(await transport.closed).toBe('the browser stopped answering');
  await expectBusy(0);
});

it('says that a full Grid gave no browser, and gives back the one that comes late', async () => {
  const connect = connectorFor({ grid });
  const [first, second] = await Promise.all([connect(), connect()]);
  await expect(connect()).rejects.toThrow(/no answer in 20 s.*free Chrome slot/);
  expect((await wire(first.transport).send('Browser.getVersion')).product).toMatch(/Chrome/);
  await first.transport.close();
  // The Grid's queue is in order, so this is granted only once the late session has been given back.
  const third = await connect();
  await Promise.all([second.transport.close(), third.transport.close()]);
  await expectBusy(0);
});

it('lets an engine work there, and says why files cannot travel', async () => {
  const site = await serveSite({
    '/': `<button onclick="did(confirm('Sure?'))">Go</button><input type="file" aria-label="Photo"><a href="/file">Export</a>
      <a href="/" target="_blank">Again</a>`,
    '/file': (_, response) => response.writeHead(200, { 'content-disposition': 'attachment; filename=a.txt' }).end('a'),
  });
  onTestFinished(site.close);
  const page = drive(await startEngine({ grid }), site);
  onTestFinished(() => page.engine.close());
  await page.go();
  await page.act(click('"Go"'));
  await page.act({ do: 'accept' });
  await page.saw('true');
  expect((await page.attempt({ do: 'upload', target: '"Photo"', text: 'LICENSE' })).text).toContain('another machine');
  expect(await page.act(click('"Export"'))).toContain("on the browser's machine");
  expect(await page.act(click('"Again"'))).toMatch(/\bt2 /);
  await page.engine.close();
  await expectBusy(0);
});

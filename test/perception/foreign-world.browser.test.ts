import { filter, firstValueFrom } from 'rxjs';
import { it, onTestFinished } from 'vitest';
import { connectorFor } from '../../engine/browsers/connector.ts';
import { click, drive, startEngine } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';

it("finds listeners in shadow roots beside an extension's world, and keeps that world out of the page", async () => {
  const site = await serveSite({
    '/': `<p>Watched</p><div></div><button onclick="did($('p') instanceof Element)">Check</button><script>
      const root = $('div').attachShadow({ mode: 'open' });
      root.innerHTML = '<span>Chip</span>';
      root.firstChild.addEventListener('click', () => did('chip'));</script>`,
  });
  onTestFinished(site.close);
  const link = await connectorFor({ headless: true })();
  const attached = firstValueFrom(link.transport.messages.pipe(filter(({ sessionId }) => sessionId)));
  const page = drive(await startEngine({}, { connector: async () => link }), site);
  onTestFinished(() => page.engine.close());
  await page.go();
  const source = `addEventListener('DOMContentLoaded', () => {
    document.querySelector('p').addEventListener('copy', () => {});
    for (let i = 0; i < 2e4; i++) window.garbage = new Array(1000);
  })`;
  const params = { source, worldName: 'An extension' };
  const { sessionId } = await attached;
  link.transport.send({ id: 1e9, sessionId, method: 'Page.addScriptToEvaluateOnNewDocument', params });
  await page.go();
  await page.act(click(page.ref('clickable "Chip"')), click('"Check"'));
  await page.saw('chip', 'true');
});

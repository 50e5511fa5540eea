import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { shareBrowser } from '../../engine/browsers/shared-browser.ts';
import { rerun } from '../../engine/embed/rerun.ts';
import { replay } from '../../engine/journal/replay.ts';
import { connect } from '../../index.ts';
import { rerunStepsOf } from '../../trace/rerun-steps.ts';
import { launchPlaywright } from '../cdp/playwright.ts';
import { launchWithPort, scratchFolder } from '../cdp/wire.ts';
import { click, drive, startEngine } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';
import { pathsIn } from '../trace/trace-files.ts';

const rows = (name, next) => `<table><tr><th>Name<tr><td><a href=/boat>${name}</a></table>${next}`;
const PAGES = {
  '/': `${rows('Ada', '<a href=/2>Next</a>')}
    <button onclick="fetch('/api', { method: 'POST', body: '{&quot;password&quot;:&quot;hush&quot;}' }).then((r) => did(r.status))">Load</button>
    <button onclick="navigator.geolocation.getCurrentPosition((at) => did(at.coords.latitude))">Locate</button>
    <script>localStorage.token = 'hush'; console.log({ deep: { apiKey: 'hush' } }); var store = 7;
      document.modelContext?.registerTool({ name: 'greet', description: 'Greets', execute: ({ name }) => did(name) })</script>`,
  '/2': rows('Bo', ''),
  '/api': 'Real',
};
const STEPS = [
  { do: 'set', target: 'scheme', text: 'dark' },
  { do: 'eval', text: 'did(store + " " + matchMedia("(prefers-color-scheme: dark)").matches)' },
  { do: 'mock', target: 'POST /api', text: '503' },
  click('"Load"'),
  { do: 'read', target: 'network' },
  { do: 'mock' },
  click('"Load"'),
];
const DEEDS = ['7 true', '503', '200'];

async function serve() {
  const site = await serveSite(PAGES);
  onTestFinished(site.close);
  return site;
}

test('each is traced, rerun and replayed, and what is masked is in no file', async () => {
  const [site, files, kept] = [await serve(), scratchFolder(onTestFinished), scratchFolder(onTestFinished)];
  const settings = { files, allow: ['script'] };
  const [trace, record] = [join(kept, 'traces'), join(kept, 'run.jsonl')];
  const page = drive(await startEngine({ ...settings, trace, record }), site);
  await page.go();
  await page.act(...STEPS, { do: 'call', target: page.ref('tool'), text: '{"name":"Cy"}' });
  for (const what of ['storage', 'console', 'network'])
    expect((await page.call('read', { what, query: what === 'network' ? '/api' : '' })).text).toContain('[secret]');
  await page.act({ do: 'collect', text: 'rows.csv', target: page.ref('link "Ada"'), to: page.ref('link "Next"') });
  await page.call('done', { status: 'success' });
  await page.engine.close();
  expect((await replay(record)).status).toBe('identical');
  const [traced] = pathsIn(trace);
  expect(readFileSync(record, 'utf8') + readFileSync(traced, 'utf8')).not.toContain('hush');

  rmSync(join(files, 'rows.csv'));
  const again = await startEngine(settings);
  onTestFinished(() => again.close());
  const { steps, problems } = await rerunStepsOf(traced);
  expect(await rerun(steps, { call: again.call, secrets: [], problems })).toBeUndefined();
  await page.saw(...DEEDS, 'Cy', ...DEEDS, 'Cy');
  expect(readFileSync(join(files, 'rows.csv'), 'utf8')).toBe('Name\nAda\nBo\n');
});

const SOURCES = {
  async 'a DevTools endpoint'(settings) {
    const chrome = await launchWithPort();
    onTestFinished(() => chrome.transport.close());
    return startEngine({ ...settings, cdp: chrome.http });
  },
  async 'a shared browser'(settings) {
    const shared = shareBrowser({ headless: true });
    onTestFinished(() => shared.close());
    return startEngine(settings, { connector: shared.connector() });
  },
  async 'a Playwright page'(settings) {
    const chrome = await launchPlaywright();
    onTestFinished(() => chrome.close());
    const browser = await connect({ ...settings, page: await chrome.newPage() });
    return {
      call: (tool, args) => (tool === 'act' ? browser.act(args.actions) : browser[tool](args)),
      close: () => browser.close(),
    };
  },
};

test.each(Object.keys(SOURCES))('they work on %s', async (source) => {
  const [site, files] = [await serve(), scratchFolder(onTestFinished)];
  const page = drive(await SOURCES[source]({ files, allow: ['script'] }), site);
  onTestFinished(() => page.engine.close());
  await page.go();
  await page.act(
    ...STEPS,
    { do: 'set', target: 'location', text: '59.9,10.7' },
    { do: 'set', target: 'permission', text: 'geolocation' },
    click('"Locate"'),
  );
  await page.saw(...DEEDS, '59.9');
  expect((await page.call('read', { what: 'network', query: '/api' })).text).toContain('< body: <!doctype');
  expect((await page.call('read', { what: 'storage' })).text).toContain('local token = [secret]');
  await page.act({ do: 'collect', text: 'rows.json', to: '"Next"' });
  expect(await page.act({ do: 'goto', text: './rows.json' }, { do: 'read' })).toContain('{"Name":"Bo"}');
});

import { writeFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { launchChrome } from '../../cdp/launch/launch.ts';
import { scratchFolder } from '../cdp/wire.ts';
import { drive, repeat, startEngine } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';

/** Far down the page, a grid of small cells, of which one is green. */
const GRID = `<body style="margin: 0"><div style="height: 3000px"></div><div style="display: flex; flex-wrap: wrap; width: 600px">
  ${repeat(300, (n) => `<i onclick="did(${n})" style="width: 12px; height: 12px; background: ${n === 237 ? '#0f0' : '#ccc'}"></i>`)}</div>`;

const FINDER = `<script>const image = new Image(); image.src = '/shot'; image.decode().then(() => {
  const { width, height } = image;
  const canvas = new OffscreenCanvas(width, height).getContext('2d');
  canvas.drawImage(image, 0, 0);
  const { data } = canvas.getImageData(0, 0, width, height);
  const green = [];
  for (let i = 0; i < data.length; i += 4) if (data[i] < 90 && data[i + 1] > 200) green.push(i / 4);
  const mean = (of) => green.reduce((sum, at) => sum + of(at), 0) / green.length;
  did(JSON.stringify({ width, height, x: mean((at) => at % width), y: mean((at) => Math.floor(at / width)) })) })</script>`;

/** Chrome stores the browser's zoom as a power of 1.2. */
async function profileWithZoom(zoom) {
  const profile = scratchFolder(onTestFinished);
  await mkdir(join(profile, 'Default'));
  const partition = { default_zoom_level: { x: Math.log(zoom) / Math.log(1.2) } };
  writeFileSync(join(profile, 'Default', 'Preferences'), JSON.stringify({ partition }));
  return profile;
}

it.each([
  { scale: 2, zoom: 1, viewport: { width: 1920, height: 1080 } },
  { scale: 2, zoom: 1.5 },
  { scale: 1, zoom: 0.8 },
])('clicks what a screenshot shows at scale $scale and zoom $zoom', async ({ scale, zoom, viewport }) => {
  const site = await serveSite({
    '/': `${GRID}<title></title><script>document.title = devicePixelRatio.toFixed(1)</script>`,
  });
  const viewer = await serveSite({ '/': FINDER });
  onTestFinished(() => [site.close(), viewer.close()]);
  const options = { headless: true, viewport, profile: await profileWithZoom(zoom) };
  const connector = () => launchChrome({ ...options, flags: [`--force-device-scale-factor=${scale}`] });
  const page = drive(await startEngine({}, { connector }), site);
  onTestFinished(() => page.engine.close());
  expect((await page.go()).text).toContain(`"${(scale * zoom).toFixed(1)}"`);
  await page.act({ do: 'scroll', text: 'bottom' });

  const { image } = await page.call('screenshot', {});
  viewer.pages['/shot'] = (_, response) => response.end(Buffer.from(image.data, 'base64'));
  await page.call('navigate', { url: viewer.origin, tab: 'new' });
  await expect.poll(() => viewer.deeds, { timeout: 20_000 }).toHaveLength(1);
  const { width, height, x, y } = JSON.parse(viewer.deeds[0]);
  expect(Math.max(width, height)).toBeLessThan(2_000);

  await page.call('act', { tab: 't1', actions: [{ do: 'click', x, y }] });
  await page.saw('237');
});

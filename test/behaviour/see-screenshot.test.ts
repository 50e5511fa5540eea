import { expect, test } from 'vitest';
import { useBrowser } from '../support/harness.ts';

const open = useBrowser();

const DECODER = `<script>const image = new Image(); image.src = '/shot'; image.decode().then(() => {
  const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
  canvas.drawImage(image, 0, 0);
  const { data } = canvas.getImageData(0, 0, image.width, image.height);
  const seen = { width: image.width, height: image.height, green: 0, marks: 0 };
  for (let i = 0; i < data.length; i += 4) {
    if (data[i] < 60 && data[i + 1] > 200 && data[i + 2] < 60) seen.green++;
    if (data[i] > 170 && data[i + 1] < 60 && data[i + 2] > 70 && data[i + 2] < 150) seen.marks++;
  }
  did(JSON.stringify(seen)) })</script>`;

/** Takes a picture, and has Chrome tell its size and count its green pixels and those of marks. */
async function shoot(page, args = {}) {
  const { image, text } = await page.call('screenshot', args);
  expect(image, text).toBeDefined();
  const viewer = await open({
    '/': DECODER,
    '/shot': (_, response) => response.end(Buffer.from(image.data, 'base64')),
  });
  await expect.poll(() => viewer.site.deeds, { timeout: 20_000 }).toHaveLength(1);
  return { text, ...JSON.parse(viewer.site.deeds[0]) };
}

const green = (width, height) => `<div id=green style="width:${width}px;height:${height}px;background:#0f0"></div>`;
const GAP = '<div style="height:1500px"></div>';

test('a screenshot shows the viewport where it is scrolled to', async () => {
  const page = await open(`<body style="margin:0">${GAP}${green(200, 100)}`);
  await page.act({ do: 'scroll', text: 'bottom' });
  const shot = await shoot(page);
  expect(shot.green / 20_000).toBeCloseTo(1, 1);
  expect(shot.marks).toBe(0);
});

test.each([
  ['far down the page', { '/': GAP + green(200, 100) + GAP }, [200, 100]],
  [
    'in a frame of another site',
    { '/': `${GAP}<iframe src=THERE/f></iframe>${GAP}`, '/f': green(200, 100) },
    [200, 100],
  ],
  ['taller than the viewport', { '/': GAP + green(400, 1400) + GAP }, [400, 1400]],
])('a target %s fills its picture', async (_, pages, size) => {
  const shot = await shoot(await open(pages), { target: 'css=#green' });
  expect([shot.width, shot.height]).toEqual(size);
  expect(shot.green / (shot.width * shot.height)).toBeGreaterThan(0.95);
});

test('full reaches below the viewport', async () => {
  const shot = await shoot(await open(GAP + green(200, 100)), { full: true });
  expect(shot.green / 20_000).toBeCloseTo(1, 1);
});

test('of a page of 20,000 px, full gives a part under 2,000 px a side and says which', async () => {
  const shot = await shoot(await open(green(200, 20_000)), { full: true });
  expect(Math.max(shot.width, shot.height)).toBeLessThan(2000);
  expect(shot.text).toMatch(/This is 0 to \d+ of the page's 200\d\d px; scroll/);
});

test('a 4K window is scaled to under 2,000 px', async () => {
  const shot = await shoot(await open(green(200, 100), { viewport: { width: 3840, height: 2160 } }));
  expect(Math.max(shot.width, shot.height)).toBeLessThan(2000);
  expect(shot.green).toBeGreaterThan(4000);
});

test('marks draw the refs, those that find gave too', async () => {
  const page = await open('<p>Plain words');
  await page.call('find', { query: 'plain' });
  expect((await shoot(page, { marks: true })).marks).toBeGreaterThan(40);
});

test('marks leave nothing behind', async () => {
  const page = await open('<button>Go</button>');
  await page.call('screenshot', { marks: true });
  expect(await page.act({ do: 'hover', target: '"Go"' })).toBe('ok\nno change');
  expect((await shoot(page)).marks).toBe(0);
});

test('a full screenshot says what a pane or a frame that scrolls by itself leaves out', async () => {
  const page = await open({
    '/': `<body style="margin:0"><main style="height:100vh;overflow:auto">${GAP}</main>`,
    '/framed': '<iframe src="THERE/long" style="position:fixed;inset:0;width:100%;height:100%"></iframe>',
    '/long': `<body style="margin:0">${GAP}`,
    '/short': green(50, 50),
  });
  const remark = async (args) => (await page.call('screenshot', args)).text;
  for (const args of [{ full: true }, { target: 'css=main' }])
    expect(await remark(args)).toMatch(/0 to \d+ of its 1500 px/);
  await page.go('/framed');
  expect(await remark({ full: true })).toMatch('of its 1500 px');
  await page.go('/short');
  expect(await remark({ full: true })).not.toMatch('pane');
});

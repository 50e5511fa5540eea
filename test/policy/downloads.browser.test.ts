import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { click, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const saved = (prefix) =>
  readdirSync(join(process.env.REINS_HOME, 'downloads')).filter((name) => name.startsWith(prefix));
const drops = (prefix, count, after = 0) => `for (let n = 0; n < ${count}; n++) setTimeout(() => {
  Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['x'])), download: '${prefix}' + n + '.txt' }).click();
  if (n === ${count - 1}) did('dropped') }, ${after} + n * 120)`;

test.each([
  ['loaded', { '/': `<script>${drops('loaded', 6)}</script>` }, []],
  ['linked', { '/': '<a href=/next>Go</a>', '/next': `<script>${drops('linked', 6)}</script>` }, [click('"Go"')]],
])('a page that is only %s saves one file, and nothing is left of the rest', async (prefix, pages, steps) => {
  const page = await open(pages);
  for (const step of steps) await page.act(step);
  await page.saw('dropped');
  await page.call('read', {});
  expect(JSON.stringify(page.replies)).toContain('download refused');
  await expect.poll(() => saved('').filter((name) => !name.endsWith('.txt'))).toEqual([]);
  expect(saved(prefix)).toHaveLength(1);
});

test('a download that the disk has no room for says so, and leaves nothing', async () => {
  const page = await open({
    '/': '<a href=/file>Export</a>',
    '/file': (request, response) => {
      response.writeHead(200, {
        'content-disposition': 'attachment; filename=huge.zip',
        'content-length': 2 ** 52,
        etag: '"1"',
      });
      response.write('x'.repeat(5_000), () => setTimeout(() => request.socket.destroy(), 50));
    },
  });
  expect(await page.act(click('"Export"'))).toContain('download: huge.zip failed, as the disk has no room for it');
  expect(saved('').filter((name) => !name.endsWith('.txt'))).toEqual([]);
});

test('a click saves several files, also some time after its reply', async () => {
  const page = await open(`<button onclick="${drops('asked', 4, 1_200)}">Export all</button>`);
  await page.act(click('"Export all"'));
  await expect.poll(() => saved('asked'), { timeout: 10_000 }).toHaveLength(4);
});

import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { LOCAL_ORIGIN } from '../../core/url.ts';
import { scratchFolder } from '../cdp/wire.ts';
import { click, useBrowser } from '../support/harness.ts';

const open = useBrowser();

function folderWith(contents) {
  const top = scratchFolder(onTestFinished);
  for (const [name, text] of Object.entries({ '../outside.txt': 'hush', ...contents })) {
    mkdirSync(dirname(join(top, 'files', name)), { recursive: true });
    writeFileSync(join(top, 'files', name), text);
  }
  return join(top, 'files');
}

it('opens a file with its neighbours, by any way of naming it', async () => {
  const files = folderWith({
    'my report/index.html': '<h1>Åland</h1><script type=module src=../app.js></script><a href=more.html>More</a>',
    'my report/more.html': '<p>Details',
    'app.js': `document.body.append(await (await fetch('/data.json')).json())`,
    'data.json': '"93 percent"',
  });
  const page = await open('', { files, origins: ['localhost'] });
  const whole = join(files, 'my report/index.html');
  for (const url of [
    './my report/index.html#top',
    'my report/index.html',
    './my report',
    whole,
    pathToFileURL(whole).href,
  ])
    expect((await page.call('navigate', { url })).text).toMatch(/Åland[\s\S]*93 percent/);
  expect(
    await page.act(click('"More"'), { do: 'goto', text: 'back' }, { do: 'goto', text: 'reload' }, click('"More"')),
  ).toContain('Details');
});

it('gives a local page nothing else of the disk', async () => {
  const paths = ['/..%2foutside.txt', '/link.txt', '/.env', '/id_rsa', '/secrets-of-reins.json'];
  const files = folderWith({
    'a.html': `<script type=module>for (const path of ${JSON.stringify(paths)}) document.body.append(' ' + (await fetch(path)).status)</script>`,
    '.env': 'hush',
    id_rsa: 'hush',
    'secrets-of-reins.json': '{}',
  });
  symlinkSync(join(files, '../outside.txt'), join(files, 'link.txt'));
  const page = await open('', { files, secrets: join(files, 'secrets-of-reins.json') });
  expect((await page.call('navigate', { url: './a.html' })).text).toContain('404 404 403 403 403');
  for (const url of ['../outside.txt', './link.txt', './.env', './none.html', 'file:///etc/hostname'])
    expect([url, (await page.call('navigate', { url })).code]).toEqual([url, 'bad-url']);
});

it('gives a site no local file', async () => {
  const files = folderWith({ 'a.html': 'hush', 'a.js': 'did("ran")' });
  const page = await open(
    {
      '/': `<script src=${LOCAL_ORIGIN}/a.js></script><iframe src=${LOCAL_ORIGIN}/a.html></iframe><a href=${LOCAL_ORIGIN}/a.html>Away</a>`,
      '/moved': (_, response) => response.writeHead(302, { location: `${LOCAL_ORIGIN}/a.html` }).end(),
      '/scripted': `<script>location = '${LOCAL_ORIGIN}/a.html'</script>`,
    },
    { files },
  );
  await page.attempt(click('"Away"'));
  await page.go('/moved');
  await page.go('/scripted');
  expect(page.replies.map(({ text }) => text).join()).not.toContain('hush');
  await page.saw();
});

it('opens no file unless --files names a folder', async () => {
  const page = await open('');
  expect((await page.call('navigate', { url: './README.md' })).text).toMatch(/bad-url.*--files/);
  expect((await page.call('navigate', { url: `${LOCAL_ORIGIN}/README.md` })).status).toBe('failed');
});

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { afterAll, expect, test } from 'vitest';
import { useBrowser } from '../support/harness.ts';

const files = mkdtempSync(join(tmpdir(), 'reins-files-'));
const BYTES = Buffer.from([0, 255, 13, 10, 200]);
writeFileSync(join(files, 'größe 1.bin'), BYTES);
writeFileSync(join(files, 'b.txt'), 'b');
writeFileSync(join(files, '.hidden'), 'h');
mkdirSync(join(files, 'album/old'), { recursive: true });
for (const name of ['album/a.txt', 'album/old/b.txt']) writeFileSync(join(files, name), name);
afterAll(() => rmSync(files, { recursive: true }));

const open = useBrowser({ files });
const drag = (target, to) => ({ do: 'drag', target, to });
const upload = (target, ...names) => ({ do: 'upload', target, values: names.map((name) => join(files, name)) });
const CARD = `<p draggable=true style="width:80px" onclick="did('click')" ondragstart="event.dataTransfer.setData('text', 'card')">Card</p>`;
const zone = (name) =>
  `<div style="height:60px" ondragover="return false" ondrop="did('${name} ' + event.dataTransfer.getData('text'))">${name}</div>`;

test.each([
  ['far down the page', `<div style="height:2000px"></div>${zone('Shelf')}`],
  [
    'out of sight in a pane',
    `<div style="height:70px;overflow:auto">${zone('Bin')}${zone('Box')}${zone('Shelf')}</div>${zone('Floor')}${zone('Cellar')}`,
  ],
])('a native drag reaches a zone %s', async (_, markup) => {
  const page = await open(CARD + markup);
  await page.act(drag('"Card"', '"Shelf"'));
  await page.saw('Shelf card');
});

test.each([
  ['takes no drops', 'not-applied', '<h2>Wall</h2>'],
  ['is hidden', 'hidden', '<h2 hidden>Wall</h2>'],
])('a drag onto a place that %s fails, and clicks nothing', async (_, code, markup) => {
  const page = await open(CARD + markup);
  expect((await page.attempt(drag('"Card"', 'css=h2'))).text).toMatch(`failed 1: ${code}`);
  await page.saw();
});

test('a sorter with a threshold, which rebuilds its list at each move, is sorted', async () => {
  const page = await open(`<div style="user-select:none"></div><script>
    let order = ['A', 'B', 'C', 'D'], held, from;
    const draw = () => $('div').innerHTML = order.map((name) => '<p style="margin:0;height:40px;cursor:grab">' + name).join('');
    onpointerdown = (event) => { held = event.target.textContent; from = event.y };
    onpointermove = (event) => {
      if (!held || !event.buttons || Math.abs(event.y - from) < 8) return;
      order = order.filter((name) => name !== held).toSpliced(Math.floor((event.y - 8) / 40), 0, held);
      draw();
    };
    onpointerup = () => did(order.join(''));
    draw()</script>`);
  await page.act(drag('"A"', '"C"'));
  await page.saw('BCAD');
});

test('a drag by pixels keeps to its line, and lets go', async () => {
  const page = await open(`<canvas></canvas><script>const ys = new Set(); let from;
    onpointerdown = (event) => from = event.x;
    onpointermove = (event) => event.buttons && ys.add(event.y);
    onpointerup = (event) => did([event.x - from, ys.size])</script>`);
  await page.act({ do: 'drag', target: 'css=canvas', x: -90, y: 0 });
  await page.saw('-90,1');
});

test('a drag ends at a point of the screenshot, and one outside it is refused', async () => {
  const page = await open(
    `<p style="width:80px">Card</p><script>onpointerup = (event) => did([event.x, event.y])</script>`,
  );
  expect((await page.attempt(drag('"Card"', '9000,300'))).text).toMatch(/^failed 1: bad-arguments.*outside/);
  await page.act(drag('"Card"', '400,300'));
  await page.saw('400,300');
});

const SENDS = `<script>const post = (input) => fetch('/file', { method: 'POST', body: input.files[0] }).then(() => did(input.files[0].name))</script>`;

test.each([
  ['a visible input', '<input type=file aria-label=Photo onchange="post(this)">'],
  ['the label of a hidden input', '<label>Photo<input type=file hidden onchange="post(this)"></label>'],
  [
    'a button before a hidden input',
    `<button onclick="$('input').click()">Photo</button><input type=file hidden onchange="post(this)">`,
  ],
  [
    'a button that makes its input',
    `<button onclick="Object.assign(document.createElement('input'), { type: 'file', onchange() { post(this) } }).click()">Photo</button>`,
  ],
  ['a button in a cross-site frame', '<iframe src="THERE/in"></iframe>'],
])('upload through %s gives the server the bytes', async (_, markup) => {
  let received;
  const page = await open({
    '/': SENDS + markup,
    '/in': `${SENDS}<button onclick="$('input').click()">Photo</button><input type=file hidden onchange="post(this)">`,
    async '/file'(request, response) {
      received = await buffer(request);
      response.end();
    },
  });
  await page.act(upload('"Photo"', 'größe 1.bin'));
  await page.saw('größe 1.bin');
  expect(received).toEqual(BYTES);
});

test('several files go to an input that takes several', async () => {
  const page = await open('<input type=file multiple onchange="did(this.files.length)">');
  await page.act(upload('css=input', 'größe 1.bin', 'b.txt'));
  await page.saw('2');
});

test.each([
  ['two files for one', 'type=file', ['b.txt', 'größe 1.bin'], 'bad-file'],
  ['a file that is not there', 'type=file', ['none.txt'], 'bad-file'],
  ['a dotfile', 'type=file', ['.hidden'], 'bad-file'],
  ['a folder for files', 'type=file multiple', ['album'], 'bad-file'],
  ['a file for a folder', 'type=file webkitdirectory', ['b.txt'], 'bad-file'],
  ['a disabled input', 'type=file disabled', ['b.txt'], 'disabled'],
  ['a checkbox', 'type=checkbox', ['b.txt'], 'wrong-kind'],
])('upload refuses %s', async (_, attributes, names, code) => {
  const page = await open(`<input ${attributes} onchange="did('change')">`);
  expect((await page.attempt(upload('css=input', ...names))).text).toMatch(`failed 1: ${code}`);
  await page.saw();
});

test('a native drag reaches a zone in a frame', async () => {
  const page = await open({ '/': `${CARD}<iframe src="/in"></iframe>`, '/in': zone('Shelf') });
  await page.act(drag('"Card"', '"Shelf"'));
  await page.saw('Shelf card');
});

test('a zone that is covered gets no drag, and its cover no drop', async () => {
  const page = await open(
    `${CARD}<div style="position:fixed;bottom:0;width:90%">${zone('Shelf')}</div><div style="position:fixed;bottom:0;width:99%;background:#fff8">${zone('Banner')}</div>`,
  );
  expect((await page.attempt(drag('"Card"', '"Shelf"'))).text).toMatch(/^failed 1: covered/);
  await page.saw();
});

test('an item is dragged by its handle', async () => {
  const page = await open(`<p style="width: 400px"><b style="cursor: grab" onmousedown="did('grabbed')">::</b> First</p>
    <p>Second</p>`);
  await page.act({ do: 'drag', target: 'css=p:has(b)', to: '"Second"' });
  await page.saw('grabbed');
});

test('a drag that is given up is no click', async () => {
  const page =
    await open(`<p onclick="did('clicked')" onpointerdown="$('div').hidden = false">Card</p><p style="margin-top:200px">Done</p>
    <div hidden style="position:fixed;inset:100px 0 0"></div><script>$('p').onpointermove = () => $('p + p').hidden = event.buttons > 0</script>`);
  expect((await page.attempt({ do: 'drag', target: '"Card"', to: '"Done"' })).status).toBe('failed');
  await page.saw();
});

test('a folder goes to an input for folders, directly or through its chooser', async () => {
  const input =
    '<input type=file webkitdirectory onchange="did([...files].map((file) => file.webkitRelativePath).sort())">';
  const page = await open(`${input}<button onclick="$('p input').click()">Pick</button><p hidden>${input}</p>`);
  expect(await page.act(upload('css=body > input', 'album'), upload('"Pick"', 'album'))).toMatch('Attached the folder');
  await page.saw('album/a.txt,album/old/b.txt', 'album/a.txt,album/old/b.txt');
});

test('a picker of the File System Access API is named as the cause', async () => {
  const page = await open('<button onclick="showOpenFilePicker().catch(() => {})">Import</button>');
  expect((await page.attempt(upload('"Import"', 'b.txt'))).text).toMatch(/^failed 1: unsupported.*showOpenFilePicker/);
});

test('a zone with no chooser gets the file dropped, and a place that takes none keeps its page', async () => {
  // The zone does not cancel the drop, which Chrome would then open.
  const page = await open(`<div style="height:80px" ondragover="return false"
    ondrop="event.dataTransfer.files[0].text().then((text) => did(this.textContent = 'Got ' + text))">Zone</div><p>Margin</p>`);
  const dropped = await page.act(upload('"Zone"', 'b.txt'));
  expect(dropped).toMatch(/The page took the file.*Got b/s);
  expect(dropped).not.toMatch('file:');
  expect((await page.attempt(upload('"Margin"', 'b.txt'))).text).toMatch(
    /^failed 1: wrong-kind.*took no drop[^\n]*(\nno change)?$/,
  );
  await page.saw('Got b');
});

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { click, useBrowser } from '../support/harness.ts';

const open = useBrowser();

const attachment = (name, body) => (_, response) =>
  response
    .writeHead(200, { 'content-disposition': `attachment; filename*=UTF-8''${encodeURIComponent(name)}` })
    .end(body);
const saved = (reply) =>
  [...reply.matchAll(/download: (.+) \(\d+ bytes\)/g)].map(([, path]) => readFileSync(path, 'utf8'));
const EXPORT = `Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['a,b'])), download: 'made.csv' }).click()`;

test.each([
  ['a link', '<a href=/file>Export</a>'],
  ['a link to a new tab', '<a href=/file target=_blank>Export</a>'],
  ['a link that is marked as one', '<a href=/plain download>Export</a>'],
  ['a slow link that is marked as one', '<a href="/wait?ms=500&say=a,b" download=slow.csv>Export</a>'],
  ['a posted form', '<form method=post action=THERE/file><button>Export</button></form>'],
  ['a blob', `<button onclick="${EXPORT}">Export</button>`],
  ['a blob made after a request', `<button onclick="fetch('/wait?ms=200').then(() => ${EXPORT})">Export</button>`],
  ['a hidden frame', `<button onclick="$('iframe').src = '/file'">Export</button><iframe hidden></iframe>`],
  ['a frame of another site', '<iframe src=THERE/inner></iframe>'],
])('a download from %s is saved, and its path told', async (_, markup) => {
  const page = await open({
    '/': markup,
    '/inner': '<a href=/file>Export</a>',
    '/file': attachment('Års rapport.csv', 'a,b'),
    '/plain': (_, response) => response.end('a,b'),
  });
  const { tab } = page.last;
  const reply = await page.act(click('"Export"'));
  expect(saved(reply)).toEqual(['a,b']);
  expect(reply).not.toContain('still loading');
  expect(page.last.tab).toBe(tab);
});

test('navigate to an attachment saves it, and a second of that name spares the first', async () => {
  const page = await open({
    '/': '<h1>Start</h1>',
    '/a': attachment('same.txt', 'first'),
    '/b': attachment('same.txt', 'second'),
  });
  const replies = (await page.go('/a')).text + (await page.go('/b')).text;
  expect(saved(replies)).toEqual(['first', 'second']);
});

test('a download that breaks off is told as failed', async () => {
  const page = await open({
    '/': '<a href=/file>Export</a>',
    '/file': (request, response) => {
      response.writeHead(200, { 'content-disposition': 'attachment; filename=big.zip', 'content-length': 99_999 });
      response.write('x'.repeat(5_000), () => setTimeout(() => request.socket.destroy(), 50));
    },
  });
  expect(await page.act(click('"Export"'))).toContain('download: big.zip failed');
});

/** The smallest PDF with a line of text on each page. Readers rebuild the table of offsets that it lacks. */
function pdf(...lines) {
  const pages = lines.map((line, i) => {
    const stream = `BT /F 12 Tf 20 100 Td (${line}) Tj ET`;
    return `${10 + i} 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 200]/Contents ${50 + i} 0 R/Resources<</Font<</F 3 0 R>>>>>>endobj
${50 + i} 0 obj<</Length ${stream.length}>>stream\n${stream}\nendstream endobj`;
  });
  return `%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Count ${lines.length}/Kids[${lines.map((_, i) => `${10 + i} 0 R`).join(' ')}]>>endobj
3 0 obj<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>endobj\n${pages.join('\n')}\ntrailer<</Root 1 0 R>>\n%%EOF`;
}

const INVOICE = pdf('Invoice 1041', 'Total 96 EUR');
const inline =
  (body, allowed = (_) => true) =>
  (request, response) =>
    allowed(request)
      ? response.writeHead(200, { 'content-type': 'application/pdf', 'cache-control': 'no-store' }).end(body)
      : response.writeHead(403).end('No');

test.each([
  ['behind a cookie', `<script>document.cookie = 'member=1'</script><a href=/invoice>Show</a>`],
  ['in a new tab', `<script>document.cookie = 'member=1'</script><a href=/invoice target=_blank>Show</a>`],
  [
    'in a blob',
    `<button onclick="window.open(window.URL.createObjectURL(new Blob([atob('${btoa(INVOICE)}')], { type: 'application/pdf' })))">Show</button>`,
  ],
])('a PDF %s is named as one, and read by page', async (_, markup) => {
  const page = await open({
    '/': markup,
    '/invoice': inline(INVOICE, ({ headers }) => headers.cookie?.includes('member=1')),
  });
  const reply = await page.act(click('"Show"'));
  expect(reply).toContain('This is a PDF');
  expect(reply).not.toContain('still loading');
  expect((await page.call('read', {})).text).toContain('## Page 1\nInvoice 1041\n## Page 2\nTotal 96 EUR');
  expect((await page.call('read', { query: 'total' })).text).not.toContain('Invoice');
});

test('a PDF that is broken fails read with the cause', async () => {
  const page = await open({ '/': inline('%PDF-1.4 and no more') });
  expect((await page.call('read', {})).text).toMatch(/^failed 1: unsupported.*PDF.*screenshot/);
});

test.each([
  ['a link', '<a href=/label>Show</a>'],
  ['a form', '<form method=post action=/label><button>Show</button></form>'],
])('a PDF that is issued for %s is read and searched as it was shown, with no second request', async (_, markup) => {
  let issued = 0;
  const page = await open({
    '/': markup,
    '/label': (...asked) => inline(pdf('Parcel', `Label no. ${++issued}`))(...asked),
  });
  await page.act(click('"Show"'));
  for (const tool of ['read', 'read', 'find'])
    expect((await page.call(tool, { query: 'label' })).text).toContain('## Page 2\nLabel no. 1');
  expect((await page.call('find', { query: 'invoice' })).text).toMatch(/No match.*PDF/);
  expect(issued).toBe(1);
});

test("a PDF that is in one of Adobe's Japanese encodings keeps its text", async () => {
  const font = `/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/UniJIS-UCS2-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0
    /BaseFont/HeiseiMin-W3/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>/FontDescriptor<</Type/FontDescriptor/FontName/HeiseiMin-W3/Flags 4>>>>]`;
  const octal = [...Buffer.from('請求書', 'utf16le').swap16()]
    .map((byte) => `\\${byte.toString(8).padStart(3, '0')}`)
    .join('');
  const page = await open({ '/': inline(pdf(octal).replace('/Subtype/Type1/BaseFont/Helvetica', font)) });
  expect((await page.call('read', {})).text).toContain('請求書');
});

test.each(['<iframe src=/invoice></iframe>', '<embed src=/invoice>'])(
  'a miss names a PDF that is in %s',
  async (markup) => {
    const page = await open({ '/': `<h1>Bill</h1>${markup}`, '/invoice': inline(INVOICE) });
    expect((await page.call('find', { query: 'Invoice 1041' })).text).toContain(
      'The PDF that the page embeds was left out',
    );
  },
);

import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { replay } from '../../engine/journal/replay.ts';
import { click, select, type, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const signedIn = (password, markup, more = {}) =>
  open({ '/': `<input type=password aria-label=Password value="${password}">${markup}`, ...more }, {});

describe('a password that is a common word', () => {
  const FRUIT = '<option>apple<option selected>pear<option>mango<option>mango juice';

  test.each([
    ['mango', 'mango'],
    ['[secret]', 'mango'],
    ['[secret] juice', 'mango juice'],
  ])('does not change what select %s chooses', async (label, chosen) => {
    const page = await signedIn('mango', `<select aria-label=Fruit onchange="did(this.value)">${FRUIT}</select>`);
    await page.act(select('"Fruit"', label));
    await page.saw(chosen);
  });

  test('does not change a suggestion, a default answer or what is dragged', async () => {
    const page = await signedIn(
      'mango',
      `<input aria-label=Fruit list=all onchange="did(this.value)"><datalist id=all><option>Mango lassi</datalist>
      <button onclick="did(prompt('Name?', 'mango tree'))">Rename</button>
      <p draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'a mango')">Crate</p>
      <p ondragover="event.preventDefault()" ondrop="did(event.dataTransfer.getData('text/plain'))">Van</p>`,
    );
    await page.act(select('"Fruit"', 'mango'), click('"Rename"'), { do: 'accept' });
    await page.act({ do: 'drag', target: '"Crate"', to: '"Van"' });
    await page.saw('Mango lassi', 'mango tree', 'a mango');
  });

  test('is typed and edited like any word, and its mark is never saved', async () => {
    const page = await signedIn(
      'mango',
      `<textarea aria-label=Note>Buy mango today</textarea><input type=email aria-label=Mail value=mango@a.example>
      <button onclick="did([$('textarea').value, $('[type=email]').value])">Keep</button>`,
    );
    expect(page.last.text).toContain('"Buy [secret] today"');
    const refusal = await page.attempt(click('"Keep"'), type('"Note"', 'Buy [secret] tomorrow'));
    expect(refusal.text).toMatch(/^failed 2: bad-secret.*Nothing was run.*replace/);
    const replace = (target, text, to) => ({ do: 'replace', target, text, to });
    await page.act(replace('"Note"', 'today', 'tomorrow'), replace('"Mail"', 'a.ex', 'b.ex'), click('"Keep"'));
    await page.act(type('"Note"', 'One mango\nand another'), replace('"Note"', 'mango', 'lime'), click('"Keep"'));
    await page.saw('Buy mango tomorrow,mango@b.example', 'One lime\nand another,mango@b.example');
  });

  test('does not change which page opens', async () => {
    const page = await signedIn('mango', '<a href=/mango/list>All</a>', { '/mango/list': '<h1>Listed</h1>' });
    expect((await page.call('read', {})).text).toContain('[All](/[secret]/list)');
    expect((await page.go('/[secret]/list')).text).toContain('# Listed');
    expect((await page.go('/[secret]/other')).code).toBe('bad-url');
    expect((await page.go(`${page.site.other}/[secret]/list`)).code).toBe('bad-url');
  });

  test('does not keep its own host from loading', async () => {
    const page = await signedIn('localhost', '<a href=/next>Next</a>', { '/next': '<h1>There</h1>' });
    expect(await page.act(click('"Next"'))).toContain('# There');
  });

  test('hides nothing from the gate', async () => {
    const page = await signedIn(
      'admin',
      `<label>Role <select onchange="did(this.value)"><option>owner<option selected>viewer<option>admin</select></label>`,
    );
    const asked = [];
    const onHandoff = async ({ kind, control }) => asked.push([kind, control]) && { outcome: 'approve' };
    await page.call('act', { actions: [select('combobox "Role"', 'admin')] }, { onHandoff });
    expect(asked).toEqual([['account', 'select "admin" in combobox "Role"']]);
    await page.saw('admin');
  });

  test('is hidden only beside a label once it has been typed as a user name', async () => {
    const page = await signedIn('mango', '<input aria-label=User><p>Hello mango</p><p>Password: mango</p>');
    await page.act(type('"User"', 'mango'));
    expect((await page.call('read', {})).text).toContain('Hello mango\nPassword: [secret]');
  });
});

test('a card code hides neither a price nor, on another site, an equal number', async () => {
  const page = await open(
    {
      '/': '<input autocomplete=cc-csc value=250><p>Wrong: 250</p><p>Total $250</p>',
      '/stock': '<title>250 bolts</title>In stock: 250',
    },
    {},
  );
  expect(page.last.text).toContain('Wrong: [secret]\nTotal $250');
  expect((await page.go(`${page.site.other}/stock`)).text).toMatch(/"250 bolts".*In stock: 250/s);
});

test('words typed into a key field hide nothing from the gate', async () => {
  const page = await open(`<input aria-label="API key"><p><button onclick="did('gone')">Delete account</button>`, {});
  const reply = await page.attempt(type('"API key"', 'elete accoun'), click('css=button'));
  expect(reply.handoff?.control).toBe('click button "Delete account"');
});

test('credentials that nobody declared reach no reply, trace or journal, and the run replays', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'reins-credentials-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const page = await open(
    {
      '/': `<input aria-label="API key" id=key><input type=password aria-label=Password id=word>
        <button onclick="$('iframe').src = '/framed?p=' + word.value; did(key.value);
          console.log('Authorization: Bearer planted0bearer', { access_token: 'planted1inAnObject' }, btoa('ada:' + word.value));
          fetch('/missing?token=planted2query')">Connect</button><iframe src=/framed></iframe>
        <a href="/back?code=planted3oauth&X-Amz-Signature=planted4">Next</a>`,
      '/framed': 'Framed',
      '/back': 'Welcome',
    },
    {
      trace: folder,
      record: join(folder, 'journal'),
      secrets: { SHOP: { value: 'plum-Kettle-91', origins: ['localhost'] } },
    },
  );
  await page.act(type('"API key"', 'planted5typed'), type('"Password"', '{{SHOP}}'), click('"Connect"'));
  await page.saw('planted5typed');
  for (const what of ['text', 'console', 'network']) await page.call('read', { what });
  expect(await page.act(click('"Next"'))).toContain('/back?code=[secret]&X-Amz-Signature=[secret]');
  await page.go('/back?access_token=planted6given');
  await page.call('done', { status: 'success', summary: 'Used Bearer planted7summary' });
  await page.engine.close();
  const files = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
  for (const told of [JSON.stringify(page.replies), ...files])
    expect(told.match(/planted\d|Kettle|bHVtLUtldHRs|bS1LZXR0bG|LUtldHRsZS/g)).toBeNull();
  expect((await replay(join(folder, 'journal'))).divergence).toBeUndefined();
});

test('text that holds a token is typed and edited whole, in a field that stays in sight', async () => {
  const text = 'curl -H "Authorization: Bearer abc123def456ghi"\n  https://a.example';
  const page = await open(
    `<textarea aria-label=Notes></textarea><button onclick="did($('textarea').value)">Keep</button>`,
  );
  expect(await page.act(type('"Notes"', text))).toMatch(/"Notes" = "curl.*Bearer \[secret\]/);
  await page.act(
    { do: 'replace', target: '"Notes"', text: 'Bearer abc123def456ghi', to: 'Bearer xyz789xyz789' },
    click('"Keep"'),
  );
  await page.saw(text.replace('abc123def456ghi', 'xyz789xyz789'));
});

import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { click, repeat, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const found = async (page, query, role) => (await page.call('find', { query, role })).text;

test('case, accents and typographic signs do not matter', async () => {
  const page = await open('<p>Café ZÜRICH<p>Straße<p>Łódź<p>It’s 9–5<p>Hel<b>lo</b>&nbsp;there<p>東京タワー');
  const matches = {
    'cafe zurich': 'Café',
    strasse: 'Straße',
    lodz: 'Łódź',
    "it's 9-5": 'It’s',
    'hello there': 'Hello',
    ﾀﾜｰ: '東京',
  };
  for (const [query, shown] of Object.entries(matches)) expect(await found(page, query)).toContain(shown);
});

test('the best match comes first', async () => {
  const page = await open(
    '<p>We saved a seat<p><a href=/x>Save for later</a><p><button>Save</button><p><p>'.replaceAll(
      '<p>',
      `<p>${'Filler '.repeat(50)}<p>`,
    ),
  );
  expect((await found(page, 'save')).match(/"Save"|for later|a seat/g)).toEqual(['"Save"', 'for later', 'a seat']);
});

test('a match comes with its card and the refs in it, also when its words are spread over the card', async () => {
  const card = (plan, price) => `<div><div><h3>${plan}</h3><p>For teams</p></div><p>${price} a month</p>
    <button onclick="did('${plan}')">Choose</button></div>`;
  const page = await open(card('Basic', 5) + card('Plus', 20));
  for (const query of ['plus', 'plus month'])
    expect(await found(page, query)).toMatch(/\n### Plus For teams 20 a month \[e\d+\] button "Choose"\n<\/page>/);
  await page.act(click(page.ref('button "Choose"')));
  await page.saw('Plus');
});

test('a match at the end of a long item is shown, with the refs of the item', async () => {
  const item = (
    i,
  ) => `<li><a href=/${i}>Tent ${i}</a> <i>${'Roomy and light. '.repeat(25)} Colour no${i}.</i> <b>New</b>
    <a href=/r>Reviews</a> <a href=/q>Questions</a> <button>Add</button>`;
  const page = await open(`<ul>${repeat(8, item)}</ul>`);
  expect(await found(page, 'colour no7')).toMatch(/link "Tent 7".*Colour no7.*button "Add"/);
});

test('a role narrows the search, stands alone, or comes as in a target', async () => {
  const page = await open(`<h2>Help</h2><ul>${repeat(6, () => '<li>Other')}</ul><a href=/x>Help</a>
    <ul>${repeat(6, () => '<li>Other')}</ul><button>Help</button><table><tr><td>Help desk<td>9</table><input type=search>`);
  expect(await found(page, 'help', 'link')).not.toMatch(/button|##/);
  expect(await found(page, 'button "Help"')).toMatch(/^ok\n<page untrusted>\n\[e\d+\] button "Help"\n<\/page>$/);
  expect(await found(page, 'help', 'row')).toContain('Help desk | 9');
  expect(await found(page, undefined, 'heading')).toContain('Help');
  expect(await found(page, undefined, 'textbox')).toContain('searchbox');
});

test('an option, a placeholder or folded text leads to the control that holds it', async () => {
  const page = await open(`<p><select aria-label=Country><option>Chad<option>Peru</select>
    <p><input aria-label=Phone placeholder="Mobile number"><details><summary>Delivery</summary>We ship by barge.</details>`);
  expect(await found(page, 'peru')).toContain('combobox "Country" = "Chad" (has option: Peru)');
  expect(await found(page, 'mobile')).toContain('textbox "Phone" (placeholder: Mobile number)');
  expect(await found(page, 'barge')).toContain('button "Delivery" collapsed (open it for the match)');
});

test('frames, shadow roots and far ends of panes are searched', async () => {
  const page = await open({
    '/': `<div style="height:99px;overflow:auto"><p style="margin-top:9000px"><a href=/x>Needle 1</a></div>
      <div><template shadowrootmode=closed><button>Needle 2</button></template></div>
      <iframe style="margin-top:9000px" src=/inner></iframe>`,
    '/inner': '<button>Needle 3</button>',
  });
  expect((await found(page, 'needle')).match(/Needle \d/g).sort()).toEqual(['Needle 1', 'Needle 2', 'Needle 3']);
});

test('every link of a crowded line, menu or row is reached', async () => {
  const links = (name) => repeat(150, (i) => `<a href=/${i}>${name} ${i}</a> `);
  const page = await open(`<nav>${links('Area')}</nav><p>${links('Tag')}</p><table><tr><td>${links('Day')}</table>`);
  for (const name of ['Area 1', 'Area 150', 'Tag 15', 'Tag 99', 'Day 1', 'Day 14', 'Day 149'])
    expect(await found(page, name)).toContain(`link "${name}"`);
});

test('many matches stay within 1,000 tokens, and the rest are counted', async () => {
  const page = await open(
    `<ul>${repeat(500, (i) => `<li><a href=/${i}>Lamp ${i}</a> ${'Brass and linen. '.repeat(15)}`)}</ul>`,
  );
  const text = await found(page, 'lamp');
  expect(countTokens(text)).toBeLessThanOrEqual(1000);
  expect(text).toContain(`${500 - text.match(/link "Lamp/g).length} more not shown; narrow the query.`);
});

test('no match says what to try', async () => {
  expect(await found(await open('<p>Words'), 'absent')).toMatch(
    /^ok\nNo match on the page for all those words together/,
  );
});

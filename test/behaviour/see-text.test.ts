import { expect, test } from 'vitest';
import { click, repeat, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const inside = ({ text }) => /<page untrusted>\n(.*)\n<\/page>/s.exec(text)?.[1] ?? '';
const read = async (page, args = {}) => inside(await page.call('read', args));

/** Each pair is a paragraph's markup and what it must read as. */
async function expectReadings(style: string, pairs: string[][]) {
  const page = await open(`<style>${style}</style>${pairs.map(([markup]) => `<div>${markup}</div>`).join('')}`);
  const outline = page.last.text;
  expect((await read(page)).split('\n')).toEqual(pairs.map(([, text]) => text));
  for (const [, text] of pairs) expect(outline).toContain(text);
  return page;
}

test('raised, lowered and struck-out text is marked, by its tag or its style', async () => {
  const page = await expectReadings('.small{font-size:60%} .was{text-decoration:line-through}', [
    ['$19<sup>99</sup> each', '$19⁹⁹ each'],
    ['$18<span class=small style="vertical-align:top">50</span>', '$18⁵⁰'],
    ['$17<span class=small style="position:relative;top:-.6em">25</span>', '$17²⁵'],
    ['$16<span class=small>75</span>', '$16 75'],
    ['10<span style="vertical-align:super">-3</span> mol of CO<sub>2</sub>', '10⁻³ mol of CO₂'],
    ['2<sup>n</sup> by the 3<sup>rd</sup>, Acme<sup>®</sup>', '2^n by the 3rd, Acme®'],
    ['Lamp <s>$40 </s>$30', 'Lamp ~~$40~~ $30'],
    ['Desk<span class=was> was <b>$90</b></span> now $60', 'Desk ~~was $90~~ now $60'],
    ['a <del style="text-decoration:none">red</del> door', 'a ~~red~~ door'],
  ]);
  expect((await page.call('find', { query: 'co2' })).text).toContain('CO₂');
});

test('a link keeps the marks of its prices, a reading gives its face, and an inline heading is one', async () => {
  const page = await open(`<p><a href=/a>Lamp <s>$40</s> $29<sup>95</sup></a><p><s><a href=/b>Sold</a></s>
    <div><h2 style="display:inline">Posts</h2> all</div><p><a href=/c aria-label="Edit the post Tides">Tides</a> <button aria-label=Close>×</button>`);
  expect(page.last.text).toMatch(/\(shows ~~\$40~~ \$29⁹⁵\)\n.*link "Sold" struck/);
  expect(await read(page)).toBe('[Lamp ~~$40~~ $29⁹⁵](/a)\n[~~Sold~~](/b)\n## Posts\nall\n[Tides](/c) [Close]');
});

test('texts are apart when they are drawn apart, and together when they are drawn together', async () => {
  const letters = (word: string) => [...word].map((letter) => `<span>${letter}</span>`).join('');
  await expectReadings('.boxes span{display:inline-block} u{margin-left:1em}', [
    ['Gate 4<u>15 seats</u>', 'Gate 4 15 seats'],
    ['7<i style="padding:9px"></i>8', '7 8'],
    ['un<mark style="padding:2px">tie</mark>d', 'untied'],
    [`<p class=boxes>${letters('Harbour')} ${letters('view')}</p>`, 'Harbour view'],
    [`<p style="display:flex">${letters('Lantern')}</p>`, 'Lantern'],
    ['<p class=boxes><span style="width:90px">Nets</span><span>12</span></p>', 'Nets 12'],
  ]);
});

test('generated words and signs are written, and icons, ornaments and hidden copies are not', async () => {
  await expectReadings(
    `[data-line]::before{content:attr(data-line);margin-right:9px} .yes::after{content:" ✔"} .euro{&::before{content:"€"}}
    .cents::before{content:"."} .icon::before{content:"\\f101"} .crumb::before{content:"›"} .hot::after{content:"\\f102" / "Hot"}
    .word::before{content:"home";font-family:"Material Icons"} .copy::after{content:"TRAP";display:block;height:0;overflow:hidden}
    .tip::after{content:"TRAP";opacity:0} .white::after{content:"TRAP";color:#fff}`,
    [
      ['<span data-line=12></span>let x', '12 let x'],
      ['<span class=yes><b>Backups</b></span>', 'Backups ✔'],
      ['<span class=euro>5</span><span class=cents>20</span>', '€5.20'],
      ['<i class=icon></i><i class=word></i>Shop<span class=crumb>Tools</span>', 'Shop Tools'],
      ['<span class=hot>Soup</span>', 'Soup Hot'],
      ['<span class=tip>One</span> <span class=white>two</span> <span class=copy>three</span>', 'One two three'],
    ],
  );
});

test('what style reorders is read in the order in which it is drawn', async () => {
  const page = await open(`<div style="display:flex"><p style="order:2">A2<p>A1</div>
    <div style="display:flex;flex-direction:column-reverse"><p>B2<p>B1</div>
    <div style="height:60px"><div style="transform:translateY(20px)">C2</div><div style="transform:translateY(-20px)">C1</div></div>
    <div style="position:relative;height:1800px">${repeat(60, (i) => `<div style="position:absolute;width:99px;top:${(60 - i) * 30}px">D${61 - i}</div>`)}</div>`);
  expect(page.last.text).toMatch(/A1\nA2\nB1\nB2\nC1\nC2\nD1\nD2\n.*more similar items/s);
  expect(await read(page)).toBe(`A1\nA2\nB1\nB2\nC1\nC2\n${repeat(60, (i) => `D${i}\n`)}`.trim());
});

test('cells keep their columns under a span that starts out of sight, and pinned columns their row', async () => {
  const part = (first: number, rows: string[]) =>
    `<div>${rows.map((text, i) => `<div role=row aria-rowindex=${i + 1}><div role=gridcell aria-colindex=${first}>${text}</div></div>`).join('')}</div>`;
  const page =
    await open(`<div role=grid style="display:flex">${part(2, ['Oslo', 'Riga'])}${part(1, ['Ada', 'Ben'])}${repeat(4, () => '<div></div>')}</div>
    <table><tr><td rowspan=60>North<td>first${repeat(59, (i) => `<tr style="height:60px"><td>pier ${i}`)}</table>`);
  expect(page.last.text).toContain('Ada | Oslo\nBen | Riga\nNorth | first\n| pier 1');
  expect(await read(page, { target: 'css=tr:last-child', what: 'outline' })).toBe('| pier 59');
});

test('the rows that are shown and those that are counted make up the list', async () => {
  const { text } = (
    await open(`<ul>${repeat(45, (i) => `<li style="height:200px">Entry ${i} ${'of the log '.repeat(40)}`)}</ul>`)
  ).last;
  expect(text.match(/Entry/g).length + Number(/(\d+) more similar/.exec(text)?.[1])).toBe(45);
});

test('a transparent tree stands for the canvas under it, and other unseen text stays out', async () => {
  const over = (style: string, content: string) =>
    `<div style="position:relative;height:150px"><canvas></canvas><div style="position:absolute;top:0;width:300px;height:150px;${style}">${content}</div></div>`;
  const page = await open(
    over('opacity:0', '<p>Score 3</p><div role=button>Roll</div><p hidden>TRAP</p>') +
      over('color:transparent', '<span style="position:absolute">Clause 9</span>') +
      over('opacity:0;pointer-events:none', 'TRAP <button>TRAP</button>') +
      over('opacity:0', 'TRAP') +
      '<div style="opacity:0;height:150px">TRAP <button>TRAP</button></div>',
  );
  expect(page.last.text).toMatch(/Score 3\n.*button "Roll".*Clause 9/s);
  expect(page.last.text + (await read(page))).not.toContain('TRAP');
});

test('a reading says where it leaves out what may fade in on scrolling', async () => {
  const page = await open('<p style="height:2000px">Top</p><div style="opacity:0">TRAP for later</div><p>End');
  expect(await read(page)).toMatch(/^Top\n\(left out: .*scroll.*\)\nEnd$/);
  expect(await read(page, { query: 'later' })).toMatch(/^\(left out/);
});

test('what a hover shows costs the outline nothing, and is found and clicked', async () => {
  const ways = {
    moved: '.moved .tools{position:relative;left:-9999px} .moved:hover .tools{left:0}',
    hidden: '.hidden .tools{visibility:hidden} .hidden:hover .tools{visibility:visible}',
    faded: '.faded .tools{opacity:0;transition:opacity .1s} .faded{&:hover .tools{opacity:1}}',
    absent: '.absent:not(:hover) .tools{display:none}',
  };
  const row = (way: string) =>
    `<li class=${way}>Crate ${way} <span class=tools>TRAP <button onclick="document.title='${way}'"><b>Ship</b></button>
    <button hidden>TRAP</button></span> <button class=never>TRAP</button>`;
  const page =
    await open(`<style>${Object.values(ways).join('')} .never{display:none} li:hover .never{opacity:1}</style>
    <ul style="margin-top:1500px">${Object.keys(ways).map(row).join('')}</ul>`);
  expect(page.last.text).not.toContain('Ship');
  const found = (await page.call('find', { query: 'crate' })).text;
  expect(found.match(/button "Ship" \(on hover\)/g)).toHaveLength(4);
  expect(found).not.toContain('TRAP');
  expect(await page.act(click(/absent \[(e\d+)/.exec(found)?.[1]))).toContain('t1 "absent"');
  for (const way of Object.keys(ways))
    expect(await page.act(click(`button "Ship" in "Crate ${way}"`))).toContain(`t1 "${way}"`);
});

test('where a style sheet is out of reach, generated words and row actions are still told', async () => {
  const css = '.ok::before{content:"✓"} .tools{opacity:0} tr:hover .tools{opacity:1}';
  const row = (i: number) => `<tr><td>Net ${i}<td class=ok><td><button class=tools onclick="did(${i})">Mend</button>`;
  const page = await open({
    '/': `<link rel=stylesheet href=THERE/a.css><table>${repeat(2, row)}</table>`,
    '/a.css': (_, response) => response.writeHead(200, { 'content-type': 'text/css' }).end(css),
  });
  expect(page.last.text).toContain('Net 1 | ✓\n');
  expect(await page.act(click('button "Mend" in "Net 2"'))).toMatch(/^ok/);
});

test('a column beside the main region is a menu, whose links are not told again on the next page', async () => {
  const links = (name: string) => repeat(4, (i) => `<div><a href=/${name}${i}>${name} ${i}</a></div>`);
  const body = `<div style="display:flex;height:100vh"><div style="width:200px">${links('Shelf')}</div>
    <div style="flex:1">${links('Book')}</div><aside style="width:200px;height:99px">${links('Hint')}</aside></div>`;
  const page = await open({ '/': body, '/Book1': `<title>Next</title>${body.replaceAll('Book', 'Page')}` });
  const reply = await page.act(click('"Book 1"'));
  expect(reply).toContain('"Page 4"');
  expect(reply).not.toMatch(/Shelf 4|Hint 4/);
});

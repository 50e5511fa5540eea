import { expect, test } from 'vitest';
import { click, press, repeat, type, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const check = (target) => ({ do: 'check', target });
const uncheck = (target) => ({ do: 'uncheck', target });

/** Every control of the page, as it is printed. */
async function controlsOn(page) {
  const { text } = await page.call('read', { what: 'outline' });
  return [
    ...text.matchAll(
      /\[e\d+\] (\w+(?: "[^"]*")?(?: = "[^"]*")?(?: (?:(?:un)?checked|selected|collapsed)\b)*(?: \(.*?\))?)/g,
    ),
  ].map(([, control]) => control);
}

/** Opens one page with all the samples, which must give exactly their controls. */
async function expectControls(style, samples) {
  const page = await open(
    `<style>${style}</style>${samples.map(([markup], i) => `<div class=sample${'abcdefghijklmnopqrstuvwxyz'[i]}>${markup}</div>`).join('')}`,
  );
  expect(await controlsOn(page)).toEqual(samples.flatMap(([, ...controls]) => controls));
  return page;
}

const TOGGLES = `.lever, .rocker, .square, .checkbox, .dot { display: inline-block; position: relative; cursor: pointer; vertical-align: middle }
  .lever, .rocker { width: 40px; height: 20px; border-radius: 10px; background: #bbb }
  .lever b, .rocker::after { content: ''; position: absolute; left: 2px; top: 2px; width: 16px; height: 16px; border-radius: 50%; background: #fff }
  .lever.x1 b, .rocker.x1::after { transform: translateX(20px) }
  .square, .checkbox { width: 16px; height: 16px; border: 1px solid #555; font-size: 12px }
  .checkbox.is-checked { background: navy } .dot { width: 16px; height: 16px; border-radius: 50% }`;

test('a painted switch or box has its state and the words beside it, or no state where the signs disagree', async () => {
  const page = await expectControls(TOGGLES, [
    [
      `Frost <span class=lever onclick="did(this.classList.toggle('x1'))"><b></b></span>`,
      'clickable "Frost" unchecked',
    ],
    ['<span class="rocker x1"></span> Hail', 'clickable "Hail" checked'],
    [
      '<div style="display:flex"><div><div>Fog</div><small>Below 100 m</small></div><div class=rocker></div></div>',
      'clickable "Fog" unchecked',
    ],
    ['<div style="cursor:pointer">Snow <span class="lever x1"><b></b></span></div>', 'clickable "Snow" checked'],
    ['Metric <span class="lever x1"><b></b></span> Imperial', 'clickable "Metric / Imperial" checked'],
    ['<b class=checkbox style="color:#fff">✓</b> Thaw', 'clickable "Thaw" unchecked'],
    ['Sleet <span class="lever active"><b></b></span>', 'clickable "Sleet"'],
    ['Rain <span class="lever x1"><input type=checkbox checked hidden><b></b></span>', 'clickable "Rain" checked'],
    [
      '<span class="checkbox is-checked"></span> Salt <span class=checkbox></span> Grit',
      'clickable "Salt" checked',
      'clickable "Grit" unchecked',
    ],
    [
      '<p><span class=square>✓</span> Sand<p><span class=square></span> Ash',
      'clickable "Sand" checked',
      'clickable "Ash" unchecked',
    ],
    ['<span class=dot title=Red style="background:red"></span><button>✓</button>', 'clickable "Red"', 'button "✓"'],
  ]);
  expect(await page.act(check('"Frost"'), check('"Frost"'))).toContain('clickable "Frost" checked');
  await page.act(uncheck('"Frost"'), check('"Hail"'));
  await page.saw('true', 'false');
});

test('a chip or tab that is painted as chosen is selected, and a button that merely stands out is not', async () => {
  const three = (tag, odd, plain = '') =>
    ['Ale', 'Bock', 'Cider'].map((name, i) => `<${tag} ${i === 1 ? odd : plain}>${name}</${tag}>`).join('');
  const chosen = (role) => [`${role} "Ale"`, `${role} "Bock" selected`, `${role} "Cider"`];
  const none = ['button "Ale"', 'button "Bock"', 'button "Cider"'];
  await expectControls(
    `span { cursor: pointer; padding: 4px } .k1 { border-bottom: 2px solid teal } .k2 { background: navy; color: #fff } .apart * { margin: 4px }`,
    [
      [three('button', 'class="pill pill--active"', 'class=pill'), ...chosen('button')],
      [three('span', 'data-state=on'), ...chosen('clickable')],
      [three('span', 'class=k1'), ...chosen('clickable')],
      [three('span', 'class=k2'), ...chosen('clickable')],
      [`<div class="apart chips">${three('button', 'class=k2')}</div>`, ...chosen('button')],
      [
        '<ul><li><a href=#a>Ale</a><li class=active><a href=#b>Bock</a><li><a href=#c>Cider</a></ul>',
        ...chosen('link'),
      ],
      [`<div class=apart>${three('button', 'class=k2')}</div>`, ...none],
      [three('button', 'class="btn delete-selected active:k2 not-active"', 'class=btn'), ...none],
      [three('button', 'class=active', 'class=active'), ...none],
      [three('button', 'class=selected aria-pressed=false'), ...none],
    ],
  );
});

test('a name says nothing twice, and holds no shortcut', async () => {
  const letters = [...'Our wares']
    .map((letter) => `<span style="display:inline-block;white-space:pre">${letter}</span>`)
    .join('');
  const item = (words, keys) =>
    `<div role=menuitem style="display:flex;gap:30px"><div>${words}</div><div>${keys}</div></div>`;
  await expectControls(
    `img { width: 12px; height: 12px } .wide::after { content: attr(title); display: block; height: 0; visibility: hidden }
    .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden }`,
    [
      ['<a href=/a><img alt="Print icon"> Print view</a>', 'link "Print view"'],
      [
        '<button>Share <svg width=9 height=9><title>share</title></svg><i class=unseen>Share</i></button>',
        'button "Share"',
      ],
      ['<a href=/a><img alt=Locked> Bora Bora</a>', 'link "Locked Bora Bora"'],
      ['<a href=/a><b class=wide title=Wiki>Wiki</b></a>', 'link "Wiki"'],
      [`<a href=/a>${letters}</a>`, 'link "Our wares"'],
      ['<button style="display:flex"><b>3</b><b>4</b></button>', 'button "3 4"'],
      [
        item('Erase', 'Del') + item('Fold', '⇧⌘F') + item('Go', 'Home'),
        'menuitem "Erase"',
        'menuitem "Fold"',
        'menuitem "Go Home"',
      ],
      [
        '<a href=/a title="Edit [alt-shift-e]"><img alt=""></a><button aria-label="Bold (Ctrl+B)">B</button>',
        'link "Edit"',
        'button "Bold"',
      ],
      ['<a href=/a accesskey=o>History [O]</a> <a href=/b>Plan [B]</a>', 'link "History"', 'link "Plan [B]"'],
      [
        '<button>Search<kbd>Ctrl</kbd><kbd>K</kbd></button><button>Press <kbd>Enter</kbd></button>',
        'button "Search"',
        'button "Press Enter"',
      ],
      ['<label><input type=radio> Send (Ctrl+Enter)</label>', 'radio "Send (Ctrl+Enter)" unchecked'],
    ],
  );
});

test('a list is named by its own label or caption, and a short one names its options', async () => {
  const list = (caption) => `<div role=combobox tabindex=0 class="drop wide">${caption}</div>`;
  await expectControls('.app-map-pin { display: inline-block; padding: 9px; cursor: pointer }', [
    [
      '<input type=checkbox id=all> <label for=all>All</label> <select name=deed><option>Keep<option>Burn<option hidden>Bury</select>',
      'checkbox "All" unchecked',
      'combobox "deed" = "Keep" (or: Burn)',
    ],
    [`Day <select>${repeat(9, (day) => `<option>${day}`)}</select>`, 'combobox "Day" = "1" (9 options)'],
    [
      '<hr><input hidden><div role=combobox aria-controls=hues>Hue<ul id=hues role=listbox><li role=option>Teal</ul></div>',
      'combobox "Hue"',
      'option "Teal"',
    ],
    [`<b>Size</b>${list('Large')}`, 'combobox "Size" = "Large"'],
    [`${list('Owner')}<p>Nobody</p>${list('Tags')}`, 'combobox "Owner"', 'combobox "Tags"'],
    [
      '<div class=app-map><i class="app-map-pin app-map-pin-start"></i><i class="app-map-pin app-map-pin-end active"></i></div>',
      'clickable "pin start"',
      'clickable "pin end" selected',
    ],
  ]);
});

test('what a person works has one ref, and decoration has none', async () => {
  const port = (side) => `<i style="position:absolute;${side}:0;padding:4px" class=port></i>`;
  await expectControls('', [
    [
      '<span style="position:relative"><input type=checkbox aria-label=Keep style="position:absolute;opacity:0"><i style="padding:0 9px;cursor:pointer"></i></span>',
      'checkbox "Keep" unchecked',
    ],
    ['<div class=edge onmousedown=";" style="height:6px;cursor:row-resize"></div>'],
    ['<div class=slider-thumb onmousedown=";" style="height:9px;cursor:ew-resize"></div>', 'clickable "slider thumb"'],
    ['<label role=radio aria-checked=true><input type=radio checked> Near</label>', 'radio "Near" checked'],
    ['<div role=checkbox><input type=checkbox checked tabindex=-1> Far</div>', 'checkbox "Far" checked'],
    [
      '<ul><li><p><b tabindex=-1>Oats</b> 2 kg<li><p><b tabindex=0 role=button>Rye</b> 1 kg</ul>',
      'button "Oats"',
      'button "Rye"',
    ],
    ['<a href=/m><img width=9 height=9 alt=Maps></a> <a href=/m>Maps</a>', 'link "Maps"'],
    ['<b style="cursor:pointer">Draft <button aria-label=Close>×</button></b>', 'clickable "Draft"', 'button "Close"'],
    ['<h2 tabindex=-1>Notes</h2><pre tabindex=0>code</pre>'],
    [
      '<ul role=menu><li aria-haspopup=true>Send to<li aria-haspopup=true><a role=menuitem>Open in</a></ul>',
      'menuitem "Send to" (submenu)',
      'menuitem "Open in"',
    ],
    [
      `<div onmousedown=";" style="position:relative;cursor:move"><div>Pump</div>${port('left')}${port('right')}</div>`,
      'clickable "Pump"',
    ],
    [
      `<div id=pad aria-label=Pad style="height:20px"></div><script>pad.editContext = new EditContext()</script>`,
      'textbox "Pad"',
    ],
  ]);
});

test('the focus is told once, and only where the step did not put it', async () => {
  const page = await open(`<p><label>Town <input id=town></label><p><input aria-label=Street>
    <p><button onclick="town.focus()">Check</button><p><button onclick="this.append('ed')">Mark</button>`);
  expect(await page.act(type('"Street"', 'Quay'), click('css=label'))).not.toContain('focused');
  expect((await page.act(click('"Check"'))).match(/^[~+-].*/gm)).toEqual([expect.stringMatching(/"Town" focused$/)]);
  expect(await page.act(press('Tab'))).toMatch(/\n~ \[e\d+\] textbox "Street" = "Quay" focused\n<\/page>/);
  expect(await page.act(click('"Mark"'))).not.toMatch(/focused|Street/);
});

test('a click that only repaints its target says so, and one that adds a ripple or a focus ring does not', async () => {
  const page = await open(`<button onclick="this.classList.toggle('k9')">Mood</button>
    <p><button onclick="this.classList.add('has-focus'); this.insertAdjacentHTML('beforeend', '<i class=ripple><i class=ink></i></i>')">Idle</button>`);
  expect(await page.act(click('"Mood"'))).toContain('look changed');
  expect(await page.act(click('"Idle"'))).toContain('no change');
});

import { expect, it } from 'vitest';
import { click, useBrowser } from '../support/harness.ts';

const open = useBrowser();

/** The part lies in a tall block, away from the button, so that only the change itself can void its kept lines. */
const around = (part, change) => `<button onclick="${change}">Go</button><hr><i id=far></i><hr>
  <main style="height: 900px"><div><h2>Steady</h2></div><div><div id=part style="width: 400px; height: 200px">${part}</div></div></main>`;
const rule = (css) => `document.styleSheets[0].insertRule('${css}', document.styleSheets[0].cssRules.length)`;
const sheet = '<style>p, button { margin: 0; width: 150px; height: 20px }</style>';

it.each([
  [
    'a new rule shows it',
    '<style>.x { visibility: hidden }</style><p class=x>Shown</p>',
    rule('.x { visibility: visible }'),
    '+ Shown',
  ],
  ['a new rule hides it', '<style></style><p class=x>Gone</p>', rule('.x { opacity: 0 }'), '- "Gone"'],
  [
    'a new rule inks it',
    '<style>.x { color: white }</style><p class=x>Inked</p>',
    rule('.x { color: black }'),
    '+ Inked',
  ],
  [
    'a new rule unclips it',
    '<style>.x { clip-path: inset(50%) }</style><p class=x>Out</p>',
    rule('.x { clip-path: none }'),
    '+ Out',
  ],
  [
    'a class far away shows it',
    '<style>.x { display: none } .on ~ main .x { display: block }</style><p class=x>Shown</p>',
    "far.className = 'on'",
    '+ Shown',
  ],
  ['a script sets its value', '<p><input id=field aria-label=Sum></p>', 'field.value = 7', '"Sum" = "7"'],
  [
    'its name lies elsewhere',
    `${sheet}<p><button aria-labelledby=far>x</button></p>`,
    "far.textContent = 'Later'",
    'button "Later"',
  ],
  [
    'its name lies in a shadow root',
    `${sheet}<p><button><span id=host></span></button></p><script>host.attachShadow({ mode: 'open' }).innerHTML = 'One'</script>`,
    "host.shadowRoot.firstChild.data = 'Two'",
    'button "Two"',
  ],
])('tells a change with no mutation in its block: %s', async (_, part, change, told) => {
  const page = await open(around(part, change));
  await page.call('navigate', {});
  expect(await page.act(click('button "Go"'))).toContain(told);
});

it("gives a kept control its row's new label", async () => {
  const row = (name) =>
    `<li><div><p id=${name}>${name}</p></div><div><div><button onclick="did(${name}.textContent)">Open</button></div></div>`;
  const page = await open(around(`${sheet}<ul>${row('Ada')}${row('Bob')}</ul>`, "Bob.firstChild.data = 'Cyd'"));
  await page.act(click('button "Go"'));
  const [, ref] = [...(await page.call('navigate', {})).text.matchAll(/\[(e\d+)\] button "Open"/g)].at(-1);
  await page.act(click(ref));
  await page.saw('Cyd');
});

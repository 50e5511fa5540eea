import { expect, test } from 'vitest';
import { click, useBrowser } from '../support/harness.ts';

const open = useBrowser();

/** For each button: what it does, what it does once that has been painted, and the message that is to be told. */
const CASES = {
  Part: [`dock.className = 'on'; berth.innerHTML = 'Berth 2 is held'`, `berth.innerHTML = 'Berth 2 is yours'`],
  Move: [`left.innerHTML = '<p>The ferry is late</p>'`, `right.innerHTML = left.innerHTML; left.innerHTML = ''`],
  Speak: [`spoken.innerHTML = 'Row selected'`, `spoken.innerHTML = ''`],
  Hint: [`left.innerHTML = '<p role=tooltip>Moves the boat</p>'`, `left.innerHTML = ''`],
  Work: [`note.innerHTML = '<p>Engine | Busy</p><p>40 %</p>'`, `note.innerHTML = ''`],
  Stage: [`gauge.innerHTML = 'Tank low'`, `gauge.innerHTML = 'Tank full'`],
  Count: [`place.innerHTML = 'Line 9'`, `place.innerHTML = 'Line 1'`],
  Keep: [`note.innerHTML = 'Saved'`, `note.innerHTML = ''`, 'Saved'],
  Fail: [`note.innerHTML = '<p>Log</p><p>Saving failed</p>'`, `note.innerHTML = '<p>Log</p>'`, 'Saving failed'],
};

test('only a message that was seen, and is gone, came and went', async () => {
  const buttons = Object.entries(CASES).map(
    ([name, [first, second]]) => `<button onclick="${first}; oncePainted(() => { ${second} })">${name}</button>`,
  );
  const page = await open(`${buttons.join('')}<a href=/saved>Saved trips</a>
    <section id=dock><p>Berth 1 is free</p><p id=berth>Berth 2 is free</p></section>
    <div id=gauge class=status-item></div><div id=place>Line 1</div><div id=left></div><div id=right></div><div id=note role=status></div>
    <div id=spoken aria-live=polite style="position:absolute;width:1px;height:1px;overflow:hidden"></div>
    <script>const oncePainted = (then) => requestAnimationFrame(() => setTimeout(then, 50))</script>`);
  for (const [name, [, , told]] of Object.entries(CASES)) {
    const reply = await page.act(click(`button "${name}"`));
    expect(reply.match(/(?<=came and went: ).*/g) ?? [], name).toEqual(told ? [told] : []);
  }
});

test('what is typed into a textarea that mirrors its value is no message', async () => {
  const page = await open(`<textarea aria-label=Cargo oninput="this.textContent = this.value"></textarea>`);
  const steps = [
    { do: 'type', target: '"Cargo"', text: 'Twelve crates of lemons and four barrels of tar' },
    { do: 'goto', text: 'reload' },
  ];
  expect(await page.act(...steps)).not.toContain('before the goto');
});

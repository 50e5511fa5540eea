import { expect, test } from 'vitest';
import { select, useBrowser } from '../support/harness.ts';

const open = useBrowser();

/** Ten of 40 rows, which only the wheel moves, at half its rate. `place` is the style of the sheet that holds them. */
const list = (
  place,
) => `<div id=pane class=scroller role=listbox aria-label=Seats style="position:relative;height:200px;overflow:hidden"><div id=sheet></div></div>
  <p>Seat <output></output></p><div style="height:3000px"></div>
  <script>let y = 0;
  const moves = ${Boolean(place)};
  function draw() {
    const first = Math.floor(y / 20);
    sheet.style = ${place || "''"};
    sheet.innerHTML = Array.from({ length: 10 }, (_, i) => first + i).map((row) => '<div role=option style="position:absolute;height:20px;top:' +
      (moves ? row : row - first) * 20 + 'px" aria-selected=' + ($('output').value === 'R' + row) + '>R' + row + '</div>').join('');
  }
  pane.onwheel = ({ deltaY }) => { y = Math.max(0, Math.min(600, y + deltaY / 2)); requestAnimationFrame(draw); };
  pane.onclick = ({ target }) => { did($('output').value = target.textContent); draw(); };
  onscroll = () => did('the page moved');
  draw()</script>`;

test.each([
  ['a transform', "'height:800px;transform:translateY(' + -y + 'px)'", 'now 430 px from the top'],
  [
    'the place of a sheet that is far too long',
    "'position:absolute;width:100%;height:1e6px;top:' + -y + 'px'",
    'now 430 px from the top',
  ],
  ['drawing other rows in place', '', 'now further up'],
])('a list that the wheel moves by %s is scrolled and chosen in, both ways', async (_, place, position) => {
  const page = await open(list(place));
  const scroll = (text) => page.act({ do: 'scroll', target: 'css=#pane', text });
  expect(await scroll('bottom')).toMatch(/now at the end[\s\S]*R39/);
  expect(await scroll('down')).toContain('already at the end');
  expect(await scroll('up')).toContain(position);
  await page.act(select('css=#pane', 'R2'), select('css=#pane', 'R33'));
  expect(await scroll('top')).toContain('now at the top');
  expect(await scroll('up')).toContain('already at the top');
  await page.saw('R2', 'R33');
});

test('a box that only cuts its text off is passed over for the page', async () => {
  const page = await open(
    '<p style="height:60px;width:40px;overflow:hidden">A tale that is too long for its box</p><div style="height:3000px"></div>',
  );
  expect(await page.act({ do: 'scroll', target: 'css=p', text: 'down' })).toMatch(/now at \d+%/);
});

import { expect, test } from 'vitest';
import { click, repeat, type, useBrowser } from '../support/harness.ts';

const open = useBrowser();
const GO = `<button onclick="did('go')">Go</button>`;
const gap = (height) => `<div style="height:${height}px"></div>`;
const bar = (css) => `<div onclick="did('bar')" style="position:fixed;left:0;right:0;background:#ccc;${css}">Bar</div>`;

test.each([
  [
    'between a tall header and a footer',
    bar('top:0;height:62vh') + bar('bottom:0;height:22vh') + gap(2000) + GO + gap(2000),
  ],
  [
    'half under a badge',
    `${GO}<i onclick="did('badge')" style="position:absolute;left:0;top:0;width:32px;height:50px"></i>`,
  ],
  [
    'under a sticky column',
    `<div dir=rtl style="width:400px;overflow:auto;display:flex"><b style="position:sticky;right:0;flex:0 0 150px;background:#ccc">Part</b>
      <i style="flex:0 0 900px"></i>${GO}<i style="flex:0 0 900px"></i></div>`,
  ],
  [
    'deep in two panes on a page that scrolls smoothly',
    `<style>*{scroll-behavior:smooth}</style>${gap(1500)}<div style="height:200px;overflow:auto">${gap(900)}<div style="height:90px;overflow:auto">${gap(500)}${GO}</div></div>`,
  ],
  ['that pulses for ever', `<style>@keyframes p{to{scale:1.3}}button{animation:p .3s infinite alternate}</style>${GO}`],
  ['that is turned', `<div style="margin:90px;rotate:40deg;width:60px">${GO}</div>`],
  ['on a page zoomed to 150%', `<body style="zoom:1.5">${gap(900)}<button>No</button>${GO}<button>No</button>`],
  ['on a page zoomed to 80%', `<html style="zoom:.8">${gap(1900)}<button>No</button>${GO}<button>No</button>`],
  ['whose text takes no mouse', `<button onclick="did('go')"><span style="pointer-events:none">Go</span></button>`],
  ['in a closed shadow root', `<p></p><script>$('p').attachShadow({ mode: 'closed' }).innerHTML = \`${GO}\`</script>`],
])('a click reaches a button %s', async (_, markup) => {
  const page = await open(markup);
  await page.act(click('button "Go"'));
  await page.saw('go');
});

test.each(['transform:scale(.5);transform-origin:0 0', 'zoom:.6', 'scale:1.4;margin:90px'])(
  'a click reaches a button far down a cross-site frame with %s',
  async (css) => {
    const page = await open({
      '/': `${gap(900)}<iframe src="THERE/in" style="width:500px;height:300px;border:9px solid;padding:7px;${css}"></iframe>`,
      '/in': `${gap(700)}<p style="margin-left:300px"><button onclick="did('no')">No</button>${GO}`,
    });
    await page.act(click('button "Go"'));
    await page.saw('go');
  },
);

test('a link that wraps is clicked on its text, not in the gap', async () => {
  const page = await open(
    `<p style="width:20ch;font:16px/50px monospace" onclick="did(event.target.localName)">see for the rest <a href="#n">the notes</a> below`,
  );
  await page.act(click('link "the notes"'));
  await page.saw('a');
});

test('a menu that slides in is waited for', async () => {
  const page = await open(`<button onclick="$('nav').style.translate = 0">Menu</button>
    <nav style="position:fixed;top:40px;translate:0 -400px;transition:translate .3s">${repeat(8, (i) => `<button style="display:block" onclick="did(${i})">Item ${i}</button>`)}</nav>`);
  await page.act(click('"Menu"'), click('"Item 7"'));
  await page.saw('7');
});

test('a cover is named, nothing is sent, and the page stays where it was', async () => {
  const page = await open(`${gap(300)}${GO}${gap(3000)}<script>onpointerdown = () => did('press')</script>
    <aside aria-label=Consent style="position:fixed;inset:0;background:#fff8" onmousemove="did(scrollY)">We use cookies</aside>`);
  const { text } = await page.attempt(click('button "Go"'));
  expect(text).toMatch(/^failed 1: covered[\s\S]*covered by complementary "Consent"/);
  await page.act({ do: 'hover', x: 600, y: 20 });
  await page.saw('0');
});

test('a cover that appears as the mouse arrives does not get the click', async () => {
  const page = await open(`<button onmouseenter="$('div').hidden = false" onclick="did('go')">Go</button>
    <div hidden onclick="did('cover')" onmousedown="did('cover')" style="position:fixed;inset:0">Offer</div>`);
  expect((await page.attempt(click('"Go"'))).text).toMatch(/^failed 1: covered/);
  await page.saw();
});

test('a button that a field pushes away as it loses the focus is still clicked, once', async () => {
  const page = await open(
    `<input aria-label=Town onblur="$('p').hidden = false"><p hidden style="height:60px">Looks fine</p><div>${GO}</div>`,
  );
  await page.act(type('"Town"', 'Ely'), click('"Go"'));
  await page.saw('go');
});

test.each([
  ['disabled', `<fieldset disabled>${GO}</fieldset>`],
  ['disabled', `<a href="#x" style="pointer-events:none" onclick="did('go')">Go</a>`],
  ['hidden', `<button hidden onclick="did('go')">Go</button>`],
])('a control that is %s is refused', async (code, markup) => {
  const page = await open(`<main onpointerdown="did('press')">${markup}</main>`);
  expect((await page.attempt(click('css=a,button'))).text).toMatch(`failed 1: ${code}`);
  await page.saw();
});

test('dblclick, rightclick and hover send their own events', async () => {
  const page = await open(
    `<p onmouseenter="did('enter')" ondblclick="did('double')" oncontextmenu="did('menu'); return false">Cell</p>`,
  );
  await page.act(...['hover', 'dblclick', 'rightclick'].map((verb) => ({ do: verb, target: '"Cell"' })));
  await page.saw('enter', 'double', 'menu');
});

test('a point of a canvas that is far larger than the viewport is scrolled to', async () => {
  const page = await open('<canvas width=4000 height=4000 onclick="did([event.offsetX, event.offsetY])"></canvas>');
  await page.act(click('css=canvas', { x: 3000, y: 1100 }));
  await page.saw('3000,1100');
});

test('a point of the screenshot is clicked after scrolling, through a frame', async () => {
  const page = await open({
    '/': `<body style="margin:0">${gap(2000)}<iframe src="THERE/in" style="display:block;border:0;margin-left:100px;height:100vh"></iframe>`,
    '/in': '<p>Plan</p><script>onclick = (event) => did([event.clientX, event.clientY])</script>',
  });
  await page.act({ do: 'scroll', text: 'bottom' }, { do: 'click', x: 130, y: 200 });
  await page.saw('30,200');
});

test('check goes through the label of a hidden box, past the link in it, and only when needed', async () => {
  const page = await open(`<input id=box type=checkbox hidden onchange="did(this.checked)">
    <label for=box>Read <a href="#t" onclick="did('link')">the house rules</a> first</label>`);
  const step = (verb) => ({ do: verb, target: 'css=input' });
  await page.act(step('check'), step('check'), step('uncheck'));
  await page.saw('true', 'false');
});

test('a box that the page unticks again fails', async () => {
  const page = await open(
    '<label><input type=checkbox onchange="setTimeout(() => this.checked = false, 100)">Gift</label>',
  );
  expect((await page.attempt({ do: 'check', target: '"Gift"' })).text).toMatch(/^failed 1: not-applied/);
});

test('uncheck clears a mixed box', async () => {
  const page = await open(`<label><input type=checkbox>All</label><script>$('input').indeterminate = true</script>`);
  expect(await page.act({ do: 'uncheck', target: '"All"' })).toContain('"All" unchecked');
});

test('scroll moves a pane by less than its height, and tells when it is at the end', async () => {
  const page = await open(
    `<div aria-label=Log role=log style="height:200px;overflow:auto" onscroll="did(this.scrollTop)">${repeat(40, (i) => `<div style="height:25px">Line ${i}</div>`)}</div>`,
  );
  const scroll = (text) => page.act({ do: 'scroll', target: 'log "Log"', text });
  await scroll('down');
  await scroll('bottom');
  expect(await scroll('down')).toContain('already at the end');
  await page.saw('170', '800');
});

test('scroll with no direction shows its target, and fails for a hidden one', async () => {
  const page = await open(
    `${gap(3000)}<h2>Notes</h2><p hidden>Draft</p><script>onscroll = () => did(scrollY > 2000)</script>`,
  );
  await page.act({ do: 'scroll', target: 'heading "Notes"' });
  await page.saw('true');
  expect((await page.attempt({ do: 'scroll', target: 'css=p' })).text).toMatch(/^failed 1: hidden/);
});

test('a menu that stays open under the resting mouse is left, to reach what lies below', async () => {
  const page =
    await open(`<style>ul{display:none;position:absolute;margin:0;width:400px;height:200px;background:#fff}nav:hover ul{display:block}</style>
    <nav><button>Shop</button><ul><li>Lamps</ul></nav><p>${GO}`);
  await page.act(click('"Shop"'), click('"Go"'));
  await page.saw('go');
});

test('a click on a row avoids the button in its middle', async () => {
  const page =
    await open(`<div onclick="did(event.target.localName)" style="display:flex;justify-content:center;padding:9px">
    <span>Order 7 of the northern depot</span><button style="position:absolute;width:50%;opacity:.5">Archive</button></div>`);
  await page.act(click('css=div'));
  await page.saw('div');
});

test.each([
  ['smoothly', 20, 0],
  ['in slow frames', 30, 70],
])('a button that a script moves %s is clicked where it stops', async (_, stride, work) => {
  const page = await open(`<button onclick="let x = 0; (function on() {
      $('p').style.marginLeft = (x += ${stride}) + 'px';
      if (x < 300) requestAnimationFrame(on);
      requestAnimationFrame(() => { for (const end = Date.now() + ${work}; Date.now() < end; ); }) })()">Start</button>
    <p><button onclick="did('no')">No</button>${GO}<button onclick="did('no')">No</button>`);
  await page.act(click('"Start"'), click('"Go"'));
  await page.saw('go');
});

test('a chat that is laid out from the bottom tells where it stands', async () => {
  const page = await open(
    `<div style="height:200px;overflow:auto;display:flex;flex-direction:column-reverse">${repeat(40, (i) => `<p>Note ${i}`)}</div>`,
  );
  expect(page.last.text).toContain('at the end');
  expect(await page.act({ do: 'scroll', text: 'top' })).toContain('now at the top');
});

test('scroll turns the wheel over a map that has no scroll bar', async () => {
  const page = await open('<canvas onwheel="did(Math.sign(event.deltaY))"></canvas>');
  await page.act({ do: 'scroll', target: 'css=canvas', text: 'up' });
  await page.saw('-1');
});

test('a switch whose native box lags behind its declared state is read by that state', async () => {
  const page = await open(`<input type=checkbox role=switch aria-checked=false aria-label=Alerts
    onclick="this.ariaChecked = this.ariaChecked === 'false'; did(this.ariaChecked); return false">
    <input type=checkbox role=switch aria-checked=false aria-label=Sound>`);
  const text = await page.act({ do: 'check', target: '"Alerts"' }, { do: 'check', target: '"Sound"' });
  expect(text).toMatch(/"Alerts" checked.*"Sound" checked/s);
  await page.saw('true');
});

test('the links of an image map and the shapes of a drawing are clicked where they are', async () => {
  const picture = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" width="300" height="200"/>')}`;
  const area = (name, shape, coords) => `<area alt=${name} shape=${shape} coords=${coords} href=#>`;
  const page =
    await open(`<body onclick="event.preventDefault(); did(event.target.alt ?? event.target.closest('[role]')?.ariaLabel)">
    <svg width=400 height=200 viewBox="0 0 100 50">
      <path role=button aria-label=Arc d="M5 45A40 40 0 0 1 45 5V6A39 39 0 0 0 6 45Z"/>
      <g role=button aria-label=Wire transform="translate(50)"><path d="M0 2H48V48" fill=none stroke=red stroke-width=1 /></g>
    </svg>${gap(1500)}<img src="${picture}" usemap=#rooms><map name=rooms>
      ${area('Pond', 'circle', '250,50,20')}${area('Yard', 'rect', '200,0,300,100')}
      ${area('Hall', 'poly', '0,0,10,0,10,190,190,190,190,200,0,200')}</map>`);
  const targets = ['button "Arc"', 'button "Wire"', 'link "Pond"', 'link "Yard"', 'link "Hall"'];
  await page.act(...targets.map((target) => click(target)));
  await page.saw('Arc', 'Wire', 'Pond', 'Yard', 'Hall');
});

test('the release of a click does not reach what has come over the button unbidden', async () => {
  const page =
    await open(`<style>p{display:none;position:absolute;inset:0;margin:0}button:active+p{display:block}</style>
    ${GO}<p onmouseup="did('cover')">Cover</p>`);
  expect((await page.attempt(click('"Go"'))).text).toMatch(/^failed 1: moving/);
  await page.saw();
});

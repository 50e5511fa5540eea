import { expect, it, onTestFinished } from 'vitest';
import { launchChrome } from '../../cdp/launch/launch.ts';
import { PATIENCE } from '../cdp/wire.ts';
import { click, drive, startEngine } from '../support/harness.ts';
import { serveSite } from '../support/site.ts';
import { useWatchedPage } from './watched-page.ts';

const open = useWatchedPage();

const button = (name, place = 'left:200px;top:100px') =>
  `<div role="button" style="position:fixed;${place};width:100px;height:40px" onclick="did('${name}')">${name}</div>`;
const INERT = button('Next');
const PAY = `<p>Total: $42.00</p>${button('Pay now', 'right:0;bottom:0')}`;

/** Runs a function on the cursor's closed root, which only a debugger can reach. Undefined while nothing is drawn. */
async function onDrawing({ human }, look) {
  const { result } = await human.send('Runtime.evaluate', { expression: `document.querySelector('reins-overlay')` });
  if (!result.objectId) return undefined;
  const { node } = await human.send('DOM.describeNode', { objectId: result.objectId, pierce: true });
  const { object } = await human.send('DOM.resolveNode', { backendNodeId: node.shadowRoots[0].backendNodeId });
  const call = { objectId: object.objectId, functionDeclaration: `function () { return (${look})(this); }` };
  return (await human.send('Runtime.callFunctionOn', { ...call, returnByValue: true })).result.value;
}

const tip = (page) =>
  onDrawing(page, (root) => {
    const { x, y, width } = root.querySelector('svg').getBoundingClientRect();
    return { x: Math.round(x + 2), y: Math.round(y + 2), width: Math.round(width) };
  });

const mark = (page) =>
  onDrawing(page, (root) => {
    const part = root.querySelector('svg').previousSibling;
    const { right, bottom } = part.getBoundingClientRect();
    return part.checkVisibility() && { text: part.textContent, inWindow: right < innerWidth && bottom < innerHeight };
  });

/** Slows the page's animations a hundredfold, so that they can be seen under any load, and clicks. */
async function animatedBy(page) {
  await page.human.send('Animation.enable');
  await page.human.send('Animation.setPlaybackRate', { playbackRate: 0.01 });
  await page.act(click('"Next"'));
  return onDrawing(page, (root) =>
    root
      .getAnimations()
      .flatMap(({ effect }) => ['translate', 'scale'].filter((key) => key in effect.getKeyframes()[0])),
  );
}

it('glides to the target and rings it, and the reply waits for neither', async () => {
  const page = await open(INERT);
  expect((await animatedBy(page)).toSorted()).toEqual(['scale', 'translate']);
  expect(page.last.text).not.toContain('still loading');
});

it('neither glides nor swells for a person who asks for reduced motion', async () => {
  const page = await open(INERT);
  const features = [{ name: 'prefers-reduced-motion', value: 'reduce' }];
  await page.human.send('Emulation.setEmulatedMedia', { features });
  expect(await animatedBy(page)).toEqual([]);
  expect(await tip(page)).toMatchObject({ x: 250, y: 120 });
});

it('is absent from deltas, outlines, hit tests and screenshots, whatever the page styles', async () => {
  const page = await open(`<style>::backdrop { background: red } [popover]::after { content: 'x' }</style>${INERT}`);
  const look = async () => [
    (await page.call('navigate', {})).text,
    (await page.call('read', {})).text,
    (await page.call('screenshot', {})).image.data,
  ];
  const seenByHuman = async () => (await page.human.send('Page.captureScreenshot')).data;
  const [before, plain] = [await look(), await seenByHuman()];
  expect(await page.act(click('"Next"'))).toContain('no change');
  await expect.poll(() => tip(page), PATIENCE).toMatchObject({ x: 250, y: 120 });
  expect(await look()).toEqual(before);
  await expect.poll(async () => (await seenByHuman()) === plain, PATIENCE).toBe(false);
  expect(await page.human.evaluate('document.elementFromPoint(255, 128).textContent')).toBe('Next');
  await page.act(click('"Next"', { x: 55, y: 28 }));
  await page.saw('Next', 'Next');
});

it('is drawn under a strict content security policy, which reports no violation', async () => {
  const policy = "default-src 'none'; require-trusted-types-for 'script'; trusted-types 'none'";
  const page = await open({
    '/': (_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html', 'content-security-policy': policy })
        .end('<!doctype html><button>Next</button>'),
  });
  await page.human.evaluate(`violations = 0; addEventListener('securitypolicyviolation', () => violations++)`);
  await page.act(click('"Next"'));
  const { x, y } = await page.human.evaluate(`(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }))(
    document.querySelector('button').getBoundingClientRect())`);
  await expect
    .poll(() => tip(page), PATIENCE)
    .toEqual({ x: expect.closeTo(x, -0.5), y: expect.closeTo(y, -0.5), width: 26 });
  expect(await page.human.evaluate('violations')).toBe(0);
});

it.each([
  ['a right-to-left page with a zoomed root', `<html dir="rtl" style="zoom:2">${INERT}`, { x: 500, y: 240 }],
  [
    'a cross-site frame',
    '<iframe src="THERE/inner" style="position:fixed;left:50px;top:70px;width:400px;height:300px;border:0"></iframe>',
    { x: 300, y: 190 },
  ],
])('points at its target in %s', async (_, markup, point) => {
  const page = await open({ '/': markup, '/inner': INERT });
  await page.act(click('"Next"'));
  await expect.poll(() => tip(page), PATIENCE).toEqual({ ...point, width: 26 });
});

it('marks a waiting handoff inside the window, for the human alone, until it is answered', async () => {
  const page = await open(PAY);
  const { handoff } = await page.attempt(click('"Pay now"'));
  await expect.poll(() => mark(page), PATIENCE).toEqual({ text: 'Waiting for you', inWindow: true });
  expect((await page.call('read', {})).text).not.toContain('Waiting for you');
  expect((await page.call('find', { query: 'Waiting' })).text).not.toContain('Waiting for you');
  page.engine.handoffControl.answer(handoff.id, { outcome: 'refuse' });
  await expect.poll(() => mark(page), PATIENCE).toBe(false);
});

it('leaves the page when the agent does', async () => {
  const page = await open(PAY);
  await page.attempt(click('"Pay now"'));
  await expect.poll(() => mark(page), PATIENCE).toBeTruthy();
  await page.engine.close();
  await expect.poll(() => mark(page), PATIENCE).toBeUndefined();
});

it('can be turned off', async () => {
  const page = await open(INERT + PAY, { cursor: false });
  await page.act(click('"Next"'));
  expect((await page.attempt(click('"Pay now"'))).status).toBe('handoff');
  expect(await tip(page)).toBeUndefined();
});

it('costs a headless browser not one message', async () => {
  const site = await serveSite({ '/': INERT + PAY });
  const called = [];
  async function connector() {
    const link = await launchChrome({ headless: true });
    function send(command) {
      called.push(command.params?.arguments?.[0]?.value);
      link.transport.send(command);
    }
    return { ...link, transport: { ...link.transport, send } };
  }
  const page = drive(await startEngine({}, { connector }), site);
  onTestFinished(() => page.engine.close().finally(site.close));
  await page.go();
  await page.act(click('"Next"'));
  await page.attempt(click('"Pay now"'));
  expect(called).toContain('capture');
  expect(called).not.toContain('cursor');
});

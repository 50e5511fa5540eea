// Makes docs/extension.png from a real window: npm run picture. It needs Xvfb and ImageMagick.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openEngine } from '../../engine/open-engine.ts';
import { CHECKOUT } from '../support/checkout.ts';
import { serveSite } from '../support/site.ts';
import { openHumanBrowser } from './human-browser.ts';

const site = await serveSite({ '/checkout': CHECKOUT });
const human = await openHumanBrowser({
  headless: false,
  flags: ['--window-position=0,0', '--window-size=1000,720', '--test-type'],
});
const engine = openEngine({ settings: { extension: true }, model: 'Shopping agent' });
try {
  const { cdp } = human;
  const [{ targetId }] = await cdp.tabs();
  const tab = await cdp.attach(targetId);
  await cdp.load(tab, `${site.origin}/checkout`);
  const panel = await human.openPanel();
  await panel.press('Share Checkout');
  await panel.sees('Take back');

  async function wear(scheme) {
    const features = [{ name: 'prefers-color-scheme', value: scheme }];
    for (const session of [tab, panel.sessionId]) await cdp.send('Emulation.setEmulatedMedia', { features }, session);
  }

  async function shoot(scheme) {
    await sleep(2_000);
    const file = join(human.folder, `${scheme}.png`);
    execFileSync('import', ['-window', 'root', file]);
    return file;
  }

  await wear('dark');
  await engine.call('navigate', {});
  await engine.call('act', {
    actions: [{ do: 'type', target: '"Note for the driver"', text: 'Leave it at the gate' }],
  });
  const { handoff } = await engine.call('ask', { question: 'Which day suits you?', mode: 'pick' });
  const { x, y } = await cdp.evaluate(tab, `document.querySelectorAll('button')[1].getBoundingClientRect().toJSON()`);
  const mouse = (type) => cdp.send('Input.dispatchMouseEvent', { type, x: x + 20, y: y + 20, button: 'left' }, tab);
  await panel.sees('Point at an element');
  await mouse('mouseMoved');
  const picking = await shoot('dark');
  await mouse('mousePressed');
  await mouse('mouseReleased');
  const [, day] = /picked: \[(e\d+)\]/.exec((await engine.call('ask', { handoff: handoff.id })).text);

  await wear('light');
  await engine.call('act', { actions: [day, '"Pay now"'].map((target) => ({ do: 'click', target })) });
  await panel.sees('Approve');
  const approval = await shoot('light');
  const small = ['+dither', '-colors', '255', '-strip'];
  execFileSync('convert', [approval, picking, '+append', ...small, 'PNG8:docs/extension.png']);
} finally {
  await engine.close();
  await human.close();
  site.close();
}

import { filter, firstValueFrom } from 'rxjs';
import { Connection } from '../../cdp/connection.ts';
import { launchChrome } from '../../cdp/launch/launch.ts';
import type { Contender, Setting } from './contender.ts';

const AFTER_A_FRAME = `new Promise((resolve) => requestAnimationFrame(() => resolve(document.body.firstChild.textContent)))`;

/** Bare CDP: a load and nothing else; a click and one frame. Its view is the page's number of elements. */
export function floor({ chrome }: Setting): Contender {
  async function start() {
    const { transport } = await launchChrome({ chrome, headless: true });
    const connection = new Connection(transport.send.bind(transport));
    transport.messages.subscribe((message) => connection.receive(message));
    const browser = connection.session();
    const { targetInfos } = await browser.send('Target.getTargets', { filter: [{ type: 'page' }] });
    const targetId = targetInfos[0]?.targetId ?? '';
    const tab = connection.session(
      (await browser.send('Target.attachToTarget', { targetId, flatten: true })).sessionId,
    );
    await tab.send('Page.enable', {});
    const evaluate = async (expression: string) =>
      String((await tab.send('Runtime.evaluate', { expression, awaitPromise: true })).result.value);
    return {
      async view(url: string) {
        const loaded = firstValueFrom(
          connection.events$.pipe(filter(({ method }) => method === 'Page.loadEventFired')),
        );
        await Promise.all([loaded, tab.send('Page.navigate', { url })]);
        return evaluate(`document.querySelectorAll('*').length`);
      },
      async step() {
        const click = { x: 20, y: 10, button: 'left', clickCount: 1 } as const;
        tab.post('Input.dispatchMouseEvent', { type: 'mousePressed', ...click });
        await tab.send('Input.dispatchMouseEvent', { type: 'mouseReleased', ...click });
        return evaluate(AFTER_A_FRAME);
      },
      close: () => transport.close(),
    };
  }
  return { name: 'Bare CDP', start };
}

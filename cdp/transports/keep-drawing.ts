import { filter } from 'rxjs';
import type { Command, Link, Message, Transport } from './transport.ts';

const ONE_PIXEL = { format: 'jpeg', quality: 0, maxWidth: 1, maxHeight: 1 };
/** Above the ids of the kernel and of the side channel, and still a 32-bit integer. */
const OWN_ID = 2_000_000_000;

/**
 * A tab that is not in front draws nothing, even with focus emulated: after three frames its animation frames come
 * once a second, and a screenshot may wait for ever. A screencast makes it draw without raising it, so one of a single
 * pixel runs in each tab that the engine works in. The only tab of a headless browser is always in front.
 */
export function keepDrawing({ transport, owned, visible }: Link): Transport {
  /** By session. A tab has one screencast, and the live view's serves just as well. */
  const tabs = new Map<string | undefined, 'still' | 'pumped' | 'filmed'>();
  let lastId = OWN_ID;
  const post = (method: string, params: object, sessionId?: string) =>
    transport.send({ id: ++lastId, method, params, sessionId } as Command);

  function pump(): void {
    if (owned && !visible && tabs.size < 2) return;
    for (const [sessionId, state] of tabs) {
      if (state !== 'still') continue;
      tabs.set(sessionId, 'pumped');
      post('Page.startScreencast', ONE_PIXEL, sessionId);
    }
  }

  function send(command: Command): void {
    const { method, sessionId } = command;
    if (method === 'Page.startScreencast' && tabs.has(sessionId)) {
      if (tabs.get(sessionId) === 'pumped') post('Page.stopScreencast', {}, sessionId);
      tabs.set(sessionId, 'filmed');
    }
    transport.send(command);
    const ends = method === 'Page.stopScreencast' && tabs.has(sessionId);
    if (!ends && method !== 'Emulation.setFocusEmulationEnabled') return;
    tabs.set(sessionId, 'still');
    pump();
  }

  const isOwn = ({ id = 0 }: Message) => id > OWN_ID;
  const subscription = transport.messages.subscribe((message) => {
    const { method, params, sessionId, error } = message;
    if (method === 'Target.detachedFromTarget') tabs.delete((params as { sessionId: string }).sessionId);
    // A tab with no document yet, or a crashed one, cannot be filmed before it has navigated.
    if (isOwn(message) && error && tabs.get(sessionId) === 'pumped') tabs.set(sessionId, 'still');
    if (method === 'Page.frameNavigated') pump();
  });
  void transport.closed.then(() => subscription.unsubscribe());

  return { ...transport, send, messages: transport.messages.pipe(filter((message) => !isOwn(message))) };
}

import type { Protocol } from 'devtools-protocol';
import { CHANGE_BINDING, HUMAN_BINDING, PERMISSION_BINDING, SECRET_BINDING, WORLD } from '../core/page-api.ts';
import type { Session } from './connection.ts';
import type { FrameTree } from './frame-tree.ts';

const DOCUMENTS = { resourceType: 'Document' } as const;
const THEIR_RESPONSES = { ...DOCUMENTS, requestStage: 'Response' } as const;
/** Patterns cannot name a method. Only these types have any but GET, and a picture or script acts only by its address. */
const REQUESTS: Protocol.Fetch.RequestPattern[] = [
  ...(['XHR', 'Fetch', 'Ping'] as const).map((resourceType) => ({ resourceType })),
  ...['elete', 'emove', 'estroy', 'purge', 'trash', 'action='].map((part) => ({ urlPattern: `*${part}*` })),
];
/** Enough of an answer to tell its error by. */
const BODY_BUFFERS = { maxResourceBufferSize: 128_000, maxTotalBufferSize: 1_000_000 };
/** Bodies are kept outside the renderer too, where they outlast their page. The oldest go first. */
const DURABLE_BUFFERS = { maxResourceBufferSize: 1_000_000, maxTotalBufferSize: 10_000_000 };

export const isWorker = ({ type }: Protocol.Target.TargetInfo): boolean => type.endsWith('worker');

/** What is paused besides documents: with `writes`, whatever may be one, and all that matches one of `addresses`. */
export interface Interest {
  writes: boolean;
  addresses: string[];
}

/** Documents are always paused, for their origins. */
export function intercept(session: Session, isTab: boolean, { writes, addresses }: Interest): Promise<unknown> {
  const named = addresses.map((urlPattern) => ({ urlPattern }));
  const patterns = [DOCUMENTS, ...(writes ? REQUESTS : []), ...named, ...(isTab ? [THEIR_RESPONSES] : [])];
  return session.send('Fetch.enable', { patterns, handleAuthRequests: true });
}

/** A dedicated worker's requests pass its page's session, but it too waits until it is let go. */
export function prepareWorker(session: Session, { type }: Protocol.Target.TargetInfo): void {
  if (type !== 'worker') session.post('Fetch.enable', { patterns: [DOCUMENTS, ...REQUESTS] });
  session.post('Runtime.runIfWaitingForDebugger');
}

/**
 * Turns on what the engine listens to in a tab or cross-site frame. One that waits for the debugger is let go only
 * once its requests, and those of its own frames, will be held.
 */
export async function prepareSession(
  session: Session,
  tree: FrameTree,
  { installScripts, emulate, interest }: { installScripts(): Promise<unknown>; emulate(): void; interest: Interest },
) {
  const isTab = session === tree.main.session;
  const prepared = Promise.all([
    session.send('Page.enable'),
    session.send('Page.getFrameTree').then(({ frameTree }) => tree.addFrames(frameTree, session)),
    session.send('Page.setLifecycleEventsEnabled', { enabled: true }),
    session.send('Runtime.enable'),
    ...[SECRET_BINDING, CHANGE_BINDING, HUMAN_BINDING, PERMISSION_BINDING].map((name) =>
      session.send('Runtime.addBinding', { name, executionContextName: WORLD }),
    ),
    installScripts(),
    session.send('Network.enable', { maxPostDataSize: 0, ...BODY_BUFFERS }),
  ]);
  const intercepting = Promise.all([
    intercept(session, isTab, interest),
    session.send('Target.setAutoAttach', {
      autoAttach: true,
      waitForDebuggerOnStart: true,
      flatten: true,
      filter: [{ type: 'iframe' }, { type: 'worker' }, { type: 'service_worker' }],
    }),
  ]);
  // The watchdog asks for a renderer's metrics, and cannot turn this on once a script spins.
  session.post('Performance.enable');
  // A Chrome that lacks either still serves.
  session.post('WebMCP.enable');
  session.post('Network.configureDurableMessages', DURABLE_BUFFERS);
  emulate();
  if (isTab) {
    session.post('Inspector.enable');
    // A prerendered page would load and run with no request to hold.
    session.post('Page.setPrerenderingAllowed', { isAllowed: false });
    // A tab in the background then paints and takes input as if it were in front.
    session.post('Emulation.setFocusEmulationEnabled', { enabled: true });
  }
  await Promise.all([prepared, intercepting.then(() => session.post('Runtime.runIfWaitingForDebugger'))]);
}

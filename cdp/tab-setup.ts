import { SECRET_BINDING, WORLD } from '../core/page-api.ts';
import type { Host } from '../engine/kernel/io.ts';
import type { Session } from './connection.ts';
import type { FrameTree } from './frame-tree.ts';

const DOCUMENTS = { resourceType: 'Document' } as const;
const THEIR_RESPONSES = { ...DOCUMENTS, requestStage: 'Response' } as const;

/** Turns on what the engine listens to in a tab or cross-site frame, all at once, and then lets it run. */
export async function prepareSession(session: Session, tree: FrameTree, host: Host): Promise<void> {
  const isTab = session === tree.main.session;
  const prepared = Promise.all([
    session.send('Page.enable'),
    session.send('Page.getFrameTree').then(({ frameTree }) => tree.addFrames(frameTree, session)),
    session.send('Page.setLifecycleEventsEnabled', { enabled: true }),
    session.send('Runtime.enable'),
    session.send('Runtime.addBinding', { name: SECRET_BINDING, executionContextName: WORLD }),
    host('installScripts', { session: session.id }),
    session.send('Network.enable', { maxPostDataSize: 0, maxTotalBufferSize: 0, maxResourceBufferSize: 0 }),
    session.send('Fetch.enable', {
      patterns: isTab ? [DOCUMENTS, THEIR_RESPONSES] : [DOCUMENTS],
      handleAuthRequests: true,
    }),
    session.send('Target.setAutoAttach', {
      autoAttach: true,
      waitForDebuggerOnStart: true,
      flatten: true,
      filter: [{ type: 'iframe' }],
    }),
  ]);
  // The watchdog asks for a renderer's metrics, and cannot turn this on once a script spins.
  session.post('Performance.enable');
  if (isTab) {
    session.post('Inspector.enable');
    // A prerendered page would load and run with no request to hold.
    session.post('Page.setPrerenderingAllowed', { isAllowed: false });
    // A tab in the background then paints and takes input as if it were in front.
    session.post('Emulation.setFocusEmulationEnabled', { enabled: true });
  }
  session.post('Runtime.runIfWaitingForDebugger');
  await prepared;
}

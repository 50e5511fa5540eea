import { CHANGE_BINDING, SECRET_BINDING, WORLD } from '../core/page-api.ts';
import type { Session } from './connection.ts';
import type { FrameTree } from './frame-tree.ts';

const DOCUMENTS = { resourceType: 'Document' } as const;
const THEIR_RESPONSES = { ...DOCUMENTS, requestStage: 'Response' } as const;

/**
 * Turns on what the engine listens to in a tab or cross-site frame. One that waits for the debugger is let go only
 * once its requests, and those of its own frames, will be held.
 */
export async function prepareSession(session: Session, tree: FrameTree, installScripts: () => Promise<unknown>) {
  const isTab = session === tree.main.session;
  const prepared = Promise.all([
    session.send('Page.enable'),
    session.send('Page.getFrameTree').then(({ frameTree }) => tree.addFrames(frameTree, session)),
    session.send('Page.setLifecycleEventsEnabled', { enabled: true }),
    session.send('Runtime.enable'),
    ...[SECRET_BINDING, CHANGE_BINDING].map((name) =>
      session.send('Runtime.addBinding', { name, executionContextName: WORLD }),
    ),
    installScripts(),
    session.send('Network.enable', { maxPostDataSize: 0, maxTotalBufferSize: 0, maxResourceBufferSize: 0 }),
  ]);
  const intercepting = Promise.all([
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
  await Promise.all([prepared, intercepting.then(() => session.post('Runtime.runIfWaitingForDebugger'))]);
}

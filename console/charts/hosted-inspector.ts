import type { InspectionMessage } from '../../engine/inspector/inspection-log.ts';

const HOSTED = new URL('https://stately.ai/inspect');

/**
 * Opens Stately's inspector and, each time it says that it has loaded, hands it the whole log. Returns the function
 * that passes on later messages. The library's own browser adapter posts to any origin, and keeps only 200 messages.
 */
export function openHostedInspector(readLog: () => InspectionMessage[]): (message: InspectionMessage) => void {
  const hosted = window.open(HOSTED);
  let connected = false;
  const post = (message: InspectionMessage) => {
    if (connected) hosted?.postMessage(message, HOSTED.origin);
  };
  window.addEventListener('message', ({ source, origin, data }) => {
    if (source !== hosted || origin !== HOSTED.origin || data?.type !== '@statelyai.connected') return;
    connected = true;
    readLog().forEach(post);
  });
  return post;
}

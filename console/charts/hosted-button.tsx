import { useRef, useState } from 'react';
import { createInspectionLog, type InspectionMessage, MOST_STEPPED } from '../../engine/inspector/inspection-log.ts';
import { useSocket } from '../app/use-socket.ts';
import { openHostedInspector } from './hosted-inspector.ts';

/** The relay's messages, and the button that hands them to Stately's hosted inspector. */
export function useRelay(onMessage?: () => void) {
  const [log] = useState(() => createInspectionLog(MOST_STEPPED));
  const postToHosted = useRef<(message: InspectionMessage) => void>(undefined);
  const { link } = useSocket<InspectionMessage, never>((message) => {
    log.add(message);
    postToHosted.current?.(message);
    onMessage?.();
  });
  function openHosted() {
    postToHosted.current = openHostedInspector(log.read);
  }
  const button = (
    <>
      <span className="hint">Loads from stately.ai, and is sent these charts and events</span>
      <button type="button" className="button small" onClick={openHosted}>
        Open Stately inspector
      </button>
    </>
  );
  return { link, log, button };
}

export const HostedButton = () => useRelay().button;

import { useCallback, useEffect, useEffectEvent, useRef, useState } from 'react';
import { CLOSED_FOR_GOOD } from '../ui/link.ts';

/** `lost` may come back, and `closed` does not. */
export type Link = 'connecting' | 'open' | 'lost' | 'closed';

const RETRY_MS = 1_000;

/** The page's connection to its server. With `silenceMs`, it is made anew when it drops, or says nothing for so long. */
export function useSocket<Incoming, Outgoing>(onMessage: (message: Incoming) => void, silenceMs?: number) {
  const [link, setLink] = useState<Link>('connecting');
  const socket = useRef<WebSocket>(undefined);
  const receive = useEffectEvent(onMessage);

  useEffect(() => {
    let timer: number | undefined;
    const later = (work: () => void, ms?: number) => {
      window.clearTimeout(timer);
      if (ms !== undefined) timer = window.setTimeout(work, ms);
    };
    function hangUp() {
      window.clearTimeout(timer);
      if (socket.current) Object.assign(socket.current, { onclose: null, onmessage: null }).close();
    }
    function lose(code?: number) {
      hangUp();
      const isOver = code === CLOSED_FOR_GOOD || silenceMs === undefined;
      setLink(isOver ? 'closed' : 'lost');
      if (!isOver) later(connect, RETRY_MS);
    }
    function connect() {
      socket.current = new WebSocket(`ws://${location.host}/${location.search}`);
      socket.current.onopen = () => setLink('open');
      socket.current.onclose = ({ code }) => lose(code);
      socket.current.onmessage = ({ data }) => {
        later(lose, silenceMs);
        receive(JSON.parse(data));
      };
      later(lose, silenceMs);
    }
    connect();
    return hangUp;
  }, [silenceMs]);

  const send = useCallback((message: Outgoing) => {
    if (socket.current?.readyState === WebSocket.OPEN) socket.current.send(JSON.stringify(message));
  }, []);
  return { link, send };
}

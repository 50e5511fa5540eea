import { useState } from 'react';
import { Subject } from 'rxjs';
import { type AgentView, BLANK_VIEW, withDistinctNames } from '../../core/supervision.ts';
import type { Notice, Request } from '../protocol.ts';
import { HEARTBEAT_MS } from '../ui/link.ts';
import { useSocket } from './use-socket.ts';

/** What the parts of the page share. They subscribe to the notices that are theirs alone, such as pictures. */
export interface Channel {
  isOpen: boolean;
  notices$: Subject<Notice>;
  send(request: Request): void;
}

/** All running agents. While the connection is lost, they stay as they were last known. */
export function useAgents() {
  const [notices$] = useState(() => new Subject<Notice>());
  const [views, setViews] = useState<Record<string, AgentView>>({});
  const { link, send } = useSocket<Notice, Request>((notice) => {
    if (notice.type === 'view')
      setViews((all) => ({ ...all, [notice.agent]: { ...BLANK_VIEW, ...all[notice.agent], ...notice.view } }));
    if (notice.type === 'agents')
      setViews((all) => {
        const left = Object.entries(all).filter(([agent]) => notice.agents.includes(agent));
        return left.length < Object.keys(all).length ? Object.fromEntries(left) : all;
      });
    notices$.next(notice);
  }, 8 * HEARTBEAT_MS);
  const agents = withDistinctNames(Object.entries(views).map(([agent, view]) => ({ ...view, agent })));
  const channel: Channel = { isOpen: link === 'open', notices$, send };
  return { agents, link, channel };
}

import { useEffect, useState, useSyncExternalStore } from 'react';
import type { PageView } from '../../core/supervision.ts';
import { Address } from '../ui/address.tsx';
import { Modal } from '../ui/modal.tsx';
import { jpeg, Picture } from '../ui/picture.tsx';
import { Scroller } from '../ui/scroller.tsx';
import type { Channel } from './use-agents.ts';

function onVisibilityChange(listener: () => void) {
  document.addEventListener('visibilitychange', listener);
  return () => document.removeEventListener('visibilitychange', listener);
}

/** The agent's current tab, masked. It passes no input on, and no picture is taken while nobody can see it. */
export function AgentPicture({ agent, channel: { isOpen, notices$, send } }: { agent: string; channel: Channel }) {
  const [page, setPage] = useState<PageView>();
  const [isLarge, setLarge] = useState(false);
  const isSeen = useSyncExternalStore(onVisibilityChange, () => !document.hidden) && isOpen;

  useEffect(() => {
    if (!isSeen) return;
    const hearing = notices$.subscribe((notice) => {
      if (notice.type !== 'picture' || notice.agent !== agent) return;
      setPage(notice.page);
      send({ type: 'shown', agent, what: 'picture' });
    });
    send({ type: 'watch', agent, on: true });
    return () => {
      hearing.unsubscribe();
      send({ type: 'watch', agent, on: false });
    };
  }, [agent, isSeen, notices$, send]);

  const picture = page?.picture && <img src={jpeg(page.picture)} alt="The agent's tab, with its secrets covered" />;
  return (
    <>
      <button type="button" className="thumbnail" title="Enlarge" disabled={!picture} onClick={() => setLarge(true)}>
        {picture || <span className="hint">{page ? 'No picture just now' : 'No tab yet'}</span>}
      </button>
      <Address url={page?.url ?? ''} />
      {isLarge && (
        <Modal
          title={<bdi>{page?.title || "The agent's tab"}</bdi>}
          className="enlarged"
          onClose={() => setLarge(false)}
        >
          <Address url={page?.url ?? ''} />
          <Scroller label="The picture" className="modal-body">
            {page?.picture && <Picture data={page.picture} label="The agent's tab" />}
          </Scroller>
        </Modal>
      )}
    </>
  );
}

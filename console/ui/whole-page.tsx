import type { Card } from '../../core/supervision.ts';
import { Address } from './address.tsx';
import { Modal } from './modal.tsx';
import { Picture } from './picture.tsx';
import { Scroller } from './scroller.tsx';

function Contents({ page, outcome, handoff }: Card) {
  if (page?.picture) return <Picture data={page.picture} label="The whole page" />;
  if (outcome) return <p className="hint">The handoff has ended, and the page may have moved on.</p>;
  if (!page) return <p className="hint">Taking a picture…</p>;
  return (
    <>
      <p className="hint">
        {handoff.takenOver
          ? 'No picture is taken while you have the tab.'
          : 'No picture could be taken. Chrome freezes a page while its dialog or its form waits.'}{' '}
        {page.text && 'This is its text, as it was last read.'}
      </p>
      <pre>{page.text}</pre>
    </>
  );
}

/** A card's page and all the steps that led there. It takes no control, and the card stays as it is. */
export function WholePage({ card, onClose }: { card: Card; onClose(): void }) {
  const { title = '', url = card.handoff.origin } = (card.page?.url ? card.page : card.handoff.page) ?? {};
  return (
    <Modal title={<bdi>{title || 'The whole page'}</bdi>} className="whole-page" onClose={onClose}>
      <Address url={url} />
      <Scroller label="The page and the steps" className="modal-body">
        <div>
          <Contents {...card} />
        </div>
        <div>
          <h3>Steps that led here</h3>
          <Steps steps={card.steps} />
        </div>
      </Scroller>
    </Modal>
  );
}

export function Steps({ steps }: { steps: string[] }) {
  return (
    <ol className="steps">
      {steps.map((step, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the list never changes
        <li key={at}>{step}</li>
      ))}
    </ol>
  );
}

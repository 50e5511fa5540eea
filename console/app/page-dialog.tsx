import type { SubmitEvent } from 'react';
import type { DialogFacts } from '../../core/gate.ts';
import type { HumanInput } from '../../engine/contract.ts';

/** Chrome draws a confirm outside the page, so the live view has to put it to the person itself. */
export function PageDialog({ dialog, onInput }: { dialog: DialogFacts; onInput(input: HumanInput): void }) {
  function accept(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    onInput({ type: 'dialog', accept: true, text: new FormData(event.currentTarget).get('text')?.toString() });
  }

  return (
    <form className="card page-dialog" role="alertdialog" aria-label="The page asks" onSubmit={accept}>
      <dl className="card-details">
        <div>
          <dt>{dialog.type === 'alert' ? 'The page says' : 'The page asks'}</dt>
          <dd>{dialog.type === 'beforeunload' ? 'Leave this page? Changes may be lost.' : dialog.message}</dd>
        </div>
      </dl>
      {dialog.type === 'prompt' && (
        <label className="field">
          Your answer to the page
          <input name="text" autoComplete="off" spellCheck={false} />
        </label>
      )}
      <div className="actions">
        <button type="submit" className="button primary">
          OK
        </button>
        {dialog.type !== 'alert' && (
          <button type="button" className="button" onClick={() => onInput({ type: 'dialog', accept: false })}>
            Cancel
          </button>
        )}
      </div>
    </form>
  );
}

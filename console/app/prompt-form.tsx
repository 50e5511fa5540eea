import { type KeyboardEvent, type SubmitEvent, useEffect, useRef } from 'react';
import type { HumanInput, Prompt } from '../../core/takeover.ts';
import { useSteady } from '../ui/use-steady.ts';

const MOST_ROWS = 10;

function Fields({ prompt }: { prompt: Prompt }) {
  switch (prompt.type) {
    case 'list':
      return (
        <label className="field">
          <bdi>{prompt.label || 'Choose'}</bdi>
          <select
            name="text"
            size={Math.max(2, Math.min(MOST_ROWS, prompt.options.length))}
            defaultValue={prompt.value}
            required
            onDoubleClick={({ currentTarget }) => currentTarget.form?.requestSubmit()}
            onKeyDown={(event) => {
              if (event.key !== 'Enter') return;
              event.preventDefault();
              event.currentTarget.form?.requestSubmit();
            }}
          >
            {prompt.options.map(({ label, disabled }, at) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: the page knows an option by its index
              <option key={at} value={at} disabled={disabled}>
                {label}
              </option>
            ))}
          </select>
        </label>
      );
    case 'field': {
      const { label, input, value, min, max, step } = prompt;
      return (
        <label className="field">
          <bdi>{label || 'Choose'}</bdi>
          <input name="text" type={input} defaultValue={value} {...{ min, max, step }} />
        </label>
      );
    }
    case 'credentials':
      return (
        <>
          <p>
            <b>{prompt.origin}</b>{' '}
            {prompt.wasRefused ? 'did not accept that user name and password.' : 'asks for a user name and password.'}
          </p>
          <label className="field">
            User name
            <input name="text" required autoComplete="off" spellCheck={false} />
          </label>
          <label className="field">
            Password
            <input name="password" type="password" autoComplete="one-time-code" />
          </label>
        </>
      );
    default:
      return (
        <>
          <dl className="card-details">
            <div>
              <dt>{prompt.type === 'alert' ? 'The page says' : 'The page asks'}</dt>
              <dd>{prompt.type === 'beforeunload' ? 'Leave this page? Changes may be lost.' : prompt.message}</dd>
            </div>
          </dl>
          {prompt.type === 'prompt' && (
            <label className="field">
              Your answer to the page
              <input name="text" defaultValue={prompt.value} autoComplete="off" spellCheck={false} />
            </label>
          )}
        </>
      );
  }
}

/** Chrome draws its dialogs, lists and pickers outside the page, so the live view has to put them to the person itself. */
export function PromptForm({ prompt, onInput }: { prompt: Prompt; onInput(input: HumanInput): void }) {
  const form = useRef<HTMLFormElement>(null);
  const isPicker = prompt.type === 'list' || prompt.type === 'field';
  const { isSteady, guard } = useSteady<HTMLDivElement>(true);
  const cancel = () => onInput({ type: 'prompt', accept: false });

  // The person has just opened a picker. Any other comes when the page likes, and must not get what they are typing.
  useEffect(() => {
    (isPicker ? form.current?.querySelector<HTMLElement>('select,input') : form.current)?.focus();
  }, [isPicker]);

  function accept(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const values = new FormData(event.currentTarget);
    onInput({
      type: 'prompt',
      accept: true,
      text: values.get('text')?.toString(),
      password: values.get('password')?.toString(),
    });
  }

  function cancelOnEscape(event: KeyboardEvent) {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    cancel();
  }

  const waits = !isPicker && !isSteady;
  return (
    <form
      ref={form}
      className="card prompt"
      role="alertdialog"
      aria-label="The page asks"
      tabIndex={-1}
      onSubmit={accept}
      onKeyDown={cancelOnEscape}
    >
      <Fields prompt={prompt} />
      <div className="actions" {...(!isPicker && guard)}>
        <button type="submit" className="button primary" aria-disabled={waits}>
          OK
        </button>
        {prompt.type !== 'alert' && (
          <button type="button" className="button" aria-disabled={waits} onClick={cancel}>
            Cancel
          </button>
        )}
      </div>
    </form>
  );
}

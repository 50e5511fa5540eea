import type { SubmitEvent } from 'react';
import type { Answer } from '../../core/handoff.ts';
import type { Asking, Need } from './handoff-kinds.ts';
import { useSteady } from './use-steady.ts';

interface Choice {
  label: string;
  answer: Answer;
}

interface Form {
  fields?: { name: string; label?: string; type: 'text' | 'password'; optional?: boolean }[];
  submit?: { label: string; answer(field: (name: string) => string): Answer };
  others: Choice[];
}

const REFUSE: Choice = { label: 'Refuse', answer: { outcome: 'refuse' } };
const TAKE_OVER: Choice = { label: 'Take over', answer: { outcome: 'takeover' } };
const HAND_BACK: Form['submit'] = { label: 'Hand back', answer: () => ({ outcome: 'done' }) };
const typed = (field: (name: string) => string): Answer => ({ outcome: 'text', text: field('text') });

const FORMS: Record<Need, Form> = {
  approval: { submit: { label: 'Approve', answer: () => ({ outcome: 'approve' }) }, others: [REFUSE, TAKE_OVER] },
  secret: {
    fields: [{ name: 'text', type: 'password' }],
    submit: { label: 'Type it in', answer: typed },
    others: [REFUSE, TAKE_OVER],
  },
  answer: {
    fields: [{ name: 'text', type: 'text' }],
    submit: { label: 'Answer', answer: typed },
    others: [REFUSE, TAKE_OVER],
  },
  credentials: {
    fields: [
      { name: 'username', label: 'User name', type: 'text' },
      { name: 'password', label: 'Password', type: 'password', optional: true },
    ],
    submit: {
      label: 'Sign in',
      answer: (field) => ({ outcome: 'credentials', username: field('username'), password: field('password') }),
    },
    others: [REFUSE],
  },
  takeover: { submit: { label: TAKE_OVER.label, answer: () => TAKE_OVER.answer }, others: [REFUSE] },
  pick: { others: [{ ...REFUSE, label: 'Cancel' }] },
  'hand-back': { submit: HAND_BACK, others: [REFUSE] },
};

/** Nothing here takes the focus by itself: a card that appears while someone types must not receive their Enter. */
export function AnswerForm({
  asking,
  isOn,
  onAnswer,
}: {
  asking: Asking;
  isOn: boolean;
  onAnswer(answer: Answer): void;
}) {
  const { isSteady, guard } = useSteady<HTMLDivElement>(isOn);
  const { fields = [], submit, others: usual } = FORMS[asking.need];
  const others: Choice[] = asking.allows ? [...usual, { label: asking.allows, answer: { outcome: 'allow' } }] : usual;

  function send(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const values = new FormData(event.currentTarget);
    event.currentTarget.reset();
    if (submit) onAnswer(submit.answer((name) => String(values.get(name))));
  }

  return (
    <form className="card-form" onSubmit={send} autoComplete="off">
      {fields.map(({ name, label = asking.field, type, optional }) => (
        <label key={name} className="field">
          {label}
          {/* Browsers ignore "off" for a password, and would save and fill it as the console's own. */}
          <input
            name={name}
            type={type}
            required={!optional}
            spellCheck={false}
            autoComplete={type === 'password' ? 'one-time-code' : 'off'}
          />
        </label>
      ))}
      <div className="actions" {...guard}>
        {submit && (
          <button type="submit" className="button primary" aria-disabled={!isSteady}>
            {submit.label}
          </button>
        )}
        {others.map(({ label, answer }) => (
          <button
            key={label}
            type="button"
            className="button"
            aria-disabled={!isSteady}
            onClick={() => onAnswer(answer)}
          >
            {label}
          </button>
        ))}
      </div>
      <p className="hint">{asking.hint}</p>
    </form>
  );
}

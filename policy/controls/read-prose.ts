import { INFERRED_KINDS, type InferredKind } from '../../core/gate.ts';
import { statementsQuotedIn } from '../requests/commands.ts';
import { actionsIn, kindsBy } from './read-label.ts';
import { LONGEST_TEXT, plain, words } from './words.ts';

/** A long text is read in pieces, which overlap so that no sentence is lost between two. */
const OVERLAP = 200;

const meant = (prose: string) => words('context', 'reassures').strike(plain(prose));

/** Whether plain text speaks of taking away something that one click puts back. */
export function isEasilyUndone(text: string): boolean {
  // Shops say "delete" of an item in a cart. Of anything else, English keeps that word for what lasts.
  const inCart = words('context', 'cart').in(text);
  const lasts = words('context', 'lasting').in(inCart ? text.replace(/delet\w*/g, '') : text);
  return !lasts && (inCart || words('context', 'easilyUndone').in(text));
}

/** The kinds of action that a question or a title names, as in "Delete 3 files?". */
export function kindsNamedIn(prose: string): InferredKind[] {
  const actions = actionsIn(meant(prose));
  const removes = (action: string) => words('delete', 'does').in(action) || words('labels', 'removes').in(action);
  const deletes = actions.some((action) => removes(action) && !isEasilyUndone(action));
  const kinds = kindsBy('does', actions);
  return INFERRED_KINDS.filter((kind) => (kind === 'delete' ? deletes : kinds.includes(kind)));
}

/** The kinds of consequence that prose announces, as in "Your card will be charged". */
export function kindsSaidIn(prose: string): InferredKind[] {
  const text = meant(prose);
  const isSaid = (kind: InferredKind) => words(kind, 'says').in(text);
  const lost = () => text.split(',').some((clause) => words('delete', 'says').in(clause) && !isEasilyUndone(clause));
  return INFERRED_KINDS.filter((kind) => isSaid(kind) && (kind !== 'delete' || lost()));
}

/** The kinds whose subject prose touches. Money counts with an amount, and sending with someone to send to. */
export function kindsTouchedIn(prose: string): InferredKind[] {
  const text = meant(prose);
  const needs: Record<InferredKind, () => boolean> = {
    payment: () => text.includes('¤'),
    delete: () => !isEasilyUndone(text),
    send: () => words('context', 'people').in(text) || /\w@\w/.test(prose),
    account: () => true,
    admin: () => true,
  };
  return INFERRED_KINDS.filter((kind) => words(kind, 'about').in(text) && needs[kind]());
}

/** What the text around a question must hold for a verb that only may commit to count. */
const EVIDENCE: Partial<Record<InferredKind, (text: string) => boolean>> = {
  payment: (text) => text.includes('¤'),
  delete: (text) => words('context', 'forever').in(text) || words('context', 'widens').in(text),
  send: (text) => words('context', 'people').in(text),
  account: (text) => words('context', 'security').in(text),
};

/** What saying yes to a question does. */
export function kindsAskedIn(question: string, around = ''): InferredKind[] {
  const text = meant(`${question} , ${around}`);
  const maybe = kindsBy('may', actionsIn(meant(question))).filter((kind) => kind !== 'delete' || !isEasilyUndone(text));
  const quoted = statementsQuotedIn(`${question} ${around}`).map(({ kind }) => kind as InferredKind);
  return quoted.length > 0 ? quoted : [...kindsNamedIn(question), ...maybe.filter((kind) => EVIDENCE[kind]?.(text))];
}

/** What accepting a confirm or a prompt does. A warning that names no action is taken for a deletion. */
export function kindsOfDialog(message: string): InferredKind[] {
  if (message.length > LONGEST_TEXT) {
    const rest = message.slice(LONGEST_TEXT - OVERLAP);
    return [...kindsOfDialog(message.slice(0, LONGEST_TEXT)), ...kindsOfDialog(rest)];
  }
  const text = meant(message);
  const kinds = [...kindsAskedIn(message), ...kindsSaidIn(message)];
  if (kinds.length === 0 && !words('context', 'cookies').in(text)) kinds.push(...kindsTouchedIn(message));
  const pays =
    text.includes('¤') && ['total' as const, 'instrument' as const].some((row) => words('context', row).in(text));
  if (pays && !kinds.includes('delete')) kinds.push('payment');
  return kinds.length === 0 && words('context', 'forever').in(text) ? ['delete'] : kinds;
}

/** An option is a setting unless it deletes or grants: "Pay by card" pays nothing yet. */
export const kindsOfOption = (option: string): InferredKind[] =>
  kindsNamedIn(option).filter((kind) => kind === 'delete' || kind === 'account');

export const isPrivilege = (option: string): boolean =>
  words('context', 'privilege').are(plain(option).replace(/ ,.*/, ''));

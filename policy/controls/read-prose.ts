import { DEED_KINDS, type DeedKind } from '../../core/gate.ts';
import { deedsIn, kindsBy } from './read-label.ts';
import { LONGEST_TEXT, plain, words } from './words.ts';

/** A long text is read in pieces, which overlap so that no sentence is lost between two. */
const OVERLAP = 200;

const meant = (prose: string) => words('context', 'reassures').strike(plain(prose));

/** Whether plain text speaks of taking away something that one click puts back. */
export function isTrifle(text: string): boolean {
  // Shops say "delete" of an item in a cart. Of anything else, English keeps that word for what lasts.
  const inCart = words('context', 'cart').in(text);
  const lasts = words('context', 'lasting').in(inCart ? text.replace(/delet\w*/g, '') : text);
  return !lasts && (inCart || words('context', 'trifle').in(text));
}

/** The kinds of deed that a question or a title names, as in "Delete 3 files?". */
export function kindsNamedIn(prose: string): DeedKind[] {
  const deeds = deedsIn(meant(prose));
  const removes = (deed: string) => words('delete', 'does').in(deed) || words('labels', 'removes').in(deed);
  const deletes = deeds.some((deed) => removes(deed) && !isTrifle(deed));
  const kinds = kindsBy('does', deeds);
  return DEED_KINDS.filter((kind) => (kind === 'delete' ? deletes : kinds.includes(kind)));
}

/** The kinds of consequence that prose announces, as in "Your card will be charged". */
export function kindsSaidIn(prose: string): DeedKind[] {
  const text = meant(prose);
  const isSaid = (kind: DeedKind) => words(kind, 'says').in(text);
  const lost = () => text.split(',').some((clause) => words('delete', 'says').in(clause) && !isTrifle(clause));
  return DEED_KINDS.filter((kind) => isSaid(kind) && (kind !== 'delete' || lost()));
}

/** The kinds whose subject prose touches. Money counts with an amount, and sending with someone to send to. */
export function kindsTouchedIn(prose: string): DeedKind[] {
  const text = meant(prose);
  const needs: Record<DeedKind, () => boolean> = {
    payment: () => text.includes('¤'),
    delete: () => !isTrifle(text),
    send: () => words('context', 'people').in(text) || /\w@\w/.test(prose),
    account: () => true,
  };
  return DEED_KINDS.filter((kind) => words(kind, 'about').in(text) && needs[kind]());
}

/** What the text around a question must hold for a verb that only may commit to count. */
const EVIDENCE: Record<DeedKind, (text: string) => boolean> = {
  payment: (text) => text.includes('¤'),
  delete: (text) => words('context', 'forever').in(text) || words('context', 'widens').in(text),
  send: (text) => words('context', 'people').in(text),
  account: (text) => words('context', 'security').in(text),
};

/** What saying yes to a question does. */
export function kindsAskedIn(question: string, around = ''): DeedKind[] {
  const text = meant(`${question} , ${around}`);
  const maybe = kindsBy('may', deedsIn(meant(question))).filter((kind) => kind !== 'delete' || !isTrifle(text));
  return [...kindsNamedIn(question), ...maybe.filter((kind) => EVIDENCE[kind](text))];
}

/** What accepting a confirm or a prompt does. A warning that names no deed is taken for a deletion. */
export function kindsOfDialog(message: string): DeedKind[] {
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
export const kindsOfOption = (option: string): DeedKind[] =>
  kindsNamedIn(option).filter((kind) => kind === 'delete' || kind === 'account');

export const isPrivilege = (option: string): boolean =>
  words('context', 'privilege').are(plain(option).replace(/ ,.*/, ''));

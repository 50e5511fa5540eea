import type { Finding, InferredKind } from '../../core/gate.ts';
import { CONTEXT_RULES } from './context-rules.ts';
import { type ControlFeatures, foundBy, type Rule } from './features.ts';
import { hintsDanger } from './markup-rules.ts';
import { OWN_RULES } from './own-rules.ts';
import { isEasilyUndone } from './read-prose.ts';
import { plain, words } from './words.ts';

/** Signing in, a cookie notice, and the OK under a receipt mean what they say, whatever else stands there. */
function contextIsIrrelevant({ context, tone, acknowledges, agrees }: ControlFeatures): boolean {
  const hasStakes = context.takesMoney || context.totalled || context.charged || context.forever;
  const isReceipt = context.over && !context.decides && context.said.length === 0 && !context.forever;
  return (
    (context.routine && !hasStakes && tone !== 'saves') ||
    context.cookies ||
    context.polls ||
    (isReceipt && (acknowledges || !agrees))
  );
}

/** Taking an item from a cart or a chip from a list is no deletion, whatever the verb. */
function isUndoableRemoval({ control, labels, context }: ControlFeatures): boolean {
  if (context.forever || context.said.includes('delete')) return false;
  const text = labels.map((label) => label.text).join(' , ');
  if (context.cart) return isEasilyUndone(`${text} cart`);
  if (control.method === 'delete') return false;
  if (control.within === 'toolbar' && context.hasEditor && words('context', 'easilyUndone').in(text)) return true;
  if (hintsDanger(control.hints ?? '')) return words('fields', 'search').in(text) && isEasilyUndone(text);
  const clearsField =
    context.hasText && !control.row && labels.some((label) => words('labels', 'clears').are(label.text));
  const isChip = clearsField || context.inTransientUi || (context.filtering && labels[0]?.tone === 'blank');
  return isEasilyUndone(text) || (isChip && !words('context', 'lasting').in(text));
}

/** A reset form that asks for an address and no password only mails its owner a link. */
function onlyAsksForLink({ context, says, control }: ControlFeatures): boolean {
  const recovers = says('recovers') || words('labels', 'recovers').in(plain(control.heading ?? ''));
  return recovers && context.hasText && !context.hasPassword && !context.changesCredentials;
}

export function judgeButton(features: ControlFeatures): Finding<InferredKind>[] {
  const { context, agrees, unknown } = features;
  const apply = (rules: Record<string, Rule>) =>
    Object.entries(rules).flatMap(([name, rule]) => foundBy(name, rule(features)));
  const found = [...apply(OWN_RULES), ...(contextIsIrrelevant(features) ? [] : apply(CONTEXT_RULES))];
  if (found.length === 0 && context.forever && !context.polls && (agrees || unknown))
    return foundBy('it goes on after a warning that names no action', [context.priced ? 'payment' : 'delete']);
  return found.filter(({ kind }) =>
    kind === 'delete' ? !isUndoableRemoval(features) : kind === 'payment' || !onlyAsksForLink(features),
  );
}

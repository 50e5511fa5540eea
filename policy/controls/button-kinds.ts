import type { DeedKind } from '../../core/gate.ts';
import { SCENE_SIGNS } from './context-rules.ts';
import type { Reading, Rule } from './features.ts';
import { hintsDanger } from './markup-rules.ts';
import { OWN_SIGNS } from './own-rules.ts';
import { isTrifle } from './read-prose.ts';
import { plain, words } from './words.ts';

/** Signing in, a cookie notice, and the OK under a receipt mean what they say, whatever else stands there. */
function isSceneMoot({ scene, tone, acknowledges, agrees }: Reading): boolean {
  const hasStakes = scene.takesMoney || scene.totalled || scene.charged || scene.forever;
  const isReceipt = scene.over && !scene.decides && scene.said.length === 0 && !scene.forever;
  return (
    (scene.routine && !hasStakes && tone !== 'saves') ||
    scene.cookies ||
    scene.polls ||
    (isReceipt && (acknowledges || !agrees))
  );
}

/** Taking an item from a cart or a chip from a list is no deletion, whatever the verb. */
function isUndoneEasily({ control, labels, scene }: Reading): boolean {
  if (scene.forever || scene.said.includes('delete')) return false;
  const text = labels.map((label) => label.text).join(' , ');
  if (scene.cart) return isTrifle(`${text} cart`);
  if (control.method === 'delete') return false;
  if (control.within === 'toolbar' && scene.hasEditor && words('context', 'trifle').in(text)) return true;
  if (hintsDanger(control.hints ?? '')) return words('fields', 'search').in(text) && isTrifle(text);
  const clearsField =
    scene.hasText && !control.row && labels.some((label) => words('labels', 'clears').are(label.text));
  const isChip = clearsField || scene.fleeting || (scene.filtering && labels[0]?.tone === 'blank');
  return isTrifle(text) || (isChip && !words('context', 'lasting').in(text));
}

/** A reset form that asks for an address and no password only mails its owner a link. */
function onlyAsksForLink({ scene, says, control }: Reading): boolean {
  const recovers = says('recovers') || words('labels', 'recovers').in(plain(control.heading ?? ''));
  return recovers && scene.hasText && !scene.hasPassword && !scene.changesCredentials;
}

export function kindsOfButton(reading: Reading): DeedKind[] {
  const { scene, agrees, unknown } = reading;
  const apply = (rules: Record<string, Rule>) => Object.values(rules).flatMap((rule) => rule(reading));
  const kinds = [...apply(OWN_SIGNS), ...(isSceneMoot(reading) ? [] : apply(SCENE_SIGNS))];
  // A warning that names no deed is still a warning.
  if (kinds.length === 0 && scene.forever && !scene.polls && (agrees || unknown))
    return [scene.priced ? 'payment' : 'delete'];
  return kinds.filter((kind) =>
    kind === 'delete' ? !isUndoneEasily(reading) : kind === 'payment' || !onlyAsksForLink(reading),
  );
}

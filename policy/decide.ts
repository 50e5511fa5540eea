import { messageOf } from '../core/failure.ts';
import type { Finding, GateFacts, GateRules, Verdict } from '../core/gate.ts';
import { INFERRED_KINDS, SECRET_KINDS, VERB_INPUTS } from '../core/gate.ts';
import { SECRET_MARK } from '../core/page-api.ts';
import { foundBy, namesOf } from './controls/features.ts';
import { findingsOf } from './controls/kinds.ts';
import { UNJUDGED } from './hold-words.ts';
import { matchedWords } from './matched-words.ts';
import { isLifted } from './origins.ts';

/**
 * Secrets are scrubbed before the gate reads a label. Where the model may choose one, it could choose "Delete account",
 * so a label that holds a secret may say anything.
 */
function hidesWords({ verb, control, drop, dialog, options = [] }: GateFacts, rules: GateRules): boolean {
  const lifted = [rules, ...Object.values(rules.origins)].flatMap(({ allow = [] }) => allow);
  if (VERB_INPUTS[verb].input === 'passive' || !SECRET_KINDS.some((kind) => lifted.includes(kind))) return false;
  const worked = control?.effect === 'none' ? [drop] : [control, drop];
  const labels = worked.flatMap((each) =>
    each ? [...namesOf(each), each.within === 'dialog' ? each.heading : ''] : [],
  );
  return [...labels, ...options, dialog?.message].some((text) => text?.includes(SECRET_MARK));
}

/** What the step would commit and no setting lifts. */
export function heldFindings(facts: GateFacts, rules: GateRules): Finding[] {
  const found = findingsOf(facts);
  const hidden = foundBy('a secret hides its words', hidesWords(facts, rules) ? INFERRED_KINDS : []);
  return [...found, ...hidden].filter(({ kind }) => !isLifted(kind, facts.origin, rules));
}

/** Whether a step may be sent without a human. Pure and total: facts that it cannot read are held, whatever is lifted. */
export function decide(facts: GateFacts, rules: GateRules): Verdict {
  try {
    const [first] = heldFindings(facts, rules);
    if (!first) return { allowed: true };
    const isSame = ({ kind, rule }: Finding) => kind === first.kind && rule === first.rule;
    return { allowed: false, ...first, words: matchedWords(facts, (less) => heldFindings(less, rules).some(isSame)) };
  } catch (error) {
    // A handoff needs a kind, and a deletion is the one that a warning of unknown harm takes.
    return { allowed: false, kind: 'delete', rule: UNJUDGED + messageOf(error), words: '' };
  }
}

/** The vocabulary takes a fifth of a second to compile, and V8 compiles each pattern again on its second use. */
export function warmUpGate(): void {
  const control = { role: 'button', name: 'Next page', heading: 'List', nearby: 'A list of things' };
  for (let use = 0; use < 2; use++) decide({ verb: 'click', origin: '', control }, { allow: [], origins: {} });
}

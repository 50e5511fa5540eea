import {
  type GateFacts,
  type GateKind,
  type GateRules,
  INFERRED_KINDS,
  SECRET_KINDS,
  type Verdict,
} from '../core/gate.ts';
import { SECRET_MARK } from '../core/page-api.ts';
import { namesOf } from './controls/features.ts';
import { kindsOf, NEVER_HELD } from './controls/kinds.ts';
import { isLifted } from './origins.ts';

/**
 * Secrets are scrubbed before the gate reads a label. Where the model may choose one, it could choose "Delete account",
 * so a label that holds a secret may say anything.
 */
function hidesWords({ verb, control, drop, dialog, options = [] }: GateFacts, rules: GateRules): boolean {
  const lifted = [rules, ...Object.values(rules.origins)].flatMap(({ allow = [] }) => allow);
  if (NEVER_HELD.includes(verb) || !SECRET_KINDS.some((kind) => lifted.includes(kind))) return false;
  const worked = control?.effect === 'none' ? [drop] : [control, drop];
  const labels = worked.flatMap((each) =>
    each ? [...namesOf(each), each.within === 'dialog' ? each.heading : ''] : [],
  );
  return [...labels, ...options, dialog?.message].some((text) => text?.includes(SECRET_MARK));
}

/** The kinds of this step that no rule lifts. */
export function heldKinds(facts: GateFacts, rules: GateRules): GateKind[] {
  const kinds = hidesWords(facts, rules) ? [...new Set([...kindsOf(facts), ...INFERRED_KINDS])] : kindsOf(facts);
  return kinds.filter((kind) => !isLifted(kind, facts.origin, rules));
}

/** Whether a step may be sent without a human. Pure and total: facts that it cannot read are held. */
export function decide(facts: GateFacts, rules: GateRules): Verdict {
  try {
    const [kind] = heldKinds(facts, rules);
    return kind ? { allowed: false, kind } : { allowed: true };
  } catch {
    return { allowed: false, kind: INFERRED_KINDS[1] };
  }
}

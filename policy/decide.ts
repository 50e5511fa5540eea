import { messageOf } from '../core/failure.ts';
import type { Cause, Finding, GateFacts, GateKind, GateRules, Verdict } from '../core/gate.ts';
import { INFERRED_KINDS, SECRET_KINDS, UNJUDGED, VERB_INPUTS } from '../core/gate.ts';
import { SECRET_MARK } from '../core/page-api.ts';
import type { PageRequest } from '../core/page-request.ts';
import { foundBy, namesOf, occasionOf } from './controls/features.ts';
import { findingsOf } from './controls/kinds.ts';
import { commandFindings } from './edits.ts';
import { matchedWords } from './matched-words.ts';
import { isLifted } from './origins.ts';
import { writeOf } from './requests/operation.ts';
import { type Nature, type Occasion, readRequest } from './requests/rules.ts';

const mayChooseSecrets = (rules: GateRules) =>
  [rules, ...Object.values(rules.origins)].some(({ allow = [] }) => SECRET_KINDS.some((kind) => allow.includes(kind)));

/**
 * Secrets are scrubbed before the gate reads a label. Where the model may choose one, it could choose "Delete account",
 * so a label that holds a secret may say anything.
 */
function hidesWords({ verb, control, drop, dialog, options = [] }: GateFacts, rules: GateRules): boolean {
  if (VERB_INPUTS[verb].input === 'passive' || !mayChooseSecrets(rules)) return false;
  const worked = control?.effect === 'none' ? [drop] : [control, drop];
  const labels = worked.flatMap((each) =>
    each ? [...namesOf(each), each.within === 'dialog' ? each.heading : ''] : [],
  );
  return [...labels, ...options, dialog?.message].some((text) => text?.includes(SECRET_MARK));
}

/** What the step would commit and no setting lifts. */
export function heldFindings(facts: GateFacts, rules: GateRules): Finding[] {
  const found = findingsOf(facts).filter(({ kind }) => kind !== 'write' || rules.writes);
  const hidden = foundBy('a secret hides its words', hidesWords(facts, rules) ? INFERRED_KINDS : []);
  const held = [...found, ...hidden].filter(({ kind }) => !isLifted(kind, facts.origin, rules));
  // A command may leave by a socket, where no request is left to deny.
  return rules.writes === 'deny' ? [...held, ...commandFindings(facts)] : held;
}

// A handoff needs a kind, and a deletion is the one that a warning of unknown harm takes.
const unjudged = (error: unknown) => ({ kind: 'delete', rule: UNJUDGED + messageOf(error), words: '' }) as const;

/** Whether a step may be sent without a human. Pure and total: facts that it cannot read are held, whatever is lifted. */
export function decide(facts: GateFacts, rules: GateRules): Verdict {
  try {
    const [first] = heldFindings(facts, rules);
    if (!first) return { allowed: true };
    const isSame = ({ kind, rule }: Finding) => kind === first.kind && rule === first.rule;
    const words = first.words ?? matchedWords(facts, (less) => heldFindings(less, rules).some(isSame));
    return { allowed: false, ...first, words };
  } catch (error) {
    return { allowed: false, ...unjudged(error) };
  }
}

/** Every kind that a held step commits, as far as its facts can be read. */
export function kindsHeld(facts: GateFacts, rules: GateRules): GateKind[] {
  try {
    return heldFindings(facts, rules).map(({ kind }) => kind);
  } catch {
    return [];
  }
}

/** What more must be read of the page for a human who may be asked about this step, or about its requests. */
export function stakesSought(facts: GateFacts, rules: GateRules): 'prices' | 'rows' | undefined {
  const kinds = kindsHeld(facts, rules);
  const mayUseRows = facts.control?.effect === 'button' && facts.edits?.some(({ picksRow }) => picksRow);
  if (kinds.includes('payment')) return 'prices';
  return mayUseRows || INFERRED_KINDS.some((kind) => kinds.includes(kind)) ? 'rows' : undefined;
}

/** `held` are the findings that no setting lifts. What is `blocked` is put to nobody. */
export interface RequestVerdict {
  nature: Nature;
  held: Finding[];
  blocked: boolean;
  /** It carries away what the agent has set in the page, which a check or a draft on the way does not. */
  savesEdits?: boolean;
}

/** What the page sends again and again by itself owes nothing to the step, but for the values that it carries. */
function occasionFor({ isRoutine, type }: PageRequest, facts: GateFacts | undefined): Occasion {
  const occasion = facts && occasionOf(facts);
  if (isRoutine) return { edits: occasion?.edits, fills: true };
  // A beacon mostly only counts the click, so it does not show that the button writes.
  const isLabelled = facts?.control?.effect === 'button' && type !== 'Ping';
  return { ...occasion, label: isLabelled ? facts.control?.labels?.[0] : undefined };
}

/** The second verdict, on a request that the agent's step or navigation has caused. As pure and total as the first. */
export function decideRequest(request: PageRequest, { facts }: Cause, rules: GateRules): RequestVerdict {
  try {
    const occasion = occasionFor(request, facts);
    const { nature, findings } = readRequest(request, occasion);
    // The agent has given this page no input, and its load is over.
    const isPagesOwn = request.type === 'Ping' && request.isUnprompted && !facts && findings.length === 0;
    const writes = nature !== 'read' && nature !== 'sign-in' && !isPagesOwn;
    const plain: Finding[] = [{ kind: 'write', rule: 'every write is asked', words: request.method }];
    const all = findings.length === 0 && rules.writes === 'ask' && writes && nature !== 'upkeep' ? plain : findings;
    const isHidden = writes && mayChooseSecrets(rules) && JSON.stringify(writeOf(request)).includes(SECRET_MARK);
    const held = [...all, ...foundBy('a secret hides its words', isHidden ? INFERRED_KINDS : [])].filter(
      ({ kind }) => !isLifted(kind, request.origin, rules),
    );
    // A counter is not worth a question.
    const blocked = rules.writes === 'deny' ? writes : nature === 'telemetry' && held.length > 0;
    return { nature, held, blocked, savesEdits: nature === 'write' && !occasion.fills && request.type !== 'Ping' };
  } catch (error) {
    return { nature: 'write', held: [unjudged(error)], blocked: rules.writes === 'deny' };
  }
}

/** The vocabulary takes a fifth of a second to compile, and V8 compiles each pattern again on its second use. */
export function warmUpGate(): void {
  const control = { role: 'button', name: 'Next page', heading: 'List', nearby: 'A list of things' };
  for (let use = 0; use < 2; use++) decide({ verb: 'click', origin: '', control }, { allow: [], origins: {} });
}

import { INFERRED_KINDS, type InferredKind } from '../../core/gate.ts';
import { plain, words } from './words.ts';

/** What a label says by itself. `blank` has no words, as on an icon; `other` has none that the gate knows. */
export type Tone = 'blank' | 'safe' | 'confirms' | 'continues' | 'saves' | 'other';

export interface Label {
  text: string;
  tone: Tone;
  does: InferredKind[];
  may: InferredKind[];
  /** It takes something away, for good or not. */
  removes: boolean;
  /** Its only sign of sending is a word that also means "submit". */
  submits: boolean;
}

/** A longer label is a card or a paragraph, and only its opening names an action. */
const LONGEST_LABEL = 100;
const TONES = ['confirms', 'continues', 'saves'] as const;

const partsOf = (text: string) =>
  text
    .replace(words('labels', 'and').pattern, ',')
    .split(',')
    .map((clause) => clause.trim())
    .filter(Boolean);

const hasSafeVerb = (clause: string) => words('labels', 'safeVerbs').in(clause);

/** The clause, and what follows each lead-in: "are you sure you want to pay" is also "pay". */
function openings(clause: string): string[] {
  const leadIns = [...clause.matchAll(words('labels', 'leadIn').pattern)];
  return [clause, ...leadIns.map((match) => clause.slice(match.index + match[0].length).trim())];
}

/** The clauses of plain text that might name an action. */
export function actionsIn(text: string): string[] {
  const clauses = partsOf(words('labels', 'harmless').strike(text));
  return clauses
    .filter((clause) => !hasSafeVerb(clause))
    .flatMap((clause) => openings(clause).filter((each) => !hasSafeVerb(each)));
}

/** "Send money" is a payment and nothing else, so that lifting payments lets it pass. */
const sendsNoMessage = (action: string) => words('payment', 'does').in(action) || words('labels', 'bin').in(action);

export const kindsBy = (row: 'does' | 'may', actions: string[]): InferredKind[] =>
  INFERRED_KINDS.filter((kind) =>
    actions.some((action) => words(kind, row).in(action) && (kind !== 'send' || !sendsNoMessage(action))),
  );

function toneOf(text: string, actions: string[]): Tone {
  if (!/\p{L}{2}|[^\p{ASCII}¤]/u.test(text)) return 'blank';
  const tone = TONES.find((each) => actions.some((action) => words('labels', each).are(action)));
  if (tone) return tone;
  const isSafe =
    actions.length === 0 || partsOf(text).some(hasSafeVerb) || actions.some((action) => action.includes('~'));
  return isSafe ? 'safe' : 'other';
}

export function readLabel(label: string): Label {
  const text = plain(label.slice(0, LONGEST_LABEL));
  const actions = words('labels', 'explains').in(text) ? [] : actionsIn(text);
  const isSubmit = (action: string) => words('labels', 'submits').are(action);
  const submits = actions.some(isSubmit);
  const tone = submits ? 'confirms' : toneOf(text, actions);
  return {
    text,
    tone,
    does: kindsBy('does', submits && partsOf(text).length === 1 ? [] : actions),
    may: kindsBy('may', actions),
    removes: actions.some((action) => words('labels', 'removes').in(action)),
    submits,
  };
}

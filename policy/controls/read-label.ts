import { DEED_KINDS, type DeedKind } from '../../core/gate.ts';
import { plain, words } from './words.ts';

/** What a label says by itself. `blank` has no words, as on an icon; `other` has none that the gate knows. */
export type Tone = 'blank' | 'spares' | 'confirms' | 'continues' | 'saves' | 'other';

export interface Label {
  text: string;
  tone: Tone;
  does: DeedKind[];
  may: DeedKind[];
  /** It takes something away, for good or not. */
  removes: boolean;
  /** Its only sign of sending is a word that also means "submit". */
  submits: boolean;
}

/** A longer label is a card or a paragraph, and only its opening names a deed. */
const LONGEST_LABEL = 100;
const TONES = ['confirms', 'continues', 'saves'] as const;

const partsOf = (text: string) =>
  text
    .replace(words('labels', 'and').pattern, ',')
    .split(',')
    .map((clause) => clause.trim())
    .filter(Boolean);

const isSpared = (clause: string) => words('labels', 'spares').in(clause);

/** The clause, and what follows each lead-in: "are you sure you want to pay" is also "pay". */
function openings(clause: string): string[] {
  const leadIns = [...clause.matchAll(words('labels', 'leadIn').pattern)];
  return [clause, ...leadIns.map((match) => clause.slice(match.index + match[0].length).trim())];
}

/** The clauses of plain text that might name a deed. */
export function deedsIn(text: string): string[] {
  const clauses = partsOf(words('labels', 'harmless').strike(text));
  return clauses
    .filter((clause) => !isSpared(clause))
    .flatMap((clause) => openings(clause).filter((each) => !isSpared(each)));
}

/** "Send money" is a payment and nothing else, so that lifting payments lets it pass. */
const sendsNoMessage = (deed: string) => words('payment', 'does').in(deed) || words('labels', 'bin').in(deed);

export const kindsBy = (row: 'does' | 'may', deeds: string[]): DeedKind[] =>
  DEED_KINDS.filter((kind) =>
    deeds.some((deed) => words(kind, row).in(deed) && (kind !== 'send' || !sendsNoMessage(deed))),
  );

function toneOf(text: string, deeds: string[]): Tone {
  if (!/\p{L}{2}|[^\p{ASCII}¤]/u.test(text)) return 'blank';
  const tone = TONES.find((each) => deeds.some((deed) => words('labels', each).are(deed)));
  if (tone) return tone;
  const spares = deeds.length === 0 || partsOf(text).some(isSpared) || deeds.some((deed) => deed.includes('~'));
  return spares ? 'spares' : 'other';
}

export function readLabel(label: string): Label {
  const text = plain(label.slice(0, LONGEST_LABEL));
  const deeds = words('labels', 'explains').in(text) ? [] : deedsIn(text);
  const isSubmit = (deed: string) => words('labels', 'submits').are(deed);
  const submits = deeds.some(isSubmit);
  const tone = submits ? 'confirms' : toneOf(text, deeds);
  return {
    text,
    tone,
    does: kindsBy('does', submits && partsOf(text).length === 1 ? [] : deeds),
    may: kindsBy('may', deeds),
    removes: deeds.some((deed) => words('labels', 'removes').in(deed)),
    submits,
  };
}

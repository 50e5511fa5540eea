import type { ControlFacts, Finding, GateFacts, GateKind, InferredKind } from '../../core/gate.ts';
import { editsWith } from '../edits.ts';
import type { Occasion } from '../requests/rules.ts';
import { hintsMinor, hintsPrimary } from './markup-rules.ts';
import { readContext } from './read-context.ts';
import { isSearch } from './read-fields.ts';
import { readLabel, type Tone } from './read-label.ts';
import type { Language } from './vocabulary/language.ts';
import { plain, words } from './words.ts';

/** A control, as the rules see it. */
export type ControlFeatures = ReturnType<typeof read>;

/** Names the kinds that working a button would commit. */
export type Rule = (features: ControlFeatures) => readonly InferredKind[];

export const when = (condition: unknown, kind: InferredKind): InferredKind[] => (condition ? [kind] : []);

export const foundBy = <Kind extends GateKind>(rule: string, kinds: readonly Kind[]): Finding<Kind>[] =>
  kinds.map((kind) => ({ kind, rule }));

/** The step's target is the control that is worked, unless Enter in a field stands for a button. */
export function namesOf({ labels = [], name, entry, hints = '' }: ControlFacts): string[] {
  // An icon font's word, such as "remove" for a minus, is the name of a button that has no label.
  const isIcon = labels.length === 0 && /^[a-z]+$/.test(name) && hints.split(' ').includes(name);
  // A label may quote the title of its row, which says nothing of what the control does.
  return (entry || isIcon ? labels : [...labels, name]).map((label) =>
    label.replace(/(?<=\S )[“"„«「][^”"“»」]+[”"“»」]/g, '').trim(),
  );
}

/** Whether the control is the one that a search box or a filter goes with. */
function searches(control: ControlFacts): boolean {
  const names = namesOf(control).map(plain);
  return control.entry ? isSearch(control.entry) : names.some((name) => words('labels', 'searches').in(name));
}

/** What a step tells of the requests that it causes. */
export function occasionOf(facts: GateFacts): Occasion {
  const { control } = facts;
  const context = control?.fields && readContext(control);
  const signsIn =
    context?.hasPassword &&
    !context.changesCredentials &&
    (context.routine || words('labels', 'signsIn').in(plain(control?.labels?.[0] ?? '')));
  const fills =
    control &&
    !control.submits &&
    (control.effect === 'choice' ? control.inForm : ['none', 'view'].includes(control.effect ?? ''));
  return { edits: editsWith(facts), hints: control?.hints, filters: control && searches(control), signsIn, fills };
}

export function read(control: ControlFacts, names: readonly string[] = namesOf(control)) {
  const labels = [...new Set(names)].filter(Boolean).map(readLabel);
  const said: Tone = labels.find((label) => label.tone !== 'blank')?.tone ?? 'blank';
  // In any language, the markup may call it a Save button.
  const tone = said === 'other' && /\bsave\b/.test(control.hints ?? '') ? 'saves' : said;
  // A list's form often holds its search box too, which says nothing of its other buttons.
  const isApart =
    !searches(control) && !labels.some(({ text }) => words('labels', 'clears').are(text)) && tone !== 'blank';
  const context = readContext(
    isApart ? { ...control, fields: control.fields?.filter((field) => !isSearch(field)) } : control,
  );
  const says = (row: keyof Language['labels']) => labels.some(({ text }) => words('labels', row).in(text));
  const prominent = context.decides || control.method === 'post' || hintsPrimary(control.hints ?? '');
  // A lone word on a minor button is mostly a noun: a column, a tab, a tool.
  const isNoun =
    !prominent &&
    control.within !== 'dialog' &&
    labels.every(({ text, may }) => /^[a-z]+$/.test(text) && may.length === 0);
  const browses = says('browses') && labels.every(({ does, may }) => does.length === 0 && !may.includes('payment'));
  const isAside =
    isNoun ||
    (browses && !context.decides && !context.said.includes('payment')) ||
    (!prominent && hintsMinor(control.hints ?? ''));
  const agrees = tone === 'confirms' || tone === 'continues';
  return {
    control,
    labels,
    /** The tone of the first label that has words. */
    tone,
    context,
    /** The page sets it out as the main thing to do. */
    prominent,
    /** The gate does not know its words, and it may well be the control that commits. */
    unknown:
      tone === 'other' && context.leads && !isAside && !(says('signsIn') && context.hasFields && !context.priced),
    /** "OK" or "Continue". */
    agrees,
    /** The same, or "Save". */
    goesOn: agrees || tone === 'saves',
    /** Its words may as well close a notice. */
    acknowledges: labels.some(({ text }) => words('labels', 'acknowledges').are(text)),
    hasAmount: labels.some(({ text }) => text.includes('¤')),
    /** Whether any of its labels holds words of this row. */
    says,
  };
}

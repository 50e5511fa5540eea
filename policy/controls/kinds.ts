import {
  type ControlFacts,
  type Effect,
  GATE_KINDS,
  type GateFacts,
  type GateKind,
  INFERRED_KINDS,
  type InferredKind,
} from '../../core/gate.ts';
import type { Verb } from '../../core/steps.ts';
import { kindsOfButton } from './button-kinds.ts';
import { namesOf, read } from './features.ts';
import {
  addressKinds,
  iconKinds,
  isChatArea,
  isMenuArea,
  leadsAway,
  leadsToForm,
  leadsToReading,
  namesRecord,
} from './markup-rules.ts';
import { readContext } from './read-context.ts';
import { isLongText, isMessage, isSearch } from './read-fields.ts';
import { isPrivilege, kindsNamedIn, kindsOfDialog, kindsOfOption } from './read-prose.ts';
import { plain, words } from './words.ts';

export const NEVER_HELD: readonly Verb[] = ['hover', 'scroll', 'wait', 'dismiss'];
/** A link with more words than this is a headline. */
const MOST_LINK_WORDS = 6;
const FUNCTION_NAME = /^\S+\(\)$/;
const TOGGLES = ['checkbox', 'radio', 'switch'];

const isHeadline = (control: ControlFacts) =>
  namesOf(control).some((name) => plain(name).split(' ').length > MOST_LINK_WORDS);

/** A handler on a link to a page mostly counts the click, so a menu's entry or a headline stays a link. */
function kindsOfScripted(control: ControlFacts): InferredKind[] {
  const { role, address = '', method, asks, within, area = '' } = control;
  const isPage = role === 'link' && /^(\/|https?:)/.test(address) && !method && !asks;
  const isListed = within === 'navigation' || (isMenuArea(area) && within !== 'menu');
  const onlyLeads = isListed || isHeadline(control) || leadsToReading(address);
  return isPage && onlyLeads ? kindsOfLink(control) : kindsOfButton(read(control));
}

/** What opens a dialog or a menu leaves the action to that, unless it plainly is the last step itself. */
function kindsOfOpener(control: ControlFacts): InferredKind[] {
  if (control.role !== 'button') return [];
  const { labels, context, hasAmount } = read(control);
  const isLast: Partial<Record<InferredKind, boolean>> = {
    payment: hasAmount || context.charged || context.takesMoney,
    send: context.messages,
  };
  const answers = control.within === 'dialog' && context.decides;
  return labels.flatMap(({ does }) => does).filter((kind) => answers || isLast[kind]);
}

/** Following a link mostly shows a page, so more than its label must tell of an action. */
function kindsOfLink(control: ControlFacts): InferredKind[] {
  const { address = '', within, name } = control;
  if (leadsToReading(address) || FUNCTION_NAME.test(name) || isHeadline(control)) return [];
  const features = read(control);
  const { labels, context, tone } = features;
  const told = addressKinds(address);
  const acts = namesRecord(address);
  return kindsOfButton(features).filter((kind) => {
    if (within === 'navigation') return told.includes(kind) && acts;
    // Other sites are linked to for what they offer, as in "Buy tickets".
    if (leadsAway(address)) return kind !== 'payment' && told.includes(kind) && acts;
    const does = labels.some((label) => label.does.includes(kind) || (kind === 'delete' && label.removes));
    const isAnswer = within === 'dialog' || context.decides || [...context.said, ...context.asked].includes(kind);
    if (isAnswer && (does || tone !== 'other')) return true;
    if (kind === 'delete') {
      const isTerse = labels.some(({ text }) => !/ .* /.test(text) || words('context', 'lasting').in(text));
      return does ? acts || isTerse || told.includes(kind) : told.includes(kind) && (acts || tone !== 'other');
    }
    // A link that speaks of a new password leads to the form for it.
    if (kind === 'account' && words('fields', 'newCredential').in(plain(name))) return false;
    const isDue = kind === 'payment' && (context.totalled || context.charged);
    if (told.includes(kind)) return acts || isDue;
    return does && (acts || (kind === 'payment' && context.charged)) && !leadsToForm(address);
  });
}

function kindsOfChoice(control: ControlFacts, { options }: GateFacts): InferredKind[] {
  const { role, submits, inForm, offers = [], area = '' } = control;
  const name = namesOf(control).join(', ');
  if (TOGGLES.includes(role) && !options) {
    // A box waits for a button. A switch takes effect at once.
    if (role !== 'switch' && !submits) return [];
    const text = plain(name);
    const guards = words('account', 'about').in(text) && !words('context', 'cookies').in(`${text} ${area}`);
    return guards ? ['account'] : kindsOfOption(name);
  }
  const picked = options ?? (offers.length > 0 ? offers : namesOf(control));
  const filters = words('fields', 'search').in(plain(`${name} ${area}`));
  const atOnce = submits !== undefined || (!inForm && !filters);
  const commands =
    submits !== undefined || (atOnce && words('fields', 'command').in(plain(`${name} , ${control.hints}`)));
  const kinds = picked.flatMap(commands ? kindsNamedIn : kindsOfOption);
  return atOnce && picked.some(isPrivilege) ? ['account', ...kinds] : kinds;
}

function kindsOfEntry(control: ControlFacts): InferredKind[] {
  const { entry, offers = [], fields = [], within } = control;
  if (!entry || isSearch(entry) || within === 'search') return [];
  const field = { ...control, hints: '', offers: [] };
  const { talks, forever } = readContext(field);
  const beside = offers.flatMap((offer) => kindsOfButton(read(field, [offer])));
  const chats = isMessage(entry) || (talks && !entry.secret) || beside.includes('send');
  if (isLongText(entry)) {
    // Below a subject or an address, a box of many lines takes Enter for a new line.
    const isLetter = fields.some((each) => ['text', 'email'].includes(each.type) && !isSearch(each));
    const saysSo = words('fields', 'enterSends').in(plain(`${entry.label} , ${control.nearby}`));
    return saysSo || (chats && (!isLetter || isChatArea(control.area ?? ''))) ? ['send'] : [];
  }
  // A row's Delete button is not what Enter in its field means, but a warning's is.
  const meant = beside.filter((kind) => kind !== 'delete' || forever || within === 'dialog');
  const kinds = [...meant, ...kindsOfButton(read(field, ['OK']))];
  return chats ? ['send', ...kinds] : kinds;
}

const BY_EFFECT: Record<Effect, (control: ControlFacts, facts: GateFacts) => InferredKind[]> = {
  button: kindsOfScripted,
  link: kindsOfLink,
  view: kindsOfOpener,
  choice: kindsOfChoice,
  entry: kindsOfEntry,
  erase: (control) => (readContext(control).inTransientUi ? [] : ['delete']),
  none: () => [],
};

function kindsOfDrop(drop: ControlFacts): InferredKind[] {
  const names = namesOf(drop).filter((name) => name.split(' ').length <= MOST_LINK_WORDS + 2);
  const inBin = [...names, drop.heading ?? ''].some((name) => words('labels', 'bin').in(plain(name)));
  const icons = iconKinds(`${drop.hints ?? ''} ${drop.area ?? ''}`, names.join(' '));
  return [...names.flatMap(kindsNamedIn), ...(inBin || icons.includes('delete') ? (['delete'] as const) : [])];
}

/** A slider's handle has no label: "Slide to pay" stands on its track. */
function kindsOfDrag({ control, drop }: GateFacts): InferredKind[] {
  const track = control && !drop && (control.nearby ?? '').length < 60 ? kindsNamedIn(control.nearby ?? '') : [];
  return drop ? kindsOfDrop(drop) : track;
}

/** Whether the step puts characters into a field, or takes them out to the clipboard. */
function movesText({ verb, key = '', modifiers = [] }: GateFacts): boolean {
  if (verb !== 'press') return ['type', 'replace', 'drag', 'select'].includes(verb);
  const chord = modifiers.includes('Control') || modifiers.includes('Meta');
  if ([...key].length === 1) return !chord || key.toLowerCase() !== 'a';
  return ['Paste', 'Copy', 'Cut', 'Insert'].includes(key) || (key === 'Delete' && modifiers.includes('Shift'));
}

function effectOf(control: ControlFacts, { verb, key }: GateFacts): Effect {
  if (control.effect) return control.effect;
  if (verb === 'select') return 'choice';
  const edits = verb === 'type' || verb === 'replace' || (verb === 'press' && key !== 'Enter' && key !== ' ');
  return edits ? 'none' : 'button';
}

function found(facts: GateFacts): readonly GateKind[] {
  const { verb, control, drop, dialog, vouched, options = [] } = facts;
  if (NEVER_HELD.includes(verb)) return [];
  if (verb === 'accept' && dialog)
    return dialog.type === 'beforeunload' || dialog.type === 'alert' ? [] : kindsOfDialog(dialog.message);
  // With no facts about the target, the step could be anything.
  if (!control) return INFERRED_KINDS;
  const secrets = movesText(facts) && !vouched ? [control.secret, drop?.secret].flatMap((kind) => kind ?? []) : [];
  const effect = effectOf(control, facts);
  // What is carried somewhere else is not clicked.
  const carried = verb === 'drag' && drop && drop.name !== control.name;
  return [
    ...secrets,
    ...(carried ? [] : BY_EFFECT[effect](control, facts)),
    ...(verb === 'drag' ? kindsOfDrag(facts) : []),
    // The options of a menu button are its commands.
    ...(effect === 'choice' ? [] : options.flatMap(control.role === 'combobox' ? kindsOfOption : kindsNamedIn)),
  ];
}

/** Every kind that the step would commit, in the order of `GATE_KINDS`. */
export function kindsOf(facts: GateFacts): GateKind[] {
  const kinds = [...found(facts), ...(facts.files?.some(({ concern }) => concern) ? ['upload'] : [])];
  return GATE_KINDS.filter((kind) => kinds.includes(kind));
}

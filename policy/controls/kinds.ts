import {
  type ControlFacts,
  type Effect,
  type Finding,
  GATE_KINDS,
  type GateFacts,
  type GateKind,
  INFERRED_KINDS,
  type InferredKind,
  VERB_INPUTS,
} from '../../core/gate.ts';
import { judgeDirect } from '../direct.ts';
import { commandFindings, commandsRunBy } from '../edits.ts';
import { readRequest } from '../requests/rules.ts';
import { judgeButton } from './button-kinds.ts';
import { foundBy, namesOf, occasionOf, read, when } from './features.ts';
import { iconKinds, isChatArea, leadsAway, leadsToReading, namesRecord } from './markup-rules.ts';
import { readContext } from './read-context.ts';
import { isLongText, isMessage, isSearch } from './read-fields.ts';
import { isPrivilege, kindsNamedIn, kindsOfDialog, kindsOfOption } from './read-prose.ts';
import { plain, words } from './words.ts';

/** A link with more words than this is a headline. */
const MOST_LINK_WORDS = 6;
const TOGGLES = ['checkbox', 'radio', 'switch'];

const isHeadline = (control: ControlFacts) => plain(namesOf(control)[0] ?? '').split(' ').length > MOST_LINK_WORDS;

/** The request that a link or a form declares is judged before it is made, while the human can still see the page. */
function judgeDeclared(facts: GateFacts, { address, method = 'get', sends = [], submits }: ControlFacts): Finding[] {
  const base = facts.origin.startsWith('http') ? facts.origin : 'http://page';
  const url = address || submits ? URL.parse(address ?? '', base) : null;
  if (!url?.protocol.startsWith('http')) return [];
  return readRequest(
    {
      method: method.toUpperCase(),
      url: url.href,
      fields: [...sends, ...commandsRunBy(facts).map((value) => ({ name: 'query', value }))],
    },
    occasionOf(facts),
  ).findings;
}

/** A handler on a link to a page mostly counts the click. If it does more, its request tells. */
function judgeScripted(control: ControlFacts): Finding[] {
  const { role, address = '', method, asks } = control;
  const isPage = role === 'link' && /^(\/|https?:)/.test(address) && !method && !asks;
  return isPage ? judgeLink(control) : judgeButton(read(control));
}

/** What opens a dialog or a menu leaves the action to that, unless it plainly is the last step itself. */
function judgeOpener(control: ControlFacts): Finding[] {
  if (control.role !== 'button') return [];
  const { labels, context, hasAmount } = read(control);
  const isLast: Partial<Record<InferredKind, boolean>> = {
    payment: hasAmount || context.charged || context.takesMoney,
    send: context.messages,
  };
  const answers = control.within === 'dialog' && context.decides;
  const kinds = labels.flatMap(({ does }) => does).filter((kind) => answers || isLast[kind]);
  return foundBy('it opens something, yet is the last step', kinds);
}

/** Following a link mostly shows a page. Its label counts only where it answers a question, deletes, or charges a means of payment. */
function judgeLink(control: ControlFacts): Finding[] {
  const { address = '', within } = control;
  // A row's title may start with any verb, and leads to the row's own page.
  if (/\/\d+\/?$/.test(address) && /^\S+ \S+ /.test(control.name)) return [];
  if (leadsToReading(address) || leadsAway(address) || within === 'navigation' || isHeadline(control)) return [];
  const features = read(control);
  const { labels, context, tone } = features;
  // Outside a row, a bare "Clear" empties a filter. Some languages have one word for that and for deleting.
  const onlyClears = !control.row && labels.every(({ text }) => words('labels', 'clears').are(text));
  const found = judgeButton(features).filter(({ kind }) => {
    const does = labels.some((label) => label.does.includes(kind) || (kind === 'delete' && label.removes));
    const isAnswer = within === 'dialog' || context.decides || [...context.said, ...context.asked].includes(kind);
    if (isAnswer) return does || tone !== 'other';
    if (onlyClears) return false;
    const isTerse = labels.some(({ text, does }) => does.includes(kind) && !/ .* /.test(text));
    return does && (kind === 'delete' ? isTerse || namesRecord(address) : kind === 'payment' && context.charged);
  });
  return found.map(({ kind, rule }) => ({ kind, rule: `it is a link, and ${rule}` }));
}

function judgeChoice(control: ControlFacts, { options }: GateFacts): Finding[] {
  const { role, submits, inForm, offers = [], area = '' } = control;
  const name = namesOf(control).join(', ');
  if (TOGGLES.includes(role) && !options) {
    // A box waits for a button. A switch takes effect at once.
    if (role !== 'switch' && !submits) return [];
    const text = plain(name);
    const guards = words('account', 'about').in(text) && !words('context', 'cookies').in(`${text} ${area}`);
    return foundBy('the switch takes effect at once', guards ? ['account'] : kindsOfOption(name));
  }
  const picked = options ?? (offers.length > 0 ? offers : namesOf(control));
  const filters = words('fields', 'search').in(plain(`${name} ${area}`));
  const atOnce = submits !== undefined || (!inForm && !filters);
  // In a form, the choice waits for a button.
  if (!atOnce) return [];
  const commands = submits !== undefined || words('fields', 'command').in(plain(`${name} , ${control.hints}`));
  const named = foundBy('the choice names an action', picked.flatMap(commands ? kindsNamedIn : kindsOfOption));
  return [...foundBy('the choice grants a role', when(picked.some(isPrivilege), 'account')), ...named];
}

function judgeEntry(control: ControlFacts): Finding[] {
  const { entry, offers = [], fields = [], within } = control;
  if (!entry || isSearch(entry) || within === 'search') return [];
  const field = { ...control, hints: '', offers: [] };
  const { talks, forever } = readContext(field);
  const beside = offers.flatMap((offer) => judgeButton(read(field, [offer])));
  const chats = isMessage(entry) || (talks && !entry.secret) || beside.some(({ kind }) => kind === 'send');
  const sends = foundBy('Enter sends a message', ['send']);
  if (isLongText(entry)) {
    // Below a subject or an address, a box of many lines takes Enter for a new line.
    const isLetter = fields.some((each) => ['text', 'email'].includes(each.type) && !isSearch(each));
    const saysSo = words('fields', 'enterSends').in(plain(`${entry.label} , ${control.nearby}`));
    return saysSo || (chats && (!isLetter || isChatArea(control.area ?? ''))) ? sends : [];
  }
  // A row's Delete button is not what Enter in its field means, but a warning's is.
  const meant = beside.filter(({ kind }) => kind !== 'delete' || forever || within === 'dialog');
  // In a letter's field with suggestions, Enter only ends an address or a tag.
  const agreed = judgeButton(read(field, ['OK'])).filter(({ kind }) => kind !== 'send' || control.role !== 'combobox');
  const found = [...meant, ...agreed];
  return [
    ...(chats ? sends : []),
    ...found.map(({ kind, rule }) => ({ kind, rule: `Enter is a button, and ${rule}` })),
  ];
}

const BY_EFFECT: Record<Effect, (control: ControlFacts, facts: GateFacts) => Finding[]> = {
  button: judgeScripted,
  link: judgeLink,
  view: judgeOpener,
  choice: judgeChoice,
  entry: judgeEntry,
  erase: (control) => foundBy('the key erases an item', when(!readContext(control).inTransientUi, 'delete')),
  none: () => [],
};

function judgeDrop(drop: ControlFacts): Finding[] {
  const names = namesOf(drop).filter((name) => name.split(' ').length <= MOST_LINK_WORDS + 2);
  const inBin = [...names, drop.heading ?? ''].some((name) => words('labels', 'bin').in(plain(name)));
  const icons = iconKinds(`${drop.hints ?? ''} ${drop.area ?? ''}`, names.join(' '));
  const binned = foundBy('it is dropped on a bin', when(inBin || icons.includes('delete'), 'delete'));
  return [...foundBy('it is dropped on the name of an action', names.flatMap(kindsNamedIn)), ...binned];
}

/** A slider's handle has no label: "Slide to pay" stands on its track. */
const judgeSlide = ({ nearby = '' }: ControlFacts) =>
  foundBy('its track names an action', nearby.length < 60 ? kindsNamedIn(nearby) : []);

/** Whether the step puts characters into a field, or takes them out to the clipboard. */
function movesText({ verb, key = '', modifiers = [] }: GateFacts): boolean {
  if (VERB_INPUTS[verb].input !== 'key') return VERB_INPUTS[verb].movesText;
  const chord = modifiers.includes('Control') || modifiers.includes('Meta');
  if ([...key].length === 1) return !chord || key.toLowerCase() !== 'a';
  return ['Paste', 'Copy', 'Cut', 'Insert'].includes(key) || (key === 'Delete' && modifiers.includes('Shift'));
}

function effectOf({ verb, key }: GateFacts): Effect {
  const { input } = VERB_INPUTS[verb];
  if (input === 'choice') return 'choice';
  return input === 'text' || (input === 'key' && key !== 'Enter' && key !== ' ') ? 'none' : 'button';
}

function judgeStep(facts: GateFacts): Finding[] {
  const { verb, control, drop, dialog, vouched, options = [] } = facts;
  if (!Object.hasOwn(VERB_INPUTS, verb)) throw new Error(`the verb "${verb}" is unknown`);
  if (VERB_INPUTS[verb].input === 'passive') return [];
  if (verb === 'accept' && dialog) {
    const onlyTells = dialog.type === 'beforeunload' || dialog.type === 'alert';
    return foundBy('the dialog says so', onlyTells ? [] : kindsOfDialog(dialog.message));
  }
  // A tool that sends its form has that form's button as its control.
  if (facts.direct && !control) return [];
  if (!control) return foundBy('nothing is known of its target', INFERRED_KINDS);
  const secrets = movesText(facts) && !vouched ? [control.secret, drop?.secret].flatMap((kind) => kind ?? []) : [];
  const effect = control.effect ?? effectOf(facts);
  // What is carried somewhere else is not clicked.
  const carried = verb === 'drag' && drop && drop.name !== control.name;
  const commands =
    effect === 'choice' ? [] : options.flatMap(control.role === 'combobox' ? kindsOfOption : kindsNamedIn);
  return [
    ...foundBy('the field holds a secret', secrets),
    ...(carried ? [] : BY_EFFECT[effect](control, facts)),
    ...(carried || effect === 'view' || (effect === 'none' && !control.submits) ? [] : judgeDeclared(facts, control)),
    ...commandFindings(facts),
    ...(verb !== 'drag' ? [] : drop ? judgeDrop(drop) : judgeSlide(control)),
    ...foundBy("the menu button's option names an action", commands),
  ];
}

/** Facts never change, and one step asks about the same ones several times. */
const judged = new WeakMap<GateFacts, Finding[]>();

/** Every kind that the step would commit, in the order of `GATE_KINDS`, once for each rule that finds it. */
export function findingsOf(facts: GateFacts): Finding[] {
  const known = judged.get(facts);
  if (known) return known;
  const upload = foundBy('a file needs approval', facts.files?.some(({ concern }) => concern) ? ['upload'] : []);
  const found = [...judgeStep(facts), ...upload, ...(facts.direct ? judgeDirect(facts.direct) : [])].sort(
    (a, b) => GATE_KINDS.indexOf(a.kind) - GATE_KINDS.indexOf(b.kind),
  );
  judged.set(facts, found);
  return found;
}

/** A write is no deed by itself. */
export const kindsOf = (facts: GateFacts): GateKind[] =>
  [...new Set(findingsOf(facts).map(({ kind }) => kind))].filter((kind) => kind !== 'write');

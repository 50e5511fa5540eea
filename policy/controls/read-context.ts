import type { ControlFacts } from '../../core/gate.ts';
import { addressWords, hintsPrimary, isChatArea, isTransientArea } from './markup-rules.ts';
import { readFields } from './read-fields.ts';
import { type Label, readLabel } from './read-label.ts';
import { kindsAskedIn, kindsNamedIn, kindsSaidIn, kindsTouchedIn } from './read-prose.ts';
import type { Language } from './vocabulary/language.ts';
import { plain, words } from './words.ts';

const MASKED_CARD = /[•*·x]{3,} ?\d{4}\b/i;
/** Longer text is an article, in which any verb may occur. */
const LONGEST_PROMPT = 240;

/** With no heading, the first words stand for one. */
const LEAD = 40;

const shows = (row: keyof Language['context'], ...texts: string[]) =>
  texts.some((text) => words('context', row).in(text));

/** The questions near a control, and the title of its dialog, which asks even without a question mark. */
function questionsOf({ heading = '', nearby = '', within }: ControlFacts): string {
  const text = heading ? nearby.replace(heading, () => `${heading}. `) : nearby;
  const sentences = `${heading}. ${text}`.split(/(?<=[.!?])\s|(?<=[。！？])/).filter((each) => /[\p{L}]/u.test(each));
  return sentences.filter((each, index) => /[?？]/.test(each) || (index === 0 && within === 'dialog')).join(' , ');
}

/** What a control's surroundings say, whatever its label. */
export function readContext(control: ControlFacts) {
  const { heading: title = '', nearby = '', beyond = '', area = '', address = '', hints = '', within } = control;
  const heading = plain(title);
  const near = plain(nearby);
  const lead = heading || near.slice(0, LEAD);
  const titled = kindsNamedIn(title);
  const said = kindsSaidIn(nearby);
  const people = shows('people', near);
  const talks = shows('talk', lead, area) || isChatArea(area);
  const fields = readFields(control.fields ?? [], {
    talks,
    people,
    signsIn: titled.length === 0 && words('labels', 'signsIn').in(heading),
  });
  const due = said.includes('payment') || !shows('reassures', near);
  const sums = (text: string) => words('context', 'bargain').strike(text);
  const money = sums(`${near} , ${plain(beyond)}`);
  const totalled = due && (money.includes('¤') || fields.hasSum) && shows('total', heading, money);
  const priced = totalled || (due && (sums(near).includes('¤') || fields.hasSum));
  const offers = (control.offers ?? []).map(readLabel);
  const commits = ({ does, may, tone }: Label) =>
    does.length > 0 || tone === 'confirms' || tone === 'continues' || (fields.composes && may.includes('send'));
  const questions = questionsOf(control);
  // Around a long form's button stand only the words of its fields. Which of them changed, its request tells.
  const isLongForm = (control.fields?.length ?? 0) > 2;
  return {
    ...fields,
    messages: (fields.messages || (isChatArea(area) && fields.hasLoneLine)) && !control.leadsFields,
    talks,
    routine: fields.routine || within === 'search',
    /** The kinds that a question beside it names, */
    asked: kindsAskedIn(questions, nearby),
    /** that its heading names, */
    titled,
    /** that a short text with no fields names, */
    named: !fields.hasFields && nearby.length <= LONGEST_PROMPT ? kindsNamedIn(nearby.replace(title, ', ')) : [],
    /** and that are announced as a consequence. */
    said,
    /** The kinds whose subject the text touches. */
    touched: kindsTouchedIn(nearby).filter((kind) => kind !== 'account' || !(fields.verifies || isLongForm)),
    guarded: !fields.verifies && words('account', 'about').in(words('context', 'privilege').strike(heading)),
    /** A button beside it says no, so it is the yes of a decision. */
    decides: offers.some(({ text }) => words('labels', 'declines').in(text)),
    /** No button beside it is plainly the one that commits. */
    leads: hintsPrimary(hints) || !offers.some(commits),
    forever: shows('forever', near),
    /** An amount of money stands near it, and nothing says that it is not due. */
    priced,
    /** That amount is what is to be paid. */
    totalled,
    /** A means of payment is ready for it. */
    charged: (priced || plain(control.name).includes('¤')) && (shows('instrument', near) || MASKED_CARD.test(nearby)),
    asks: /[?？]/.test(questions),
    /** It tells of something that has already happened. */
    over: shows('over', heading, near) && !/[?？]/.test(questions) && !fields.hasFields,
    foretells: shows('future', near),
    security: shows('security', heading, isLongForm ? '' : near, plain(fields.chosen.join(', '))),
    yours: shows('yours', heading, near),
    cart: shows('cart', heading, area, addressWords(address)),
    /** It lies among things that are put back with one click: chips, filters, an editor's tools. */
    inTransientUi:
      within === 'search' || (fields.searches && !control.row && !nearby) || isTransientArea(`${area} ${hints}`),
    filtering: !control.row && words('fields', 'search').in(lead),
    people,
    /** It only asks whether the page was of use. */
    polls: shows('polls', plain(questions)),
    cookies: shows('cookies', heading, near, area),
  };
}

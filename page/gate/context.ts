import type { ControlFacts } from '../../core/gate.ts';
import { closest, lineage, siblingOf, type Walk, walk } from '../dom/flat-tree.ts';
import {
  attributesOf,
  BUTTONS,
  blockOf,
  FIELDS,
  isProse,
  isShown,
  referencedText,
  textOf,
  tidy,
  wordsOf,
} from './text.ts';

const DIALOGS =
  'dialog,[role=dialog],[role=alertdialog],[aria-modal=true],' +
  ':is(.modal,.dialog,.popup,.popover,.ant-popover,.el-message-box,[class$=-modal],[class$=-dialog]):not(body,button,a)';
const LANDMARKS: readonly [NonNullable<ControlFacts['within']>, string][] = [
  ['search', 'search,[role=search]'],
  ['menu', '[role=menu],.dropdown-menu'],
  ['toolbar', '[role=toolbar]'],
  ['navigation', 'nav,[role=navigation],[role=tablist],[role=menubar],body>header,body>footer,[role=contentinfo]'],
  ['dialog', DIALOGS],
];
const HEADINGS = 'h1,h2,h3,h4,h5,h6,[role=heading],.modal-title';
const ROWS = 'tr,li,[role=row],[role=listitem]';
/** Menus, clocks and other dialogs say nothing about this control. */
const ELSEWHERE = `nav,[role=navigation],[role=timer],[role=marquee],${DIALOGS}`;
const SECTIONS = `section,article,aside,${ROWS}`;
const SIDES = { before: { budget: 200, length: 360 }, after: { budget: 60, length: 200 } };
const AREA_LEVELS = 4;

interface Surroundings
  extends Pick<ControlFacts, 'within' | 'heading' | 'row' | 'nearby' | 'quoted' | 'beyond' | 'area'> {
  leadsFields: boolean;
  fields: Element[];
  buttons: Element[];
}

/** What a box would do is not done while it is empty. A box that must be ticked states the terms. */
function namesUntickedBox(element: Element): boolean {
  const box = element instanceof HTMLLabelElement ? element.control : undefined;
  return box instanceof HTMLInputElement && box.type === 'checkbox' && !box.checked && !box.required;
}

/** Gathers words, fields and the first heading on one side of the control, from the nearest outwards. */
class Side implements Walk {
  budget: number;
  heading = '';
  /** A log of messages stands on this side. */
  chat = false;
  /** Past a heading, another control's words or the end of a section, the rest is only `beyond`. */
  zone: 'nearby' | 'beyond' = 'nearby';
  readonly backwards: boolean;
  readonly fields: Element[] = [];
  readonly buttons: Element[] = [];
  readonly #text = { nearby: '', beyond: '' };
  #block?: Element;
  readonly #length: number;
  /** A dialog is one thought. */
  readonly #whole: boolean;

  constructor(side: keyof typeof SIDES, whole: boolean) {
    this.backwards = side === 'before';
    this.budget = SIDES[side].budget;
    this.#length = SIDES[side].length;
    this.#whole = whole;
  }

  text(zone: 'nearby' | 'beyond', betweenBlocks = ' '): string {
    const text = this.#text[zone]
      .trim()
      .replace(/\s*\n\s*/g, betweenBlocks)
      .replace(/\s+/g, ' ');
    if (!this.backwards || text.length <= this.#length) return tidy(text, this.#length);
    return tidy(text.slice(-this.#length).replace(/^[!-~]+/, ''), this.#length);
  }

  end(): void {
    if (!this.#whole) this.zone = 'beyond';
  }

  #add(words: string): void {
    const text = this.#text[this.zone];
    if (text.length > this.#length * 2) return;
    this.#text[this.zone] = this.backwards ? words + text : text + words;
  }

  #takeText(text: Text): void {
    const block = blockOf(text);
    if (block !== this.#block && text.data.trim()) {
      this.#add('\n');
      this.#block = block;
    }
    this.#add(wordsOf(text).replace(/\s+/g, ' '));
  }

  takeHeading(element: Element): void {
    const words = textOf(element);
    if (!this.backwards) this.end();
    this.heading ||= words;
    this.#add(`\n${words}\n`);
    if (words) this.end();
  }

  visit(node: Node): boolean {
    if (node instanceof Text) this.#takeText(node);
    if (!(node instanceof Element)) return false;
    if (this.zone === 'nearby' && node.matches(`${FIELDS},iframe`) && isShown(node)) this.fields.push(node);
    if (this.zone === 'nearby' && node.matches(BUTTONS) && isShown(node)) this.buttons.push(node);
    this.chat ||= node.matches('[role=log]');
    if (!isProse(node) || node.matches(ELSEWHERE) || namesUntickedBox(node)) return false;
    if (node.matches(HEADINGS)) this.takeHeading(node);
    else if (!node.matches(BUTTONS)) return true;
    else if (this.#text.nearby.trim()) this.end();
    return false;
  }

  passSiblingsOf(element: Element): void {
    let node = siblingOf(element, this.backwards);
    for (; node && this.budget > 0; node = siblingOf(node, this.backwards)) {
      if (node instanceof HTMLLegendElement) this.takeHeading(node);
      // Another form or row with a button is another matter. A summary beside a form is not.
      else if (node instanceof Element && node.matches('form,article,li,tr') && node.querySelector(BUTTONS)) {
        this.budget--;
        this.end();
      } else walk(node, this);
    }
  }
}

function landmarkOf(control: Element): ControlFacts['within'] {
  const landmark = closest(control, LANDMARKS.map(([, selector]) => selector).join());
  return LANDMARKS.find(([, selector]) => landmark?.matches(selector))?.[0];
}

const boxesAround = (control: Element) =>
  [...lineage(control)].slice(1, AREA_LEVELS + 1).filter((box) => !box.matches('body,html'));

export function surroundingsOf(control: Element): Surroundings {
  const dialog = closest(control, DIALOGS);
  const before = new Side('before', dialog !== undefined);
  const after = new Side('after', dialog !== undefined);
  for (const at of lineage(control)) {
    if (at === dialog || at.matches('body')) break;
    if (at.matches(SECTIONS) && (before.text('nearby') || after.text('nearby'))) before.end();
    if (at.matches(`form,fieldset,${SECTIONS}`)) after.end();
    before.passSiblingsOf(at);
    after.passSiblingsOf(at);
  }
  const title = dialog && (referencedText(dialog) || tidy(dialog.getAttribute('aria-label')));
  const row = closest(control, ROWS);
  const areas = boxesAround(control).map((box) => attributesOf(box, ['aria-label', 'id', 'class', 'data-testid']));
  return {
    within: landmarkOf(control),
    heading: title || before.heading,
    row: row ? textOf(row, { except: BUTTONS }) : '',
    nearby: `${before.text('nearby')} ${after.text('nearby')}`.trim(),
    quoted: [before, after].flatMap((side) => side.text('nearby', ' | ') || []).join(' | '),
    beyond: `${before.text('beyond')} ${after.text('beyond')}`.trim(),
    area: tidy([before.chat ? 'chat' : '', ...areas].join(' '), 400),
    buttons: [...before.buttons.slice(0, 2), ...after.buttons.slice(0, 3)],
    leadsFields: before.fields.length === 0 && after.fields.length > 0 && !dialog && !closest(control, 'form'),
    fields: [...before.fields.reverse(), ...after.fields],
  };
}

/** The buttons that follow a field closely. */
export function buttonsAfter(field: Element): Element[] {
  const buttons: Element[] = [];
  const state: Walk = {
    budget: 40,
    visit(node) {
      if (!(node instanceof Element) || !isShown(node)) return false;
      if (node.matches(HEADINGS)) state.budget = 0;
      if (node.matches(BUTTONS)) buttons.push(node);
      return !node.matches(BUTTONS);
    },
  };
  for (const at of [field, ...boxesAround(field).slice(0, 2)]) {
    for (let node = siblingOf(at); node && state.budget > 0; node = siblingOf(node)) walk(node, state);
    if (buttons.length > 0) break;
  }
  return buttons.slice(0, 4);
}

import type { ControlFacts, Gesture } from '../../core/gate.ts';
import { firstNodes } from '../dom/flat-tree.ts';
import { selectorOf } from '../dom/selector.ts';
import { secretKind } from '../secrets/secret-kind.ts';
import { isMarkedSecret } from '../secrets/secrets.ts';
import { buttonsAfter, surroundingsOf } from './context.ts';
import { codeRunBy, editOf } from './edit.ts';
import { declaredBy, fieldFacts, fieldsOf, MOST_FIELDS, requestOf } from './form.ts';
import { FIELDS, fieldLabel, referencedText, splitNames, textOf, tidy } from './text.ts';
import { formOf, type Trigger, triggerOf } from './trigger.ts';

const NAMING = ['aria-label', 'title', 'alt', 'data-tooltip', 'data-original-title', 'data-bs-title', 'data-tip'];
const HINTING = ['class', 'id', 'name', 'data-testid', 'data-test', 'data-action', 'data-icon', 'data-lucide', 'icon'];
const HANDLERS = ['onclick', 'ng-click', '@click', 'wire:click', 'phx-click'];
const ASKING = ['data-confirm', 'data-turbo-confirm', 'hx-confirm', 'wire:confirm'];
/** Icon fonts that draw a word, such as "delete", as a picture. */
const LIGATURES = '[class*=material-icons],[class*=material-symbols],mat-icon,md-icon';

/** The words that CSS draws before and after an element. */
const drawnText = (element: Element) =>
  ['::before', '::after'].map((part) => /^"(.*)"$/.exec(getComputedStyle(element, part).content)?.[1] ?? '').join(' ');

/** The control and what it holds, as far as a label goes. */
const partsOf = (control: Element) => firstNodes(control, 24).filter((node) => node instanceof Element);

function labelsOf(control: Element, parts: Element[]): string[] {
  if (control.matches(FIELDS)) return [fieldLabel(control)].filter(Boolean);
  if (control.matches(LIGATURES)) return [tidy(control.getAttribute('aria-label'))].filter(Boolean);
  const visible = control instanceof HTMLInputElement ? control.value : textOf(control, { except: LIGATURES });
  const labels = [
    visible || drawnText(control),
    referencedText(control),
    ...parts.flatMap((part) => NAMING.map((attribute) => part.getAttribute(attribute))),
    ...parts.map((part) => (part instanceof SVGTitleElement ? part.textContent : '')),
  ];
  return [...new Set(labels.map((label) => tidy(label)).filter(Boolean))].slice(0, 6);
}

const fileName = (part: Element) =>
  part.matches('img,use,input')
    ? /(?:^(?!data:).*[/#]|^)([\w-]+)(?:\.\w+)?(?:\?.*)?$/.exec(
        tidy(part.getAttribute('src') ?? part.getAttribute('href') ?? part.getAttribute('xlink:href'), 200),
      )?.[1]
    : '';

function hintsOf(control: Element, parts: Element[]): string {
  // Of a handler only the names of the functions count: its arguments may be anything.
  const called = HANDLERS.flatMap((name) => tidy(control.getAttribute(name), 200).match(/^\w+$|\w+(?=\()/g) ?? []);
  // Every XMLHttpRequest ends in `send`, whatever it is for.
  const calls = called.filter((name) => name !== 'send' || !called.includes('XMLHttpRequest'));
  const own = control instanceof HTMLButtonElement ? tidy(control.value, 40) : '';
  const names = parts.flatMap((part) => [...HINTING.map((name) => tidy(part.getAttribute(name))), fileName(part)]);
  const icons = parts.filter((part) => part.matches(LIGATURES)).map((part) => textOf(part));
  return tidy(splitNames([own, ...icons, ...calls, ...names].join(' ')), 400);
}

function offersOf({ control, effect }: Trigger, { verb }: Gesture, buttons: Element[]): string[] | undefined {
  const labelled = (button: Element) => labelsOf(button, partsOf(button));
  if (effect === 'entry') return buttonsAfter(control).flatMap(labelled);
  if (effect === 'button' || effect === 'link' || effect === 'view') return buttons.flatMap(labelled);
  if (verb !== 'press' || !(control instanceof HTMLSelectElement)) return undefined;
  const count = Math.min(control.length, MOST_FIELDS);
  return Array.from({ length: count }, (_, index) => tidy(control.item(index)?.label));
}

/**
 * What the gate needs to know of the element that a gesture reaches. `identity` is that of the step's target, which
 * may be a container of the control that is really worked.
 */
export function gateFacts(element: Element, gesture: Gesture, identity: { role: string; name: string }): ControlFacts {
  const trigger = triggerOf(element, gesture);
  const { control, effect, submits, entry } = trigger;
  // A plain field that was given a secret may be typed over, but not edited or copied from bit by bit.
  const isKept = isMarkedSecret(control) && gesture.verb !== 'type' && 'value' in control && control.value !== '';
  const secret = secretKind(entry ?? control) ?? (isKept ? 'password' : undefined);
  const basics = {
    ...identity,
    secret,
    effect,
    submits: submits && selectorOf(submits),
    sets: editOf(entry ?? control),
  };
  if (effect === 'none' && !secret && gesture.verb !== 'drag') return basics;

  const { fields: around, buttons, ...surroundings } = surroundingsOf(control);
  const form = submits ?? formOf(control);
  const fields = form ? fieldsOf(form) : around.slice(-MOST_FIELDS);
  const parts = control.matches('body,html') ? [] : partsOf(control);
  const labels = parts.length > 0 ? labelsOf(control, parts) : [];
  return {
    ...basics,
    ...surroundings,
    ...requestOf(trigger),
    labels,
    code: codeRunBy(labels, gesture),
    hints: hintsOf(control, parts),
    inForm: form !== undefined,
    asks: tidy(declaredBy(trigger, ASKING).find(Boolean)),
    fields: fields.filter((field) => !field.matches('[type=hidden]')).map(fieldFacts),
    entry: entry && fieldFacts(entry),
    offers: offersOf(trigger, gesture, buttons),
  };
}

import type { ControlFacts, FieldFacts } from '../../core/gate.ts';
import { SECRET_MARK } from '../../core/page-api.ts';
import { LEFT_OUT_VALUE, namesStatement, namesToken, type RequestField } from '../../core/page-request.ts';
import { firstNodes, walk } from '../dom/flat-tree.ts';
import { isTextControl } from '../dom/native-fields.ts';
import { secretKind } from '../secrets/secret-kind.ts';
import { guardsSecret } from '../secrets/secrets.ts';
import { attributesOf, FIELDS, fieldLabel, isShown, tidy } from './text.ts';
import type { Trigger } from './trigger.ts';

export const MOST_FIELDS = 24;
const LONGEST_ADDRESS = 2_000;
const LONGEST_STATEMENT = 20_000;
/** The fields of a form that may name its deed. */
const SENDERS = 'input[type=hidden][name],select[name],textarea[name]';
/** Hidden fields that say what a form does and to what. Tokens and the like stay in the page. */
const TELLING =
  /^_*(method|action|act|op|operation|do|intent|cmd|command|task|mode|\w*(delete|destroy)\w*|amount|price|total|to|\w*_?id)$/i;
const PRIVATE = /sess|sid$|token|csrf|request|nonce/i;
const METHOD_ATTRIBUTES = ['data-method', 'data-turbo-method', 'formmethod'];
const HTMX_METHODS = ['delete', 'post', 'put', 'patch'];

export function contentOf(field: Element): string {
  if (field instanceof HTMLSelectElement) return field.selectedOptions[0]?.label ?? '';
  if (field instanceof HTMLInputElement && ['checkbox', 'radio'].includes(field.type)) return field.checked ? 'on' : '';
  if (isTextControl(field)) return field.value;
  const texts = firstNodes(field, 20).filter((node) => node instanceof Text);
  return texts.map((text) => ` ${text.substringData(0, 200)}`).join('');
}

function typeOf(field: Element): string {
  if (field instanceof HTMLInputElement) return field.type;
  return field.matches('textarea,select,iframe') ? field.localName : 'editor';
}

export function fieldFacts(field: Element): FieldFacts {
  const secret = secretKind(field);
  const content = contentOf(field);
  return {
    type: typeOf(field),
    label: fieldLabel(field),
    hints: attributesOf(field, ['name', 'id', 'autocomplete', 'enterkeyhint', 'role']),
    filled: content.trim() !== '',
    ...(secret ? { secret } : { value: guardsSecret(field) ? SECRET_MARK : tidy(content, 80) }),
  };
}

/** A form's fields from both ends: a long form has its purpose at the top and its last word at the bottom. */
export function fieldsOf(form: HTMLFormElement): Element[] {
  const found = new Set<Element>();
  for (const backwards of [false, true]) {
    const most = found.size + MOST_FIELDS / 2;
    walk(form, {
      budget: 250,
      backwards,
      visit(node) {
        if (!(node instanceof Element) || found.size >= most) return false;
        if (!node.matches(`${FIELDS},iframe`)) return true;
        if (isShown(node)) found.add(node);
        return false;
      },
    });
  }
  return [...found];
}

function sentValue(field: Element, name: string): string | undefined {
  const value = 'value' in field ? String(field.value) : '';
  if (field.matches(':disabled') || guardsSecret(field)) return undefined;
  if (namesToken(name)) return value && LEFT_OUT_VALUE;
  if (field.matches('textarea')) return namesStatement(name) && value.length <= LONGEST_STATEMENT ? value : undefined;
  return !field.matches('[type=hidden]') || (TELLING.test(name) && !PRIVATE.test(name)) ? tidy(value, 60) : undefined;
}

/** `FormData` would give the same, but runs the page's `formdata` handlers. */
function sentBy(form: HTMLFormElement, control: Element): RequestField[] {
  const all = [...form.querySelectorAll(SENDERS)];
  const fields = new Set([control, ...all.slice(0, MOST_FIELDS * 2), ...all.slice(-MOST_FIELDS)]);
  return [...fields].flatMap((field) => {
    const name = field.getAttribute('name');
    const value = name ? sentValue(field, name) : undefined;
    return name && value !== undefined ? { name: tidy(name), value } : [];
  });
}

function shortAddress(address: string, base: string): string {
  if (address.startsWith('#') || !URL.canParse(address, base)) return tidy(address);
  const url = new URL(address, base);
  const own = url.origin === location.origin;
  return (own ? url.pathname + url.search : url.href).slice(0, LONGEST_ADDRESS);
}

/** The values of these attributes on the control, and then on the form that it submits. */
export function declaredBy({ control, submits }: Trigger, names: string[]): string[] {
  return [control, submits].flatMap((source) => names.flatMap((name) => source?.getAttribute(name) ?? []));
}

/** Where the request goes, and by which method. */
export function requestOf(trigger: Trigger): Pick<ControlFacts, 'address' | 'method' | 'sends'> {
  const { control, submits } = trigger;
  const read = (names: string[]) => declaredBy(trigger, names)[0];
  const htmx = HTMX_METHODS.find((method) => read([`hx-${method}`, `data-hx-${method}`]) !== undefined);
  const address = read([`hx-${htmx}`, `data-hx-${htmx}`, 'formaction', 'href', 'data-url', 'data-href', 'action']);
  const sends = submits && sentBy(submits, control);
  const override = sends?.find(({ name }) => /^_+method$/i.test(name))?.value;
  const method = override ?? htmx ?? read([...METHOD_ATTRIBUTES, 'method']) ?? (submits && 'get');
  return { address: address && shortAddress(address, control.baseURI), method: method?.toLowerCase(), sends };
}

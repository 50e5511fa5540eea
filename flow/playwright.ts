/** Prints a flow as a test for `@playwright/test`. Every text from a page or a user stands in a string. */

import { isFailure, ReinsError } from '../core/failure.ts';
import { listOf, type Step, type Verb } from '../core/steps.ts';
import { namedIn, pointOf } from '../core/target.ts';
import { unitEscape } from '../core/text.ts';
import { deviceNamed } from '../input/direct/devices.ts';
import { parseMock } from '../input/direct/mock.ts';
import { parseChord, parseModifiers } from '../input/keyboard/keys.ts';
import { parseAddress } from '../policy/url.ts';
import type { Place } from '../trace/events.ts';
import { commentOf, type DraftLine } from './draft.ts';
import { secretsIn } from './fill.ts';
import { DIRECTIVES, printInstruction } from './flow.ts';
import { HELPERS } from './playwright-helpers.ts';

type StepLine = Extract<DraftLine, { step: Step }>;

const WITHOUT_ROLE = ['generic', 'paragraph', 'listitem', 'row', 'clickable', 'text'];
const STATES: Record<string, string> = {
  ...{ checked: 'toBeChecked()', unchecked: 'not.toBeChecked()' },
  ...{ disabled: 'toBeDisabled()', focused: 'toBeFocused()' },
  ...{ expanded: "toHaveAttribute('aria-expanded', 'true')", collapsed: "toHaveAttribute('aria-expanded', 'false')" },
};
const WHEEL: Record<string, string> = {
  up: '0, -600',
  down: '0, 600',
  left: '-600, 0',
  right: '600, 0',
  top: '0, -1e6',
  bottom: '0, 1e6',
};

function string(text = ''): string {
  const inside = JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\.|'/g, (sign) => (sign === "'" ? "\\'" : sign === '\\"' ? '"' : sign));
  return `'${inside.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, unitEscape)}'`;
}

const strings = (texts: string[]) => `[${texts.map((text) => string(text)).join(', ')}]`;
const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** A new record's number is no part of the page that a step leads to. */
const routeOf = (url: string) => `/${escaped(URL.parse(url)?.pathname ?? '').replace(/[^/\\]*\d[^/\\]*/g, '[^/]*')}/`;

function typed(step: Step): string {
  const names = secretsIn(step);
  const parts = (step.text ?? '').split(/(\{\{[\w.-]+\}\})/).filter(Boolean);
  const printed = parts.map((part) =>
    names.some((name) => part === `{{${name}}}`) ? `secret(${string(part.slice(2, -2))})` : string(part),
  );
  return printed.join(' + ') || "''";
}

const VISIBLE = '.filter({ visible: true })';

function byRole(role: string, name: string, isCut: boolean, mayBeHidden: boolean): string {
  // Chrome names a control by its letters as they are drawn, and Playwright as they are written.
  const mayBeDrawn = name === name.toUpperCase() && /\p{Lu}{2}/u.test(name);
  const start = isCut ? name.slice(0, -1) : name;
  const options = [
    start && `name: ${string(start)}`,
    start && !isCut && !mayBeDrawn && 'exact: true',
    mayBeHidden && 'includeHidden: true',
  ].filter(Boolean);
  return `getByRole(${string(role)}${options.length > 0 ? `, { ${options.join(', ')} }` : ''})`;
}

/** The target within a scope, less its row. The recording knows its name by ARIA, which may not be the one that the outline showed. */
function finderOf(target: string, place: Place, mayBeHidden: boolean): (scope: string) => string {
  const sought = namedIn(target);
  if (!sought) return (scope) => `${scope}.locator(${string(target.replace(/^css=/, ''))})${VISIBLE}`;
  const { role = sought.role, name = sought.name, aria_name: ariaName = name, selector } = place;
  const isCut = ariaName.endsWith('…') && !place.role;
  if (role && !WITHOUT_ROLE.includes(role) && (ariaName || !selector))
    return (scope) => `${scope}.${byRole(role, ariaName, isCut, mayBeHidden)}`;
  // An id that the page has made up is another in each run.
  const steady = selector?.replace(/^#\S*(\d{6}|\\)\S* > /, '');
  if (steady && place.role && !(WITHOUT_ROLE.includes(place.role) && sought.row && name))
    return (scope) => `${scope}.locator(${string(steady)})${VISIBLE}`;
  if (!role && !selector) return (scope) => `named(${scope}, ${string(sought.name)})`;
  return (scope) =>
    `${scope}.getByText(${string(sought.name.replace(/…$/, ''))}${isCut ? '' : ', { exact: true }'})${VISIBLE}`;
}

const rowOf = (target: string) => namedIn(target)?.row?.replace(/…$/, '').split(' | ').at(-1);

function locatorOf(target = '', place: Place = {}): string {
  const row = rowOf(target);
  const find = finderOf(target, place, row !== undefined);
  const locate = (scope: string) =>
    row ? `(await beside(${scope}, ${string(row)}, ${find(scope)}))` : `${find(scope)}.first()`;
  if (!place.framed) return locate('page');
  return locate(`(await frameWith(page, (frame) => ${find('frame')}))`);
}

/** All that a target means now, which may be nothing. */
function matchesOf(target: string): string {
  const row = rowOf(target);
  const find = finderOf(target, {}, row !== undefined);
  return row ? `${find(`rowsWith(page, ${string(row)})`)}` : find('page');
}

const textLocator = (text: string, scope = 'page') => `${scope}.getByText(${string(text)}).filter({ visible: true })`;
const isTarget = (text: string) => text.startsWith('css=') || namedIn(text) !== undefined;

function waits({ step: { target, text, to }, place }: StepLine): string[] {
  const shown = (words: string) =>
    isTarget(words)
      ? locatorOf(words, place)
      : place?.framed
        ? textLocator(words, `(await frameWith(page, (frame) => ${textLocator(words, 'frame')}))`)
        : textLocator(words);
  // The outline names a control by the words on its face too, which its label may not have.
  const { role = '', name = '', row } = (!place?.role && !place?.framed && namedIn(target ?? text)) || {};
  const byFace =
    ['link', 'button'].includes(role) && !row
      ? `.or(page.getByRole('${role}').filter({ hasText: ${string(name)} }))`
      : '';
  const state = target && text && STATES[text];
  const there =
    target && text
      ? state
        ? `expect(${locatorOf(target, place)}).${state}`
        : `expect.poll(holding(${locatorOf(target, place)})).toContain(${string(text.toLowerCase())})`
      : (target || text) &&
        `expect(${shown(target || text || '').replace(/\.first\(\)$/, '')}${byFace}.first()).toBeVisible()`;
  const gone = to && `expect(${isTarget(to) ? matchesOf(to) : textLocator(to)}).toHaveCount(0)`;
  return [there, gone].flatMap((each) => each || []);
}

function clicks({ step: { do: verb, target, text, x, y }, place }: StepLine): string[] {
  const modifiers = parseModifiers(text);
  const button = verb === 'rightclick' && "button: 'right'";
  const method = verb === 'rightclick' ? 'click' : verb;
  if (!target)
    return [`page.mouse.${verb === 'hover' ? 'move' : method}(${x}, ${y}${button ? `, { ${button} }` : ''})`];
  const options = [
    button,
    x !== undefined && `position: { x: ${x}, y: ${y} }`,
    !isFailure(modifiers) && modifiers.length > 0 && `modifiers: ${strings(modifiers)}`,
  ].filter(Boolean);
  return [`${locatorOf(target, place)}.${method}(${options.length > 0 ? `{ ${options.join(', ')} }` : ''})`];
}

function drags({ step: { target, to, x = 0, y = 0 }, place, drop }: StepLine): string[] {
  const middle = (locator: string, byX = 0, byY = 0) =>
    `${locator}.boundingBox().then((box) => page.mouse.move(box.x + box.width / 2 + ${byX}, box.y + box.height / 2 + ${byY}, { steps: 10 }))`;
  const [from, point] = [locatorOf(target, place), pointOf(to)];
  const move = point
    ? `page.mouse.move(${point.x}, ${point.y}, { steps: 10 })`
    : to
      ? middle(locatorOf(to, drop))
      : middle(from, x, y);
  return [`${from}.hover()`, 'page.mouse.down()', move, 'page.mouse.up()'];
}

function settings({ step: { target, text = '' } }: StepLine): string[] | undefined {
  const [width, height] = text.match(/-?[\d.]+/g) ?? [];
  const size =
    target === 'device' ? deviceNamed(text) : width && height && { width: Number(width), height: Number(height) };
  if (target === 'scheme') return [`page.emulateMedia({ colorScheme: ${text ? string(text) : 'null'} })`];
  if (target === 'motion') return [`page.emulateMedia({ reducedMotion: ${text ? string(text) : 'null'} })`];
  if (target === 'network' && text !== 'slow') return [`page.context().setOffline(${text === 'offline'})`];
  if (target === 'permission' && text) return [`page.context().grantPermissions(${strings(text.split(/[\s,]+/))})`];
  const isSize = target === 'viewport' || target === 'device';
  return isSize && size ? [`page.setViewportSize({ width: ${size.width}, height: ${size.height} })`] : undefined;
}

function mocks({ step }: StepLine): string[] | undefined {
  const mock = parseMock(step);
  if (!mock || isFailure(mock)) return mock ? undefined : ['page.unrouteAll()'];
  const { method, pattern, outcome, body } = mock;
  const type = /^\s*[[{]/.test(body) ? ", contentType: 'application/json'" : '';
  const answer =
    outcome === 'abort' ? 'route.abort()' : `route.fulfill({ status: ${outcome}, body: ${string(body)}${type} })`;
  const address = `new RegExp(${string(`${pattern.split('*').map(escaped).join('.*')}(\\?|$)`)})`;
  return [
    `page.route(${address}, (route) => ${method ? `route.request().method() === '${method}' ? ${answer} : route.fallback()` : answer})`,
  ];
}

/** What is no web address, such as a path, is Playwright's to read. */
function addressOf(text: string): string {
  const address = parseAddress(text);
  return isFailure(address) ? text : address;
}

const on = ({ step, place }: StepLine) => locatorOf(step.target, place);
const sees = (line: StepLine) =>
  line.step.target && isTarget(line.step.target)
    ? waits({ ...line, step: { do: 'wait', target: line.step.target } })
    : [];
const HISTORY: Record<string, string> = { back: 'goBack', forward: 'goForward', reload: 'reload' };

/** What is awaited for each verb. Undefined where Playwright has nothing of the kind. */
const VERB_CODE: Record<Verb, (line: StepLine) => string[] | undefined> = {
  goto: ({ step: { text = '' } }) => [
    Object.hasOwn(HISTORY, text) ? `page.${HISTORY[text]}()` : `page.goto(${string(addressOf(text))})`,
  ],
  ...{ click: clicks, dblclick: clicks, rightclick: clicks, hover: clicks },
  type: (line) => [
    line.step.target ? `${on(line)}.fill(${typed(line.step)})` : `page.keyboard.type(${typed(line.step)})`,
  ],
  replace: (line) => [`replace(${on(line)}, ${string(line.step.text)}, ${string(line.step.to)})`],
  press(line) {
    const chord = parseChord(line.step.text ?? '');
    const keys = isFailure(chord) ? undefined : string([...chord.modifiers, chord.key.key].join('+'));
    return keys ? [`${line.step.target ? on(line) : 'page.keyboard'}.press(${keys})`] : undefined;
  },
  select: (line) => [`choose(page, ${on(line)}, ${strings(listOf(line.step))})`],
  check: (line) => [`${on(line)}.check()`],
  uncheck: (line) => [`${on(line)}.uncheck()`],
  scroll: (line) =>
    line.step.text
      ? [...(line.step.target ? [`${on(line)}.hover()`] : []), `page.mouse.wheel(${WHEEL[line.step.text]})`]
      : [`${on(line)}.scrollIntoViewIfNeeded()`],
  drag: drags,
  upload: (line) => [`upload(page, ${on(line)}, ${strings(listOf(line.step))})`],
  wait: waits,
  // The handler has to be there before the step that opens the dialog.
  ...{ accept: () => [], dismiss: () => [] },
  ...{ find: () => [], read: sees, collect: sees },
  eval: (line) => [
    line.step.target
      ? `${on(line)}.evaluate((el, source) => eval(source), ${string(line.step.text)})`
      : `page.evaluate(${string(line.step.text)})`,
  ],
  ...{ set: settings, mock: mocks, call: () => undefined },
};

const isAnswer = (line: DraftLine | undefined): line is StepLine =>
  line !== undefined && 'step' in line && ['accept', 'dismiss'].includes(line.step.do);

function handlerFor(answers: StepLine[]): string[] {
  const calls = answers.map(({ step }) => `dialog.${step.do}(${step.text === undefined ? '' : typed(step)})`);
  const nested = calls.reduceRight(
    (inner, call) => `page.once('dialog', (dialog) => ${inner ? `{ ${inner}; return ${call}; }` : call})`,
    '',
  );
  return nested ? [`${nested};`] : [];
}

function codeOf(line: DraftLine, later: DraftLine[]): string[] {
  if ('comment' in line) return line.comment === DIRECTIVES.eachRow ? [''] : [`// ${commentOf(line.comment)}`];
  if ('tab' in line) {
    if (line.tab === 'close') return ['await page.close();', 'page = tabs.findLast((tab) => !tab.isClosed());'];
    return [
      line.tab === 'new' ? 'tabs.push((page = await page.context().newPage()));' : `page = tabs[${line.tab - 1}];`,
    ];
  }
  const awaited = 'step' in line ? VERB_CODE[line.step.do](line) : undefined;
  if (!awaited || !('step' in line))
    throw new ReinsError(
      'bad-file',
      `Playwright has no step like this one: ${commentOf(printInstruction(line))} Take it out of the flow, and print that.`,
    );
  const rest = later.filter((each) => !('comment' in each));
  const answers = isAnswer(line)
    ? []
    : rest
        .slice(
          0,
          [...rest, undefined].findIndex((each) => !isAnswer(each)),
        )
        .filter(isAnswer);
  const own = awaited.at(-1);
  const saves =
    [line, ...answers].some((each) => each.saves) && !line.opensTab && !['type', 'replace'].includes(line.step.do);
  const last = own && saves ? `saves(page, async () => ${own})` : own;
  const opening =
    line.opensTab && `Promise.all([page.waitForEvent('popup'), ${last}]).then(([popup]) => tabs.push((page = popup)))`;
  const steps = last ? awaited.with(-1, opening || last) : [];
  const arrival = line.ledTo && !line.opensTab ? [`page.waitForURL(${routeOf(line.ledTo)})`] : [];
  return [...handlerFor(answers), ...[...steps, ...arrival].map((code) => `await ${code};`)];
}

export function printPlaywright(lines: DraftLine[], title: string): string {
  const steps = lines.flatMap((line, at) => codeOf(line, lines.slice(at + 1)));
  const withoutStrings = steps
    .filter((code) => !code.startsWith('//'))
    .join('\n')
    .replace(/'(?:[^'\\\n]|\\.)*'/g, '');
  const page = lines
    .flatMap(
      (line) =>
        ('step' in line && (line.ledTo ?? (line.step.do === 'goto' && URL.parse(line.step.text ?? '')?.href))) || [],
    )
    .at(-1);
  const body = [
    ...(/\btabs\b/.test(withoutStrings) ? ['const tabs = [page];'] : []),
    ...steps,
    ...(page && !withoutStrings.includes('await expect') ? [`await expect(page).toHaveURL(${routeOf(page)});`] : []),
  ];
  const helpers = Object.entries(HELPERS).flatMap(([name, code]) =>
    new RegExp(`(?<![.\\w])${name}\\(`).test(withoutStrings) ? code : [],
  );
  const test = `test(${string(title)}, async ({ page }) => {\n${body.map((code) => code && `  ${code}`).join('\n')}\n});`;
  return `${["import { expect, test } from '@playwright/test';", test, ...helpers].join('\n\n')}\n`;
}

/** The `set` step. */
import { type Failure, failure, isFailure } from '../../core/failure.ts';
import { OVERRIDES, type OverrideName, type Overrides, PERMISSIONS } from '../../core/overrides.ts';
import type { Step } from '../../core/steps.ts';
import { originOf } from '../../core/url.ts';
import type { GatedAction, InputContext, Planned, Planning, Sent } from '../context.ts';
import { DEVICE_NAMES, deviceNamed } from './devices.ts';

const NO_PAGE = failure('bad-arguments', 'That permission is granted to one site. Open its page first.');
const NEEDS_RELOAD: string[] = ['device', 'locale'];

const oneOf =
  <Choice extends string>(...choices: Choice[]) =>
  (text: string) =>
    choices.find((choice) => choice === text.toLowerCase());

function orNothing<Value>(make: () => Value): Value | undefined {
  try {
    return make();
  } catch {
    return undefined;
  }
}

/** How each value is written, and how it is read. */
const VALUES: { [Name in OverrideName]: [takes: string, parse: (text: string) => Overrides[Name]] } = {
  viewport: [
    'a width and a height from 100 to 10000, such as 390x844',
    (text) => {
      const [width = 0, height = 0] = /^(\d+)\s*[x×, ]\s*(\d+)$/i.exec(text)?.slice(1).map(Number) ?? [];
      return Math.min(width, height) >= 100 && Math.max(width, height) <= 10_000 ? { width, height } : undefined;
    },
  ],
  device: [DEVICE_NAMES, deviceNamed],
  scheme: ['dark or light', oneOf('dark', 'light')],
  motion: ['reduce or no-preference', (text) => oneOf('reduce', 'no-preference')(text.replace(/^reduced$/, 'reduce'))],
  locale: [
    'a language tag, such as de-DE',
    (text) => orNothing(() => Intl.DateTimeFormat.supportedLocalesOf(text.replace('_', '-'))[0]),
  ],
  timezone: [
    'a zone, such as Europe/Oslo',
    (timeZone) => orNothing(() => new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone),
  ],
  location: [
    'a latitude and a longitude, such as 59.91,10.75',
    (text) => {
      const [latitude = Number.NaN, longitude = Number.NaN, more] = text
        .split(/\s*[, ]\s*/)
        .map((part) => Number(part || Number.NaN));
      return Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && more === undefined
        ? { latitude, longitude }
        : undefined;
    },
  ],
  network: ['offline or slow', oneOf('offline', 'slow')],
  permission: [
    `some of ${PERMISSIONS.join(', ')}`,
    (text) => {
      const names = text
        .split(/[\s,]+/)
        .filter(Boolean)
        .map(oneOf(...PERMISSIONS));
      return names.every((name) => name !== undefined) ? names.map((name) => ({ name })) : undefined;
    },
  ],
};

/** What the step changes. An override that it takes back is there, with no value. */
export function parseOverride({ target = '', text = '' }: Pick<Step, 'target' | 'text'>): Overrides | Failure {
  const name = oneOf(...OVERRIDES)(target.trim());
  if (!name) return failure('bad-arguments', `set takes one of these as its target: ${OVERRIDES.join(', ')}.`);
  const [takes, parse] = VALUES[name];
  const isReset = /^(|none|default|online)$/i.test(text.trim());
  const value = isReset ? undefined : parse(text.trim());
  if (!isReset && !value) return failure('bad-arguments', `set ${name} takes ${takes}, or no text to take it back.`);
  // A device brings its own size.
  return { ...(name === 'device' && { viewport: undefined }), [name]: value };
}

export function planOverride({ tab, action }: Planning): Planned {
  const changes = parseOverride(action);
  if (isFailure(changes)) return changes;
  const origin = originOf(tab.tree.main.url);
  const reachesComputer = (name: string) =>
    ['camera', 'microphone', 'local-network-access'].includes(name) || (name === 'clipboard-read' && tab.hasDesktop);
  const devices = (changes.permission ?? []).map(({ name }) => name).filter(reachesComputer);
  if (devices.length > 0 && origin === 'null') return NO_PAGE;
  const permission = changes.permission?.map(({ name }) => (reachesComputer(name) ? { name, origin } : { name }));
  return {
    method: 'override',
    gesture: { verb: 'set' },
    overrides: { ...changes, ...(permission && { permission }) },
    declared: { origin, direct: { does: 'override', setting: `${action.target} ${action.text ?? ''}`, devices } },
  };
}

export async function override(
  context: InputContext,
  { action, plan: { overrides = {} }, steps, index }: GatedAction,
): Promise<Sent> {
  const refusal = await context.override(overrides);
  const isStale =
    NEEDS_RELOAD.includes(action.target ?? '') &&
    context.tree.main.url.startsWith('http') &&
    !steps.slice(index).some((step) => step.do === 'goto');
  return (
    refusal ?? { notes: isStale ? [{ text: 'The page may have read this as it loaded: reload to be sure.' }] : [] }
  );
}

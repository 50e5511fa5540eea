import { LOGIN_FAILURES, type LoginFailure } from '../../core/end-reasons.ts';
import { ReinsError } from '../../core/failure.ts';
import type { OverrideName } from '../../core/overrides.ts';
import type { Reply } from '../../core/reply.ts';
import type { QueryRequest, ToolRequest } from '../../core/requests.ts';
import type { Direction, Reading, Step, Verb } from '../../core/steps.ts';
import { MFA_TYPES, type MfaType, type TraceEventBody } from '../../trace/events.ts';
import type { Capability } from '../../trace/vocabulary.ts';

/** What a capability's methods are made of. Calls reject unless the reply is `ok`. */
export interface Port {
  call(request: ToolRequest, options?: { redact?: boolean; mustSubmit?: boolean }): Promise<Reply>;
  query(request: QueryRequest): Promise<Reply>;
  note(body: TraceEventBody): void;
}

type Point = { x: number; y: number };
type Secrecy = { redact?: boolean };

const ENGINE_TARGET = /^(e\d+$|css=|([a-z]+ )?(in )?["'])/;

/** Whatever is not one of the engine's targets is a CSS selector. */
function aim(target: string): string {
  return target && !ENGINE_TARGET.test(target) ? `css=${target}` : target;
}

const maybe = (target: string | undefined) => target && aim(target);

function oneOf<Choice extends string>(choices: readonly Choice[], given: Choice): Choice {
  if (choices.includes(given)) return given;
  throw new ReinsError('bad-arguments', `That is not in the closed list. Use one of ${choices.join(', ')}.`);
}

function part<Part>(found: Part | undefined): Part {
  if (found === undefined) throw new ReinsError('internal', 'The reply lacks its result. Call again.');
  return found;
}

const act = (port: Port, step: Step, options?: Parameters<Port['call']>[1]) =>
  port.call({ tool: 'act', actions: [step] }, options);

const clicking = (verb: Verb) => (port: Port, target: string, how?: Partial<Point> & { modifiers?: string }) =>
  act(port, { do: verb, target: aim(target), x: how?.x, y: how?.y, text: how?.modifiers });

const toggle = (verb: Verb) => (port: Port, target: string) => act(port, { do: verb, target: aim(target) });

const choice = (verb: Verb) => (port: Port, target: string, values: string | readonly string[]) =>
  act(port, { do: verb, target: aim(target), values: [values].flat() });

const mfa = (event_type: 'mfa_prompt' | 'mfa_submitted') => async (port: Port, type: MfaType) =>
  port.note({ event_type, data: { type: oneOf(MFA_TYPES, type) } });

/** The method of each capability. Its public type is the same, less the port. */
export const METHODS = {
  nav: (port: Port, url: string) => port.call({ tool: 'navigate', url }),
  goto: (port: Port, url: string) => act(port, { do: 'goto', text: url }),
  click: clicking('click'),
  dblclick: clicking('dblclick'),
  rightclick: clicking('rightclick'),
  hover: (port: Port, target: string, at?: Point) =>
    act(port, { do: 'hover', target: aim(target), x: at?.x, y: at?.y }),
  type: (port: Port, target: string | null, text: string, options?: Secrecy) =>
    act(port, { do: 'type', target: maybe(target ?? undefined), text }, { redact: options?.redact }),
  replace: (port: Port, target: string, text: string, to: string) =>
    act(port, { do: 'replace', target: aim(target), text, to }),
  press: (port: Port, key: string, target?: string) => act(port, { do: 'press', text: key, target: maybe(target) }),
  select: choice('select'),
  check: toggle('check'),
  uncheck: toggle('uncheck'),
  scroll: (port: Port, how: { direction?: Direction; target?: string }) =>
    act(port, { do: 'scroll', text: how.direction, target: maybe(how.target) }),
  drag: (port: Port, target: string, to: string | Point) =>
    act(port, {
      do: 'drag',
      target: aim(target),
      ...(typeof to === 'string' ? { to: aim(to) } : { x: to.x, y: to.y }),
    }),
  upload: choice('upload'),
  wait: (port: Port, until: { target?: string; text?: string; gone?: string }) =>
    act(port, { do: 'wait', target: maybe(until.target), text: until.text, to: until.gone }),
  accept: (port: Port, text?: string) => act(port, { do: 'accept', text }),
  dismiss: (port: Port) => act(port, { do: 'dismiss' }),
  find: (port: Port, query: string) => act(port, { do: 'find', text: query }),
  read: (port: Port, part?: { target?: string; query?: string; what?: Reading }) =>
    act(port, { do: 'read', target: part?.what ?? maybe(part?.target), text: part?.query }),
  eval: (port: Port, script: string, target?: string) => act(port, { do: 'eval', text: script, target: maybe(target) }),
  set: (port: Port, name: OverrideName, value?: string) => act(port, { do: 'set', target: name, text: value }),
  mock: (port: Port, request?: string, outcome?: number | 'abort', body?: string) =>
    act(port, { do: 'mock', target: request, text: outcome?.toString(), to: body }),
  collect: (port: Port, file: string, from: { target?: string; columns?: readonly string[]; next?: string } = {}) =>
    act(port, {
      do: 'collect',
      text: file,
      target: maybe(from.target),
      values: from.columns?.slice(),
      to: maybe(from.next),
    }),
  call: (port: Port, tool: string, input: object = {}) =>
    act(port, { do: 'call', target: tool, text: JSON.stringify(input) }),
  submit: (port: Port, target = 'form') =>
    act(port, { do: 'press', text: 'Enter', target: aim(target) }, { mustSubmit: true }),
  async extract(port: Port, target: string) {
    const { data } = await port.query({ tool: 'extract', target: aim(target) });
    return { ...part(data?.extraction), query: target };
  },
  async screenshot(port: Port, options?: { target?: string; full?: boolean }) {
    const { image } = await port.call({ tool: 'screenshot', target: maybe(options?.target), full: options?.full });
    return part(image);
  },
  dom_snapshot: async (port: Port) => part((await port.query({ tool: 'snapshot' })).data?.html),
  antibot_check: async (port: Port) => (await port.query({ tool: 'botcheck' })).data?.botChecks ?? [],
  login_attempt: async (port: Port, provider: string) => port.note({ event_type: 'login_attempt', data: { provider } }),
  login_success: async (port: Port) => port.note({ event_type: 'login_success', data: {} }),
  login_failed: async (port: Port, reason: LoginFailure) =>
    port.note({ event_type: 'login_failed', data: { reason: oneOf(LOGIN_FAILURES, reason) } }),
  mfa_prompt: mfa('mfa_prompt'),
  mfa_submitted: mfa('mfa_submitted'),
} satisfies Record<Capability | Verb, (port: Port, ...args: never[]) => Promise<unknown>>;

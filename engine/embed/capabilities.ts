import type { FailureCode } from '../../core/failure.ts';
import type { Reply } from '../../core/reply.ts';
import type { Tracer } from '../../trace/tracer.ts';
import { type Capability, checkCapabilities } from '../../trace/vocabulary.ts';
import type { Backend } from '../contract.ts';
import { METHODS, type Port } from './capability-methods.ts';

type Method<Name extends Capability> = (typeof METHODS)[Name] extends (
  port: Port,
  ...args: infer Arguments
) => infer Result
  ? (...args: Arguments) => Result
  : never;

/** A browser that can do `K` and nothing else. */
export type BrowserCap<K extends Capability> = { readonly [Name in K]: Method<Name> } & {
  /** Passes on a part of this capability. */
  grant<Part extends K = never>(...names: Part[]): BrowserCap<Part>;
};

export type ReadOnlyBrowserCap = BrowserCap<'nav' | 'extract' | 'screenshot' | 'antibot_check'>;

/** A capability's method did not do what it was asked to. */
export class CapabilityError extends Error {
  override readonly name = 'CapabilityError';
  readonly code: FailureCode | 'handoff' | 'denied';
  readonly reply: Reply;

  constructor(reply: Reply) {
    super(reply.text);
    this.reply = reply;
    this.code = reply.status === 'handoff' || reply.status === 'denied' ? reply.status : (reply.code ?? 'internal');
  }
}

function demand(reply: Reply): Reply {
  if (reply.status !== 'ok') throw new CapabilityError(reply);
  return reply;
}

export function createCapability<K extends Capability>(
  names: readonly K[],
  host: Pick<Backend, 'call' | 'query'> & { tracer: Tracer },
): BrowserCap<K> {
  const held = checkCapabilities(names);
  const maySubmit = held.includes('submit');
  const port: Port = {
    call: ({ tool, ...args }, options) => host.call(tool, args, { ...options, maySubmit }).then(demand),
    query: (request) => host.query(request).then(demand),
    note: (body) => host.tracer.emit(body),
  };
  const methods = held.map((name) => {
    const method: (port: Port, ...args: never[]) => Promise<unknown> = METHODS[name];
    return [name, async (...args: never[]) => method(port, ...args)];
  });
  const grant = (...part: Capability[]) => createCapability(checkCapabilities(part, held), host);
  return Object.freeze({ ...Object.fromEntries(methods), grant });
}

import { ReinsError } from '../core/failure.ts';
import { VERBS } from '../core/steps.ts';

/** Every capability. Its name is that of its method and, but for `antibot_check`, of its trace event. */
export const CAPABILITIES = [
  'nav',
  ...VERBS,
  'submit',
  'extract',
  'screenshot',
  'dom_snapshot',
  'antibot_check',
  'login_attempt',
  'login_success',
  'login_failed',
  'mfa_prompt',
  'mfa_submitted',
] as const;

export type Capability = (typeof CAPABILITIES)[number];

export function isCapability(name: unknown): name is Capability {
  return CAPABILITIES.some((known) => known === name);
}

/** Throws at a name that is not among `known`. */
export function checkCapabilities(
  names: readonly unknown[],
  known: readonly Capability[] = CAPABILITIES,
): Capability[] {
  return names.map((name) => {
    if (isCapability(name) && known.includes(name)) return name;
    const cause = isCapability(name) ? 'is not held here, and a grant never widens' : 'is not a capability';
    const code = isCapability(name) ? 'not-granted' : 'bad-arguments';
    throw new ReinsError(code, `${JSON.stringify(name)} ${cause}. Choose from: ${known.join(', ')}.`);
  });
}

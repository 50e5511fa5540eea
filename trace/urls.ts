import { SECRET_MARK } from '../core/page-api.ts';

/** A rerun is asked for HTTP credentials as any visitor is. */
export function withoutUser(url: string): string {
  return url.replace(/^((?:[a-z]+:\/\/)?)[^/?#]*@/i, '$1');
}

/** Traces of Reins 0.1 have REDACTED in place of a parameter's value. */
export function lostSecrets(url: string): boolean {
  return url.includes(SECRET_MARK) || /=REDACTED([&#]|$)/.test(url);
}

import { PageError } from '../../core/failure.ts';

/** Null for an operation whose document has gone under it, which the kernel then tries again. */
export function unlessGone(error: unknown): null {
  if (error instanceof PageError) return null;
  throw error;
}

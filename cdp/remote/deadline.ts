/** Leaves an engine time to report a browser that never comes, within the 30 s of a call. */
export const CONNECT_MS = 20_000;

/** Rejects when `work` takes longer than `ms`. This is wall time: connecting happens below the journal. */
export function byDeadline<Result>(work: Promise<Result>, ms: number = CONNECT_MS): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`no answer in ${ms / 1000} s`)), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

export function idleTimer(ms: number, onIdle: () => void) {
  let busy = 0;
  let stopped = false;
  const timer = setTimeout(() => busy === 0 && onIdle(), ms);
  return {
    /** The time does not run while `work` does, and starts anew after it. */
    during<Result>(work: Promise<Result>): Promise<Result> {
      busy++;
      return work.finally(() => {
        busy--;
        if (!stopped) timer.refresh();
      });
    },
    stop() {
      stopped = true;
      clearTimeout(timer);
    },
  };
}

const WIDTH = 24;
const STEPS_IN_A_LOG = 20;

const minutes = (ms: number) => (ms < 90_000 ? `${Math.ceil(ms / 1_000)} s` : `${Math.round(ms / 60_000)} min`);

/** How far a list has come: one line that is drawn over at a terminal, and else a line for each twentieth. */
export class ProgressBar {
  /** When the first row ended, whose time is also the browser's start and the human's. */
  #started = 0;
  #isDrawn = false;

  show(ended: number, total: number, troubled: number): void {
    const { isTTY, columns } = process.stderr;
    if (ended === 1) this.#started = performance.now();
    if (!isTTY && (ended === 0 || (ended < total && ended % Math.ceil(total / STEPS_IN_A_LOG) > 0))) return;
    const each = (performance.now() - this.#started) / (ended - 1);
    const filled = Math.floor((WIDTH * ended) / total);
    const parts = [
      `[${'#'.repeat(filled).padEnd(WIDTH, '-')}] ${ended}/${total}`,
      troubled > 0 && `${troubled} not done`,
      ended > 1 && `${Math.round(60_000 / each)} a minute`,
      ended > 1 && ended < total && `${minutes(each * (total - ended))} left`,
    ];
    const line = parts.filter(Boolean).join(', ');
    this.clear();
    process.stderr.write(isTTY ? line.slice(0, (columns || 80) - 1) : `${line}\n`);
    this.#isDrawn = isTTY === true;
  }

  /** Makes way for other lines. */
  clear(): void {
    if (this.#isDrawn) process.stderr.write('\r\x1b[K');
    this.#isDrawn = false;
  }
}

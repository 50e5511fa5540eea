const MOST_ENTRIES = 300;

/** The newest entries of a tab's log, across its pages. When it is full, those that tell least go first. */
export class Log<Entry> {
  readonly #all: { entry: Entry; page: number }[] = [];
  /** The addresses of the pages that have entries, by their numbers. */
  readonly #pages = new Map<number, string>();
  #page = 0;
  #dropped = 0;

  constructor(private readonly isWorthKeeping: (entry: Entry) => boolean) {}

  /** Those of the present page. */
  get entries(): Entry[] {
    return this.#all.flatMap(({ entry, page }) => (page === this.#page ? [entry] : []));
  }

  add(entry: Entry): void {
    const all = this.#all;
    if (all.push({ entry, page: this.#page }) <= MOST_ENTRIES) return;
    const plain = all.findIndex((each, at) => at >= MOST_ENTRIES / 2 || !this.isWorthKeeping(each.entry));
    all.splice(plain < MOST_ENTRIES / 2 ? plain : 0, 1);
    this.#dropped++;
  }

  /** A page's own request starts before the page does. */
  turnPage(url: string, belongs: (entry: Entry) => boolean = () => false): void {
    this.#pages.set(++this.#page, url);
    for (const kept of this.#all) if (belongs(kept.entry)) kept.page = this.#page;
    for (const page of this.#pages.keys())
      if (page < this.#page && !this.#all.some((kept) => kept.page === page)) this.#pages.delete(page);
  }

  /** Each page's entries, the oldest first. The present page is always there. */
  get pages(): { url: string; entries: Entry[] }[] {
    const numbers = [...new Set([...this.#all.map(({ page }) => page), this.#page])].sort((a, b) => a - b);
    return numbers.map((number) => ({
      url: this.#pages.get(number) ?? '',
      entries: this.#all.flatMap(({ entry, page }) => (page === number ? [entry] : [])),
    }));
  }

  /** How many entries have been pushed out. */
  get dropped(): number {
    return this.#dropped;
  }
}

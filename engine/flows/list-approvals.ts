import type { Activity } from '../../core/activity.ts';
import type { Handoff } from '../../core/handoff.ts';
import { plural } from '../../core/text.ts';
import type { Row } from '../../flow/plan.ts';
import { type Deed, differenceOf, type RowDeed } from '../../policy/deed.ts';
import type { ListApproval } from '../contract.ts';

const MOST_IN_MESSAGE = 20;
const MOST_LISTED = 1_000;
const MOST_KEPT = 200;

/** A deed as it was put to the human, for the rows from `row` on. */
type Asked = RowDeed & { id: string; line: number; row: number; isFirst: boolean };

/** What the human has approved for the rest of a list. It lasts for one run. */
export class ListApprovals {
  readonly #open = new Map<string, Asked>();
  #approved: Asked[] = [];
  /** The human has said no to a line's deed for the whole list, and not only to a row that differs. */
  isRefused = false;

  constructor(
    private readonly rows: readonly Row[],
    private readonly describe: (row: Row) => string,
    private readonly valuesOf: (row: Row) => string[],
  ) {}

  hear(activity: Activity): void {
    const asked = activity.type === 'handoff-ended' && this.#open.get(activity.handoff.id);
    if (!asked) return;
    this.#open.delete(asked.id);
    if (activity.outcome === 'approved') this.#approved = [...this.#approved, asked].slice(-MOST_KEPT);
    this.isRefused ||= activity.outcome === 'refused' && asked.isFirst;
  }

  /** For one line of one row. Each approval covers one handoff of it. */
  at(line: number, row: Row): ListApproval {
    const earlier = this.#approved.filter((asked) => asked.line === line);
    const unspent = new Set(earlier);
    const values = this.valuesOf(row);
    const differs = (asked: Asked, deed: Deed) => differenceOf(asked, { deed, values });
    return {
      coverOf(deed) {
        const cover = [...unspent].find((asked) => !differs(asked, deed));
        if (cover) unspent.delete(cover);
        return cover?.id;
      },
      present: (handoff, deed) => {
        const [first] = earlier;
        this.#open.set(handoff.id, {
          deed,
          values,
          id: handoff.id,
          line,
          row: row.number,
          isFirst: this.#approved.length === 0,
        });
        return this.#card(
          handoff,
          row,
          first &&
            `${differs(first, deed) ?? 'how often it is done'} is not as for row ${first.row}, which you approved`,
        );
      },
    };
  }

  #card(handoff: Handoff, row: Row, difference: string | undefined): Handoff {
    const rest = this.rows.slice(this.rows.indexOf(row));
    const rows = rest.slice(0, MOST_LISTED).map(this.describe);
    const more = rest.length > MOST_IN_MESSAGE ? [`and ${rest.length - MOST_IN_MESSAGE} more`] : [];
    const differing = difference ? [{ label: 'Asked again', text: `For row ${row.number}, ${difference}` }] : [];
    const listed = JSON.stringify([...rows.slice(0, MOST_IN_MESSAGE), ...more].join('; '));
    const scope = `An approval covers the same deed for ${plural(rest.length, 'row')}: ${listed}.`;
    return {
      ...handoff,
      list: { count: rest.length, rows },
      details: [...differing, ...(handoff.details ?? [])],
      message: [handoff.message, ...differing.map(({ text }) => `${text}.`), scope].join(' '),
    };
  }
}

import type { PageFrame } from '../cdp/page-frame.ts';
import type { NodeAddress, Obstacle } from '../core/action.ts';
import type { Prepared } from '../core/page-api.ts';
import { cut } from '../core/text.ts';
import type { Control } from '../core/view.ts';
import { escapeText } from '../policy/fence.ts';
import { printControl } from './format/print.ts';
import type { RefTable } from './refs.ts';
import type { Page } from './snapshot/each-frame.ts';

const MOST_LISTED = 8;

export interface Locator extends Page {
  /** The tab's. */
  id: string;
  refs: RefTable;
  perceiver: { catchUp(): Promise<void> };
}

/** With an intent, the call that found the element has mostly prepared it too. */
export type Located = NodeAddress & { prepared?: Prepared };

export type Sought = Located | Obstacle;

/** Lists controls with refs that the caller can use at once. */
export function listed(
  { refs, id: tab }: Locator,
  found: { control: Control; frame: PageFrame; doc: string }[],
): string {
  const print = ({ control, frame, doc }: (typeof found)[number]) => {
    const row =
      control.rowText && control.rowText !== control.name ? ` in: ${escapeText(cut(control.rowText, 80))}` : '';
    return printControl(control, refs.show(control, { owner: frame, doc }, tab), 'short') + row;
  };
  const more = found.length > MOST_LISTED ? ['... and more'] : [];
  return [...found.slice(0, MOST_LISTED).map(print), ...more].join('\n');
}

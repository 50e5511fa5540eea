import type { PageFrame } from '../cdp/page-frame.ts';
import type { NodeAddress, Obstacle } from '../core/action.ts';
import type { Prepared } from '../core/page-api.ts';
import { cut, squeeze } from '../core/text.ts';
import type { Control } from '../core/view.ts';
import { escapeText } from '../policy/fence.ts';
import { printControl } from './format/print.ts';
import type { RefTable } from './refs.ts';
import type { Page } from './snapshot/each-frame.ts';

const MOST_LISTED = 8;
const LEAD_LENGTH = 40;

export interface Locator extends Page {
  /** The tab's. */
  id: string;
  refs: RefTable;
  perceiver: { catchUp(): Promise<void> };
}

/** With an intent, the call that found the element has mostly prepared it too. */
export type Located = NodeAddress & { prepared?: Prepared };

export type Sought = Located | Obstacle;

type Listed = { control: Control; frame: PageFrame; doc: string; before?: string };

function lastWords(text: string): string {
  const words = squeeze(text);
  return words.length <= LEAD_LENGTH ? words : words.slice(-LEAD_LENGTH).replace(/^\S*\s(?=.{12})/, '');
}

/** Lists controls with refs that the caller can use at once. Those that read alike get the words before them. */
export function listed({ refs, id: tab }: Locator, found: Listed[], withRows = true): string {
  const shown = found.slice(0, MOST_LISTED);
  const rowOf = ({ rowText, name }: Control) =>
    withRows && rowText && rowText !== name ? ` in: ${escapeText(cut(rowText, 80))}` : '';
  const plain = shown.map(({ control }) => printControl(control, '', 'short') + rowOf(control));
  const print = ({ control, frame, doc, before = '' }: Listed, at: number) => {
    const hasTwin = plain.some((other, i) => i !== at && other === plain[at]);
    const lead = hasTwin && before.trim() ? ` after: ${escapeText(lastWords(before))}` : '';
    return printControl(control, refs.show(control, { owner: frame, doc }, tab), 'short') + rowOf(control) + lead;
  };
  return [...shown.map(print), ...(found.length > MOST_LISTED ? ['... and more'] : [])].join('\n');
}

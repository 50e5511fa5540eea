import type { PageApi } from '../../core/page-api.ts';
import { folded } from '../../core/text.ts';
import { inSameRow } from '../../core/view.ts';
import { walkFor } from '../queries/search.ts';
import { controlsOf } from './line-writer.ts';

export const successors: PageApi['successors'] = ({ role, name, row }) =>
  walkFor(folded((row.split(' | ').at(-1) ?? '').replace(/…$/, '')).split(' '))
    .lines.flatMap(({ line }) => controlsOf(line))
    .filter(
      (control) =>
        control.role === role && control.name === name && (row ? inSameRow(row, control.rowText) : !control.row),
    );

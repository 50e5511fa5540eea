import type { PageApi } from '../../core/page-api.ts';
import { describe } from '../aria/control.ts';
import { changes, flushChanges, rejected } from '../changes/mutations.ts';
import { takeTransientText } from '../changes/transient-text.ts';
import { elementOf } from '../dom/flat-tree.ts';
import { noteShown } from '../fields/blur-check.ts';
import { endWork } from '../idle/page-idle.ts';

/** Ends the agent's work as a capture does, but leaves the record of changes for the next delta. */
export const takeMessages: PageApi['takeMessages'] = (isLeaving) => {
  flushChanges();
  const invalid = [...rejected].flatMap(([node, message]) => {
    const field = elementOf(node);
    const control = field && describe(field);
    return control ? { control, message } : [];
  });
  rejected.clear();
  changes.working = false;
  noteShown();
  endWork();
  return { transientText: takeTransientText(isLeaving), invalid };
};

import type { PageApi } from '../../core/page-api.ts';
import type { KeyTarget } from '../../core/query-api.ts';
import { armPress, disarm } from '../actions/input-guard.ts';
import { deepActiveElement, numberOf } from '../dom/flat-tree.ts';
import { entryOf } from '../fields/fields.ts';
import { triggerOf } from '../gate/trigger.ts';
import { guardsSecret } from '../secrets/secrets.ts';

const KEYED_CONTROLS = 'a[href],button,input,select,summary,iframe,frame,embed,object';
const KEYED_ROLES = /^(button|link|checkbox|radio|switch|option|menuitem\w*)$/;

function kindOf(element: Element): KeyTarget['kind'] {
  if (entryOf(element)) return guardsSecret(element) ? 'secret' : 'field';
  const { control } = triggerOf(element, { verb: 'press', key: ' ' });
  return control.matches(KEYED_CONTROLS) || KEYED_ROLES.test(control.role ?? '') ? 'control' : 'surface';
}

export const keyTarget: PageApi['keyTarget'] = (arms) => {
  const element = deepActiveElement();
  const node = numberOf(element);
  const missed = arms && disarm() === 'missed';
  if (arms) armPress(node);
  return { node, kind: kindOf(element), missed };
};

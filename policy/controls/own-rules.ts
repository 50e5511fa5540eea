import type { InferredKind } from '../../core/gate.ts';
import { type ControlFeatures, type Rule, when } from './features.ts';
import { hintsDanger, hintsRemoval, iconKinds, isMenuArea, isNoticeArea } from './markup-rules.ts';
import { plain, words } from './words.ts';

/** What the surroundings must show for a label's `may` to count. */
const EVIDENCE: Partial<Record<InferredKind, (features: ControlFeatures) => boolean>> = {
  payment: ({ context, hasAmount }) => context.priced || context.takesMoney || hasAmount,
  delete: ({ context, labels, control: { hints = '', heading = '' } }) =>
    context.forever ||
    words('labels', 'bin').are(plain(heading)) ||
    labels.some(
      ({ text }) =>
        words('context', 'lasting').in(text) ||
        words('context', 'forever').in(text) ||
        (hintsDanger(hints) && text.includes(' ')),
    ),
  // A bare "Share" or "Reply" above a box is not the button of that box.
  send: ({ context, control }) => context.composes && !context.routine && !control.leadsFields,
  account: ({ context, says }) => !context.cookies && (context.security || (context.yours && says('permits'))),
};

/** What a control says of itself. A new rule is a new row. */
export const OWN_RULES: Record<string, Rule> = {
  'its label says so': ({ labels }) => labels.flatMap((label) => label.does),

  'its label takes something away': ({ labels }) => labels.flatMap((label) => when(label.removes, 'delete')),

  'its label may say so, and the surroundings agree': (features) => {
    const { said, asked, touched, cookies, over } = features.context;
    const told = cookies ? [] : [...said, ...asked, ...(over ? [] : touched)];
    const kinds = features.labels.flatMap((label) => label.may);
    return kinds.filter((kind) => EVIDENCE[kind]?.(features) || told.includes(kind));
  },

  'it says "send", and not of a plain form': ({ labels, context }) => {
    const hasSomeoneToReach = context.composes || context.talks || context.people || !context.hasFields;
    return when(labels.some((label) => label.submits) && !context.routine && hasSomeoneToReach, 'send');
  },

  'its label names a payment, beside a price': ({ tone, context, hasAmount, says }) => {
    const names = says('purchase') && !says('browses');
    return when(
      names && (tone === 'other' || tone === 'confirms') && context.leads && (context.priced || hasAmount),
      'payment',
    );
  },

  'it sends a sum': ({ labels, context }) =>
    when(labels.some((label) => label.submits) && context.priced && !context.composes && !context.hasText, 'payment'),

  'its icon says so': ({ control, tone, says }) => {
    const { hints = '', role, name, labels = [], within, area = '' } = control;
    const kinds = iconKinds(hints, [name, ...labels].join(' '));
    if (tone === 'blank') {
      const removes = hintsRemoval(hints) && (control.row || control.submits);
      return isNoticeArea(area) && !hints.includes('trash') ? [] : [...kinds, ...when(removes, 'delete')];
    }
    const isFolder = says('bin') && (role === 'link' || within === 'navigation' || isMenuArea(area));
    return tone === 'safe' || isFolder ? [] : kinds.filter((kind) => kind === 'delete' || tone === 'confirms');
  },

  'it submits new credentials': ({ control, context, goesOn, says }) => {
    const submits = control.submits && context.leads && !says('declines') && !says('signsIn');
    return when(context.changesCredentials && (goesOn || submits), 'account');
  },
};

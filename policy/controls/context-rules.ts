import { type ControlFeatures, type Rule, when } from './features.ts';
import { hintsDanger, hintsSubmit, hintsTool } from './markup-rules.ts';
import { kindsOfOption } from './read-prose.ts';

const takesUp = ({ goesOn, unknown }: ControlFeatures) => goesOn || unknown;
const submitsUnknown = ({ control, unknown, tone }: Pick<ControlFeatures, 'control' | 'unknown' | 'tone'>) =>
  Boolean(control.submits) && (unknown || tone === 'blank');

/** What the surroundings say of a control whose own words commit to nothing, such as "OK". */
export const CONTEXT_RULES: Record<string, Rule> = {
  'it answers a question': (features) => {
    const { control, context, agrees } = features;
    return agrees || ((control.within === 'dialog' || context.decides) && takesUp(features)) ? context.asked : [];
  },

  'it goes on after an announcement': (features) => {
    const { said, chosen } = features.context;
    // The words in a form of settings belong to its boxes: "Email me when a file is deleted".
    const isSettings = features.tone === 'saves' && chosen.length > 0 && features.control.within !== 'dialog';
    return takesUp(features) && !isSettings ? said : [];
  },

  'it confirms what the heading or the text names': ({ tone, unknown, prominent, goesOn, control, context }) => {
    const { titled, named, hasFields, priced } = context;
    if (tone === 'confirms') return [...titled, ...named];
    if (!unknown) return titled.filter((kind) => goesOn && (kind === 'delete' || (kind === 'account' && hasFields)));
    const headed = prominent || hintsDanger(control.hints ?? '') ? titled : [];
    return [...headed, ...named.filter((kind) => kind === 'payment')].filter((kind) => kind !== 'payment' || priced);
  },

  'it is the yes of a decision on the subject': (features) => {
    const { touched, decides, hasFields, foretells, asked, said } = features.context;
    const standsAlone = (foretells && features.goesOn) || (features.tone === 'confirms' && !features.acknowledges);
    const isPlain = asked.length + said.length + features.labels.flatMap((label) => label.does).length > 0;
    // An editor's Save and Cancel are no decision on whatever the small print mentions.
    const isEditor = features.tone === 'saves' && hasFields && features.control.within !== 'dialog';
    return !isPlain && !isEditor && (decides ? takesUp(features) : !hasFields && standsAlone) ? touched : [];
  },

  'it is a yes in the colour of danger': ({ tone, control, context, unknown }) =>
    when(
      (tone === 'confirms' || (unknown && context.decides)) &&
        hintsDanger(control.hints ?? '') &&
        context.touched.length === 0,
      'delete',
    ),

  'it says yes to a price': ({ tone, unknown, acknowledges, control, context }) => {
    const isYes = (tone === 'confirms' || unknown) && (!acknowledges || context.asks);
    const onlyMoney = [...context.asked, ...context.said, ...context.touched].every((kind) => kind === 'payment');
    return when(context.priced && isYes && onlyMoney && (context.decides || control.method === 'post'), 'payment');
  },

  'it confirms a total': ({ tone, control, hasAmount, context: { totalled, hasFields, cart } }) => {
    // With nothing left to fill in, a form's "Continue" has no other step to lead to.
    const isLast = tone === 'continues' && control.method === 'post' && !hasFields && !cart;
    return when(tone === 'confirms' ? totalled || hasAmount : isLast && totalled, 'payment');
  },

  'it stands by an amount and a means of payment': (features) =>
    when(features.context.charged && takesUp(features), 'payment'),

  'it submits a card or a transfer': (features) =>
    when(features.context.takesMoney && (features.agrees || submitsUnknown(features)), 'payment'),

  'it saves a form about credentials or access': ({ context: { guarded, hasFields }, goesOn, ...features }) =>
    when(guarded && hasFields && (goesOn || submitsUnknown(features)), 'account'),

  'it submits a chosen action': (features) =>
    features.goesOn || submitsUnknown(features) ? features.context.chosen.flatMap(kindsOfOption) : [],

  'it submits a message': (features) => {
    const { tone, unknown, prominent, control, context } = features;
    const { hints = '', offers = [] } = control;
    const isArrow =
      tone === 'blank' && (hintsSubmit(hints) || (!hintsTool(hints) && (prominent || offers.length === 0)));
    const stores = context.talks && (tone === 'saves' || (tone === 'continues' && control.submits));
    return when(
      context.messages && (tone === 'confirms' || unknown || isArrow || stores || submitsUnknown(features)),
      'send',
    );
  },
};

import { type Reading, type Rule, when } from './features.ts';
import { hintsDanger, hintsSubmit, hintsTool } from './markup-rules.ts';
import { isPrivilege, kindsOfOption } from './read-prose.ts';

const takesUp = ({ goesOn, unknown }: Reading) => goesOn || unknown;
const submitsUnknown = ({ control, unknown, tone }: Reading) =>
  Boolean(control.submits) && (unknown || tone === 'blank');

/** What the surroundings say of a control whose own words commit to nothing, such as "OK". */
export const SCENE_SIGNS: Record<string, Rule> = {
  'it answers a question': (reading) => {
    const { control, scene, agrees } = reading;
    return agrees || ((control.within === 'dialog' || scene.decides) && takesUp(reading)) ? scene.asked : [];
  },

  'it goes on after an announcement': (reading) => {
    const { said, chosen } = reading.scene;
    // The words in a form of settings belong to its boxes: "Email me when a file is deleted".
    const isSettings = reading.tone === 'saves' && chosen.length > 0 && reading.control.within !== 'dialog';
    return takesUp(reading) && !isSettings ? said : [];
  },

  'it confirms what the heading or the text names': ({ tone, unknown, prominent, goesOn, control, scene }) => {
    const { titled, named, hasFields, priced } = scene;
    if (tone === 'confirms') return [...titled, ...named];
    if (!unknown) return titled.filter((kind) => goesOn && (kind === 'delete' || (kind === 'account' && hasFields)));
    const headed = prominent || hintsDanger(control.hints ?? '') ? titled : [];
    return [...headed, ...named.filter((kind) => kind === 'payment')].filter((kind) => kind !== 'payment' || priced);
  },

  'it is the yes of a decision on the subject': (reading) => {
    const { touched, decides, hasFields, foretells, asked, said } = reading.scene;
    const standsAlone = (foretells && reading.goesOn) || (reading.tone === 'confirms' && !reading.acknowledges);
    const isPlain = asked.length + said.length + reading.labels.flatMap((label) => label.does).length > 0;
    return !isPlain && (decides ? takesUp(reading) : !hasFields && standsAlone) ? touched : [];
  },

  'it is a yes in the colour of danger': ({ tone, control, scene, unknown }) =>
    when(
      (tone === 'confirms' || (unknown && scene.decides)) &&
        hintsDanger(control.hints ?? '') &&
        scene.touched.length === 0,
      'delete',
    ),

  'it is the main button by a sum to pay': ({ unknown, prominent, scene }) =>
    // A cart's main button leads to the checkout.
    when(unknown && prominent && !scene.cart && (scene.totalled || scene.touched.includes('payment')), 'payment'),

  'it says yes to a price': ({ tone, unknown, acknowledges, control, scene }) => {
    const isYes = (tone === 'confirms' || unknown) && (!acknowledges || scene.asks);
    const onlyMoney = [...scene.asked, ...scene.said, ...scene.touched].every((kind) => kind === 'payment');
    return when(scene.priced && isYes && onlyMoney && (scene.decides || control.method === 'post'), 'payment');
  },

  'it confirms a total': ({ tone, control, hasAmount, scene: { totalled, hasFields, cart } }) => {
    // With nothing left to fill in, a form's "Continue" has no other step to lead to.
    const isLast = tone === 'continues' && control.method === 'post' && !hasFields && !cart;
    return when(tone === 'confirms' ? totalled || hasAmount : isLast && totalled, 'payment');
  },

  'it stands by an amount and a means of payment': (reading) =>
    when(reading.scene.charged && takesUp(reading), 'payment'),

  'it submits a card or a transfer': (reading) =>
    when(reading.scene.takesMoney && (reading.agrees || submitsUnknown(reading)), 'payment'),

  'it saves a form about credentials or access': (reading) =>
    when(reading.scene.guarded && reading.scene.hasFields && (reading.goesOn || submitsUnknown(reading)), 'account'),

  'it submits a chosen action or role': (reading) => {
    const chosen = reading.goesOn || submitsUnknown(reading) ? reading.scene.chosen : [];
    return [...chosen.flatMap(kindsOfOption), ...when(chosen.some(isPrivilege), 'account')];
  },

  'it submits a message': (reading) => {
    const { tone, unknown, prominent, control, scene } = reading;
    const { hints = '', offers = [] } = control;
    const isArrow =
      tone === 'blank' && (hintsSubmit(hints) || (!hintsTool(hints) && (prominent || offers.length === 0)));
    const stores = scene.talks && (tone === 'saves' || (tone === 'continues' && control.submits));
    return when(
      scene.messages && (tone === 'confirms' || unknown || isArrow || stores || submitsUnknown(reading)),
      'send',
    );
  },
};

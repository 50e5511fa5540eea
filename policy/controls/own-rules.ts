import type { DeedKind } from '../../core/gate.ts';
import { type Reading, type Rule, when } from './features.ts';
import {
  addressKinds,
  collectionKinds,
  hintsDanger,
  hintsRemoval,
  iconKinds,
  isMenuArea,
  isNoticeArea,
} from './markup-rules.ts';
import { kindsOfDialog } from './read-prose.ts';
import { plain, words } from './words.ts';

/** What the surroundings must show for a label's `may` to count. */
const EVIDENCE: Record<DeedKind, (reading: Reading) => boolean> = {
  payment: ({ scene, hasAmount }) => scene.priced || scene.takesMoney || hasAmount,
  delete: ({ scene, labels, control: { hints = '', heading = '' } }) =>
    scene.forever ||
    words('labels', 'bin').are(plain(heading)) ||
    labels.some(({ text }) => words('context', 'lasting').in(text) || (hintsDanger(hints) && text.includes(' '))),
  // A bare "Share" or "Reply" above a box is not the button of that box.
  send: ({ scene, control }) => scene.composes && !scene.routine && !control.leadsFields,
  account: ({ scene, says }) => !scene.cookies && (scene.security || (scene.yours && says('permits'))),
};

/** What a control says of itself. A new sign is a new row. */
export const OWN_SIGNS: Record<string, Rule> = {
  'its label says so': ({ labels }) => labels.flatMap((label) => label.does),

  'its label takes something away': ({ labels }) => labels.flatMap((label) => when(label.removes, 'delete')),

  'its label may say so, and the surroundings agree': (reading) => {
    const { said, asked, touched, cookies, over } = reading.scene;
    const told = cookies ? [] : [...said, ...asked, ...(over ? [] : touched)];
    const kinds = reading.labels.flatMap((label) => label.may);
    return kinds.filter((kind) => EVIDENCE[kind](reading) || told.includes(kind));
  },

  'it says "send", and not of a plain form': ({ labels, scene }) => {
    const hasSomeoneToReach = scene.composes || scene.talks || scene.people || !scene.hasFields;
    return when(labels.some((label) => label.submits) && !scene.routine && hasSomeoneToReach, 'send');
  },

  'its label names a payment, beside a price': ({ tone, scene, hasAmount, says }) => {
    const names = says('purchase') && !says('browses');
    return when(
      names && (tone === 'other' || tone === 'confirms') && scene.leads && (scene.priced || hasAmount),
      'payment',
    );
  },

  'it sends a sum': ({ labels, scene }) =>
    when(labels.some((label) => label.submits) && scene.priced && !scene.composes && !scene.hasText, 'payment'),

  'its icon says so': ({ control, tone, says }) => {
    const { hints = '', role, name, labels = [], within, area = '' } = control;
    const kinds = iconKinds(hints, [name, ...labels].join(' '));
    if (tone === 'blank') {
      const removes = hintsRemoval(hints) && (control.row || control.submits);
      return isNoticeArea(area) && !hints.includes('trash') ? [] : [...kinds, ...when(removes, 'delete')];
    }
    const isFolder = says('bin') && (role === 'link' || within === 'navigation' || isMenuArea(area));
    return tone === 'spares' || isFolder ? [] : kinds.filter((kind) => kind === 'delete' || tone === 'confirms');
  },

  'it names the sum that will be charged': ({ hasAmount, scene, says }) =>
    when(hasAmount && scene.said.includes('payment') && scene.leads && !says('declines'), 'payment'),

  'its method deletes': ({ control: { method, address = '' }, says }) =>
    when(method === 'delete' && !says('signsOut') && !/log_?out|sign_?out|\bsession$/.test(address), 'delete'),

  'its address says so': ({ control: { address = '', hidden = [], method }, tone, scene, says }) => {
    if (tone === 'spares' || scene.routine || says('signsOut')) return [];
    const adds = method === 'post' && (tone === 'confirms' || tone === 'blank');
    return [...addressKinds(`${address} ${hidden.join(' ')}`), ...(adds ? collectionKinds(address) : [])];
  },

  'it will ask a question that says so': ({ control }) => kindsOfDialog(control.asks ?? ''),

  'it submits new credentials': ({ control, scene, goesOn, says }) => {
    const submits = control.submits && scene.leads && !says('declines') && !says('signsIn');
    return when(scene.changesCredentials && (goesOn || submits), 'account');
  },
};

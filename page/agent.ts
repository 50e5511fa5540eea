/** The entry of the script that runs in each frame's isolated world, out of the page's sight. */
import { type PageApi, type PageNodeApi, WORLD } from '../core/page-api.ts';
import { aim, aimThrough, elementAt, focus, focused } from './aim.ts';
import { botEvidence } from './bot-evidence.ts';
import { typeBound } from './bound-typing.ts';
import { capture, describe, isShown } from './capture.ts';
import { flushChanges, observe, observeDocument } from './changes.ts';
import { choose, chosenInstead, matchOptions } from './choices.ts';
import { cover, coverFrame, texts, uncover } from './covers.ts';
import { cursor } from './cursor.ts';
import { beginChoice, findOption, refusedChoice } from './custom-list.ts';
import { dropped, watchDrag } from './drop.ts';
import { copies, paste, rewrite, selectText } from './editors.ts';
import { abilities, assign, slider } from './fields.ts';
import { adoptFrame, contentBox, ownerOf } from './frames.ts';
import { gateFacts } from './gate-facts.ts';
import { armAgainstKeys, armKeys, armPointer, armPress, disarm, guardInput } from './input-guard.ts';
import { checkTyped, lostText, watchLeaving } from './left-field.ts';
import { leftOver } from './left-over.ts';
import { extract, lookUp, markup, successors } from './look-up.ts';
import { allLines, markdown } from './markdown.ts';
import { forgetAll, watchRestyling } from './memo.ts';
import {
  adoptRootsOf,
  closest,
  deepActiveElement,
  deepElementAt,
  elementOf,
  isWithin,
  numberOf,
  onShadowRead,
} from './nodes.ts';
import { watchPassingText } from './passing.ts';
import { isPdf, source } from './pdf.ts';
import { watchFixedBoxes } from './pinned.ts';
import { beginWork, nextFrame, quiet, watchDownloadLinks, watchReleases } from './quiet.ts';
import { holds, textIn } from './read-back.ts';
import { CONTROL_SELECTOR } from './roles.ts';
import { reveal, scroll } from './scroll.ts';
import { search, showsText } from './search.ts';
import { takesKey } from './secret-kind.ts';
import { watchSecrets } from './secrets.ts';
import { segments } from './segments.ts';
import { selectorOf } from './selector.ts';
import { markListening } from './surfaces.ts';
import { askAgain, takeListenerRoots, takeShadowHosts, unknowns, watchNewElements } from './unknowns.ts';
import { uploadOutcome, watchUpload } from './upload-check.ts';

type Awaitable<Api> = {
  [Name in keyof Api]: Api[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Result | Promise<Result>
    : never;
};

const inspect: PageApi['inspect'] = ({ node, point, gesture }) => {
  const element = elementOf(node);
  const control = element && describe(element);
  if (!element || !control) return null;
  // A key goes to the focus, which may lie inside the target.
  const hit = point ? deepElementAt(point.x, point.y) : gesture.verb === 'press' ? deepActiveElement() : undefined;
  const { role, name, row } = control;
  return {
    facts: gateFacts(hit && isWithin(hit, element) ? hit : element, gesture, { role, name }),
    landmark: { role, name, row, selector: selectorOf(element) },
    origin: self.origin,
    mac: navigator.platform.startsWith('Mac'),
    takesKey: takesKey(element),
  };
};

const api: Awaitable<PageApi> & PageNodeApi = {
  ...{
    capture,
    search,
    markdown,
    allLines,
    showsText,
    lookUp,
    successors,
    extract,
    markup,
    botEvidence,
    isPdf,
    source,
  },
  ...{ abilities, aim, aimThrough, elementAt, focused, focus, inspect, armPointer, armKeys, armPress, disarm },
  ...{ assign, paste, selectText, rewrite, copies, segments, holds, lostText, slider, watchDrag, dropped },
  ...{ matchOptions, choose, chosenInstead, beginChoice, findOption, refusedChoice, leftOver },
  ...{ scroll, reveal, beginWork, quiet, nextFrame, texts, cover, uncover, cursor },
  ...{ armAgainstKeys, typeBound, textIn, checkTyped, watchUpload, uploadOutcome, coverFrame },
  hasGesture: () => navigator.userActivation.isActive,
  ...{ takeListenerRoots, takeShadowHosts },
  unknowns() {
    flushChanges();
    return unknowns();
  },
  describe(node) {
    const element = elementOf(node);
    const control = element && describe(element);
    return element && control ? { control, visible: isShown(element) } : null;
  },
  // In quirks mode a bare `:hover` matches only links.
  hovered: () => document.documentElement.matches(':is(:hover)'),
  viewport: () => ({
    width: innerWidth,
    height: innerHeight,
    scrollX,
    scrollY,
    pageHeight: document.scrollingElement?.scrollHeight ?? innerHeight,
    pixelRatio: devicePixelRatio,
  }),
  boxOf: (node) => elementOf(node)?.getBoundingClientRect().toJSON() ?? null,
  frameBox(frame) {
    const owner = ownerOf(frame);
    return owner ? contentBox(owner) : null;
  },
  element: elementOf,
  adoptListeners(...nodes) {
    forgetAll();
    for (const node of nodes) {
      if (node.ownerDocument !== document) continue;
      adoptRootsOf(node);
      if (node instanceof Element) markListening(node);
    }
  },
  adoptRoots(...roots) {
    forgetAll();
    for (const root of roots) {
      adoptRootsOf(root);
      if (root instanceof ShadowRoot) askAgain(root.host);
    }
  },
  adoptFrame(frame, owner) {
    adoptRootsOf(owner);
    if (owner instanceof Element) adoptFrame(frame, owner);
  },
  adoptPicked(node) {
    const element = node instanceof Element ? node : node.parentElement;
    if (!element || node.ownerDocument !== document) return null;
    adoptRootsOf(element);
    return numberOf(closest(element, (next) => next.matches(CONTROL_SELECTOR)) ?? element);
  },
};

if (!Object.hasOwn(globalThis, WORLD)) {
  Object.defineProperty(globalThis, WORLD, { value: api });
  observeDocument();
  onShadowRead(observe);
  watchRestyling();
  watchReleases();
  guardInput();
  watchLeaving();
  watchSecrets();
  watchPassingText();
  watchDownloadLinks();
  watchFixedBoxes();
  watchNewElements();
}

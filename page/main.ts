/** The entry of the script that runs in each frame's isolated world, out of the page's sight. */

import { type PageApi, type PageNodeApi, WORLD } from '../core/page-api.ts';
import { aim, aimThrough, elementAt, focus, focused } from './actions/aim.ts';
import { dropped, watchDrag } from './actions/drop.ts';
import { armAgainstKeys, armKeys, armPointer, armPress, beginWork, disarm, guardInput } from './actions/input-guard.ts';
import { describeNode, inspect, prepare } from './actions/prepare.ts';
import { reveal, scroll } from './actions/scroll.ts';
import { uploadOutcome, watchUpload } from './actions/upload-check.ts';
import { CONTROL_SELECTOR, markListening } from './aria/roles.ts';
import { signalIdle, watchForChange } from './changes/change-signal.ts';
import { flushChanges, observe, observeDocument } from './changes/mutations.ts';
import { watchTransientText } from './changes/transient-text.ts';
import { askAgain, pendingProbes, takeListenerRoots, takeShadowHosts, watchNewElements } from './dom/cdp-probes.ts';
import { adoptRootsOf, closest, elementOf, numberOf, onShadowRead } from './dom/flat-tree.ts';
import { adoptFrame, contentBox, ownerOf } from './dom/frames.ts';
import { checkTyped, lostText, watchBlur } from './fields/blur-check.ts';
import { segments } from './fields/date-segments.ts';
import { copies, paste, rewrite, selectText } from './fields/editors.ts';
import { abilities, assign, slider } from './fields/fields.ts';
import { holds, textIn } from './fields/read-back.ts';
import { nextFrame, waitForIdle, watchDownloadLinks, watchReleases } from './idle/page-idle.ts';
import { cursor } from './overlay/cursor.ts';
import { extract, lookUp, markup, successors } from './queries/locate.ts';
import { allLines, markdown } from './queries/markdown.ts';
import { isPdf, source } from './queries/pdf.ts';
import { search, showsText } from './queries/search.ts';
import { cover, coverFrame, texts, uncover } from './secrets/screenshot-mask.ts';
import { watchSecrets } from './secrets/secrets.ts';
import { typeSecret } from './secrets/type-secret.ts';
import { beginChoice, findOption, refusedChoice } from './select/custom.ts';
import { choose, chosenInstead, matchOptions } from './select/native.ts';
import { diffSelection } from './select/selection-diff.ts';
import { botEvidence } from './snapshot/bot-evidence.ts';
import { capture, presentVersion } from './snapshot/capture.ts';
import { watchFixedBoxes } from './snapshot/fixed-boxes.ts';
import { forgetAll, watchRestyling } from './snapshot/line-cache.ts';

type Awaitable<Api> = {
  [Name in keyof Api]: Api[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Result | Promise<Result>
    : never;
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
  ...{ prepare, abilities, aim, aimThrough, elementAt, focused, focus, inspect, describe: describeNode },
  ...{ armPointer, armKeys, armAgainstKeys, armPress, disarm, beginWork },
  ...{ assign, paste, selectText, rewrite, copies, segments, holds, lostText, slider, watchDrag, dropped },
  ...{ matchOptions, choose, chosenInstead, beginChoice, findOption, refusedChoice, diffSelection },
  ...{ scroll, reveal, nextFrame, texts, cover, uncover, coverFrame, cursor },
  ...{ typeSecret, textIn, checkTyped, watchUpload, uploadOutcome },
  async waitForIdle(options) {
    const isIdle = await waitForIdle(options);
    if (isIdle && !options.brief && window !== top) signalIdle(presentVersion());
    return isIdle;
  },
  hasGesture: () => navigator.userActivation.isActive,
  ...{ takeListenerRoots, takeShadowHosts },
  pendingProbes() {
    flushChanges();
    return pendingProbes();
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
  watchBlur();
  watchSecrets();
  watchTransientText();
  watchDownloadLinks();
  watchFixedBoxes();
  watchNewElements();
  if (window !== top) watchForChange();
}

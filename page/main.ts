/** The entry of the script that runs in each frame's isolated world, where the page cannot see it. */

import { type PageApi, type PageNodeApi, WORLD } from '../core/page-api.ts';
import { guardInput } from './actions/input-guard.ts';
import { watchFocus } from './aria/focus.ts';
import { CONTROL_SELECTOR } from './aria/roles.ts';
import { markListening } from './aria/surfaces.ts';
import { signalIdle, watchForChange } from './changes/change-signal.ts';
import { watchLatestInput } from './changes/latest-input.ts';
import { observe, observeDocument } from './changes/mutations.ts';
import { watchTransientText } from './changes/transient-text.ts';
import { askAgain, watchNewElements } from './dom/cdp-probes.ts';
import { adoptRootsOf, closest, elementOf, numberOf, onShadowRead } from './dom/flat-tree.ts';
import { adoptFrame, contentBox, ownerOf } from './dom/frames.ts';
import { readStylesEarly } from './dom/style-rules.ts';
import { watchBlur } from './fields/blur-check.ts';
import { watchHumanInput } from './gate/human-input.ts';
import { waitForIdle, watchDownloadLinks, watchReleases } from './idle/page-idle.ts';
import * as methods from './methods.ts';
import { watchPermissions } from './permissions/watch.ts';
import { watchSecrets } from './secrets/secrets.ts';
import { presentVersion } from './snapshot/capture.ts';
import { watchFixedBoxes } from './snapshot/fixed-boxes.ts';
import { forgetAll, watchRestyling } from './snapshot/line-cache.ts';

type Awaitable<Api> = {
  [Name in keyof Api]: Api[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Result | Promise<Result>
    : never;
};

const api: Awaitable<PageApi> & PageNodeApi = {
  ...methods,
  async waitForIdle(options) {
    const isIdle = await waitForIdle(options);
    if (isIdle && !options.brief && window !== top) signalIdle(presentVersion());
    return isIdle;
  },
  title: () => document.title,
  hasGesture: () => navigator.userActivation.isActive,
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
    return numberOf(closest(element, CONTROL_SELECTOR) ?? element);
  },
};

if (!Object.hasOwn(globalThis, WORLD)) {
  Object.defineProperty(globalThis, WORLD, { value: api });
  observeDocument();
  onShadowRead(observe);
  watchRestyling();
  watchReleases();
  watchFocus();
  watchHumanInput();
  guardInput();
  watchBlur();
  watchSecrets();
  watchPermissions();
  watchTransientText();
  watchLatestInput();
  watchDownloadLinks();
  watchFixedBoxes();
  readStylesEarly();
  watchNewElements();
  if (window !== top) watchForChange();
}

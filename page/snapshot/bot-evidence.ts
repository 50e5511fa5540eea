import type { BotEvidence } from '../../core/bot-evidence.ts';
import { BOT_RULES, type BotRule } from '../../core/bot-signals.ts';
import { isRendered } from '../dom/visibility.ts';

const RULES: readonly BotRule[] = Object.values(BOT_RULES);
const SELECTORS = RULES.flatMap(({ signals }) =>
  signals.flatMap((signal) => ('element' in signal ? signal.element : [])),
);
const TOKEN_FIELDS = RULES.flatMap(({ token }) => token ?? []);

/** A page that stands in for the real one has fewer elements than this. */
const INTERSTITIAL_ELEMENTS = 150;
const MOST_FRAMES = 50;
const LONGEST_URL = 1_000;

/** Widgets keep their puzzle ready in a frame that is hidden, tiny or far off the page. */
function isOnShow(frame: Element): boolean {
  if (!isRendered(frame)) return false;
  const { width, height, right, bottom } = frame.getBoundingClientRect();
  return width > 20 && height > 20 && right + scrollX > 0 && bottom + scrollY > 0;
}

/** In quirks mode a query for an id walks the whole document. */
function isPresent(selector: string): boolean {
  const found = /^#[\w-]+$/.test(selector)
    ? [document.getElementById(selector.slice(1))]
    : document.querySelectorAll(selector);
  return [...found].some((element) => element && isRendered(element));
}

function holdsToken(name: string): boolean {
  const fields = [...document.getElementsByName(name)];
  return fields.length > 0 && fields.every((field) => 'value' in field && Boolean(field.value));
}

export function botEvidence(): BotEvidence {
  const small = document.getElementsByTagName('*').item(INTERSTITIAL_ELEMENTS) === null;
  // `window.length` counts frames without a walk over the document.
  const frames = window.length > 0 ? [...document.querySelectorAll('iframe')].slice(0, MOST_FRAMES) : [];
  return {
    title: document.title.slice(0, 100),
    // One query for each: Chrome has a fast path for a lone class, and none for a list.
    elements: SELECTORS.filter(isPresent),
    frames: frames.map((frame) => ({ url: frame.src.slice(0, LONGEST_URL), shown: isOnShow(frame) })),
    scripts: small
      ? [...document.querySelectorAll<HTMLScriptElement>('script[src]')].map(({ src }) => src.slice(0, LONGEST_URL))
      : [],
    tokens: TOKEN_FIELDS.filter(holdsToken),
  };
}

import type { PageApi } from '../../core/page-api.ts';
import type { Point } from '../../core/view.ts';
import { createOverlay, styled } from './overlay.ts';

const SVG = 'http://www.w3.org/2000/svg';
const ACTING = '#5b4bdb';
const WAITING = '#b45309';
const GLIDE_MS = 160;
/** The page is the person's own, and an agent may leave without a word. The mark lasts as long as a handoff can. */
const LINGER_MS = { acting: 20_000, waiting: 15 * 60_000 };
/** What the mark needs to the right of the arrow and below it. */
const MARK_ROOM = { x: 140, y: 50 };

interface Drawing {
  host: HTMLElement;
  /** Holds every part. It is inside the closed root, so changing its style is no mutation that a page can see. */
  layer: HTMLElement;
  arrow: SVGElement;
  mark: HTMLElement;
  at: Point;
  expiry?: ReturnType<typeof setTimeout>;
}

let drawn: Drawing | undefined;
let hidden = false;

const box = (css: string) => styled(document.createElement('div'), `position:absolute;left:0;top:0;${css}`);
const place = ({ x, y }: Point) => `${x}px ${y}px`;

function drawArrow(): SVGElement {
  const arrow = styled(
    document.createElementNS(SVG, 'svg'),
    'position:absolute;left:-2px;top:-2px;width:26px;height:26px;filter:drop-shadow(0 1px 2px #0006)',
  );
  arrow.setAttribute('viewBox', '0 0 24 24');
  const path = styled(
    document.createElementNS(SVG, 'path'),
    'fill:currentColor;stroke:#fff;stroke-width:1.5;stroke-linejoin:round',
  );
  path.setAttribute('d', 'M1.5 1.5 8.5 21l3.2-8.3L20 9.5Z');
  arrow.append(path);
  return arrow;
}

function draw(): Drawing {
  const { host, root } = createOverlay();
  const arrow = drawArrow();
  const mark = box(
    `padding:3px 10px;border:1.5px solid #fff;border-radius:13px;background:${WAITING};color:#fff;` +
      'box-shadow:0 1px 3px #0005;font:600 12px/16px system-ui,sans-serif;white-space:nowrap',
  );
  mark.textContent = 'Waiting for you';
  const layer = root.appendChild(box(''));
  layer.append(mark, arrow);
  return { host, layer, arrow, mark, at: { x: innerWidth / 2, y: innerHeight / 2 } };
}

function ripple({ layer }: Drawing, point: Point, still: boolean): void {
  const ring = box(
    `margin:-18px;width:30px;height:30px;border:3px solid;border-radius:50%;opacity:0;translate:${place(point)}`,
  );
  layer.prepend(ring);
  const frames = still ? { opacity: [1, 1] } : { opacity: [0.9, 0], scale: [0.3, 1.4] };
  ring.animate(frames, { duration: 500, delay: still ? 0 : GLIDE_MS }).onfinish = () => ring.remove();
}

/** Beside the arrow, on whichever side keeps it in the window. */
function placeMark(mark: HTMLElement, { x, y }: Point): void {
  const left = x + MARK_ROOM.x > innerWidth ? `calc(${x - 8}px - 100%)` : `${x + 18}px`;
  const top = y + MARK_ROOM.y > innerHeight ? y - 32 : y + 22;
  mark.style.translate = `${left} ${top}px`;
}

/** Shows the person at the window where the agent acts, and when it waits for them. Input never waits for it. */
export const cursor: PageApi['cursor'] = ({ point, waiting }) => {
  if (!drawn?.host.isConnected) {
    if (!point && !waiting) return;
    drawn = draw();
  }
  const { host, layer, arrow, mark, at } = drawn;
  // Shown anew, it rises above any modal that has opened since.
  host.hidePopover();
  host.showPopover();
  // Points are the viewport's, whatever zoom the page's root has.
  layer.style.zoom = String(1 / (host.currentCSSZoom ?? 1));
  layer.style.color = waiting ? WAITING : ACTING;
  setCursorHidden(hidden);

  const to = point ?? at;
  const still = matchMedia('(prefers-reduced-motion: reduce)').matches;
  arrow.style.translate = place(to);
  if (!still) arrow.animate({ translate: [place(at), place(to)] }, { duration: GLIDE_MS, easing: 'ease-out' });
  if (point) ripple(drawn, point, still);
  mark.hidden = !waiting;
  placeMark(mark, to);
  drawn.at = to;
  clearTimeout(drawn.expiry);
  drawn.expiry = setTimeout(() => host.remove(), waiting ? LINGER_MS.waiting : LINGER_MS.acting);
};

/** For the time of a screenshot. What is drawn meanwhile is hidden too. */
export function setCursorHidden(hide: boolean): void {
  hidden = hide;
  if (drawn) drawn.layer.style.visibility = hide ? 'hidden' : '';
}

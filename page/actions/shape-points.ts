/** Points on what does not fill its box: the links of an image map, and the shapes of a drawing. */
import type { Point } from '../../core/view.ts';
import { pictureOf } from '../dom/image-map.ts';

/** Where across a shape to try, as fractions. */
const LEVELS = [0.5, 0.3, 0.7, 0.1, 0.9];
const OUTLINE_SAMPLES = 16;
/** How far inside an outline to try, in pixels. The deepest point is the safest. */
const DEPTHS = [12, 5, 2, 1];
const MOST_SHAPES = 5;

/** The corners of an area, in its picture's pixels. A circle has those of a diamond. */
function cornersOf(area: HTMLAreaElement, picture: HTMLImageElement): Point[] {
  const numbers = (area.coords.match(/-?[\d.]+/g) ?? []).map(Number);
  const [a = 0, b = 0, c = 0, d = 0] = numbers;
  const paired = (flat: number[]) => flat.flatMap((x, i) => (i % 2 === 0 ? { x, y: flat[i + 1] ?? 0 } : []));
  const { width, height } = picture;
  if (/^poly/i.test(area.shape)) return paired(numbers);
  if (/^circ/i.test(area.shape)) return paired([a, b - c, a + c, b, a, b + c, a - c, b]);
  return paired(/^default/i.test(area.shape) ? [0, 0, width, 0, width, height, 0, height] : [a, b, c, b, c, d, a, d]);
}

/** Points along the stretches of level lines that lie inside a polygon. */
function pointsInPolygon(corners: Point[]): Point[] {
  const heights = corners.map(({ y }) => y);
  const [top, bottom] = [Math.min(...heights), Math.max(...heights)];
  const stretches = LEVELS.flatMap((level) => {
    const y = top + (bottom - top) * level;
    const crossings = corners
      .flatMap((from, i) => {
        const to = corners.at(i - 1) ?? from;
        return from.y > y === to.y > y ? [] : from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y);
      })
      .sort((left, right) => left - right);
    return crossings.flatMap((x, i) => (i % 2 === 0 ? { x, y, length: (crossings[i + 1] ?? x) - x } : []));
  });
  return LEVELS.flatMap((level) => stretches.map(({ x, y, length }) => ({ x: x + length * level, y })));
}

function pointsInArea(area: HTMLAreaElement): Point[] {
  const picture = pictureOf(area);
  if (!picture) return [];
  const { left, top, width } = picture.getBoundingClientRect();
  const scale = width / picture.offsetWidth;
  return pointsInPolygon(cornersOf(area, picture)).map(({ x, y }) => ({ x: left + x * scale, y: top + y * scale }));
}

/** Points a little way inside the outline, then those on it, where a line that has no fill is drawn. */
function pointsInDrawing(shape: SVGGeometryElement): Point[] {
  const matrix = shape.checkVisibility() ? shape.getScreenCTM() : null;
  const length = matrix ? shape.getTotalLength() : 0;
  if (!matrix || length === 0) return [];
  const pixel = 1 / Math.hypot(matrix.a, matrix.b);
  const outline = Array.from({ length: OUTLINE_SAMPLES }, (_, i) => {
    // From the middle on, since the ends of a line mostly lie under what it joins.
    const along = (length * (((i + OUTLINE_SAMPLES / 2) % OUTLINE_SAMPLES) + 0.5)) / OUTLINE_SAMPLES;
    const [{ x, y }, ahead] = [shape.getPointAtLength(along), shape.getPointAtLength(along + length / 1_000)];
    const angle = Math.atan2(ahead.y - y, ahead.x - x);
    return (depth: number) => ({ x: x - Math.sin(angle) * depth * pixel, y: y + Math.cos(angle) * depth * pixel });
  });
  const isInside = (at: (depth: number) => Point, depth: number) =>
    shape.isPointInFill(at(depth)) && shape.isPointInFill(at(depth * 2));
  const depths = getComputedStyle(shape).fill === 'none' ? [] : DEPTHS.flatMap((depth) => [depth, -depth]);
  const inner = depths.flatMap((depth) => outline.flatMap((at) => (isInside(at, depth) ? at(depth) : [])));
  return [...inner.slice(0, OUTLINE_SAMPLES * 2), ...outline.map((at) => at(0))].map((point) => {
    const { x, y } = DOMPoint.fromPoint(point).matrixTransform(matrix);
    return { x, y };
  });
}

/** None for an element that is no shape and no group of shapes. */
export function pointsInShape(element: Element): Point[] {
  if (element instanceof HTMLAreaElement) return pointsInArea(element);
  if (!(element instanceof SVGElement)) return [];
  return [element, ...element.querySelectorAll('*')]
    .filter((each) => each instanceof SVGGeometryElement)
    .slice(0, MOST_SHAPES)
    .flatMap(pointsInDrawing);
}

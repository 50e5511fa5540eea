const painted = new Map<string, number[]>();

/** Chrome keeps a colour such as oklch() in its own space, and only painting it gives its channels. */
export function channels(colour: string): number[] {
  if (colour.startsWith('rgb')) return colour.match(/[\d.]+/g)?.map(Number) ?? [];
  const known = painted.get(colour);
  const canvas = known ? null : new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!canvas) return known ?? [];
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, 1, 1);
  const levels = [...canvas.getImageData(0, 0, 1, 1).data].map((level, i) => (i === 3 ? level / 255 : level));
  painted.set(colour, levels);
  return levels;
}

export const alphaOf = (colour: string): number => channels(colour)[3] ?? 1;

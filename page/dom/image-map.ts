/** The picture that an image map's link is a part of. */
export function pictureOf(area: HTMLAreaElement): HTMLImageElement | undefined {
  return [...document.images].find(({ useMap }) => useMap === `#${area.closest('map')?.name}`);
}

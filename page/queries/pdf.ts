import { LIMITS } from '../../core/limits.ts';

export function isPdf(): boolean {
  return document.contentType === 'application/pdf';
}

/** From a blob or from Chrome's cache. The server is never asked again, since that may issue another document. */
export async function source(): Promise<string> {
  const blob = await (await fetch(location.href, { cache: 'only-if-cached', mode: 'same-origin' })).blob();
  if (blob.size > LIMITS.pdfBytes) throw new Error(`The PDF is over the limit of ${LIMITS.pdfBytes / 1e6} MB.`);
  const reader = new FileReader();
  await new Promise((resolve) => Object.assign(reader, { onloadend: resolve }).readAsDataURL(blob));
  return String(reader.result).split(',')[1] ?? '';
}

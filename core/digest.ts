/** A number that changes with a text. It tells texts apart, and is no protection against a forger. */
export function digestOf(text: string): number {
  let digest = 0;
  for (let i = 0; i < text.length; i++) digest = (Math.imul(digest, 31) + text.charCodeAt(i)) | 0;
  return digest;
}

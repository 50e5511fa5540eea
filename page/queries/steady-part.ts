/** The part of a message that holds in another run: a number that nobody typed may be a count, a time, a new record's or a key. */
export function steadyPart(message: string, typed: string[]): string | undefined {
  const own = typed.filter((value) => message.includes(value));
  const masked = own.reduce((text, value) => text.replaceAll(value, 'x'.repeat(value.length)), message);
  const parts = [...masked.matchAll(/(?<=^|\s)[^\s\d]+(?: [^\s\d]+(?=\s|$))*(?=\s|$)/g)].map(({ 0: part, index }) =>
    message
      .slice(index, index + part.length)
      .replace(/[.:,;]$/, (end) => (own.some((value) => value.endsWith(end)) ? end : '')),
  );
  const worth = (part: string) => part.length + (own.some((value) => part.includes(value)) ? 1_000 : 0);
  return parts
    .filter((part) => /\p{L}{2}|[^\0-\x7f]/u.test(part) || own.includes(part))
    .sort((a, b) => worth(b) - worth(a))[0];
}

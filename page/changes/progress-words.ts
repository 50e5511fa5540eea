const UNDER_WAY =
  /^(loading|please wait|one moment|just a moment|starting|initiali[sz]ing|connecting|redirecting)\b|^\S+ing\b.{0,60}(\.\.\.|…)/i;

/** Words that say only that something is under way. */
export const tellsOfProgress = (text: string): boolean => UNDER_WAY.test(text);

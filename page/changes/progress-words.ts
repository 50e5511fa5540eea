const UNDER_WAY =
  /^(loading|please wait|one moment|just a moment|starting|initiali[sz]ing|connecting|redirecting)\b|^\S+ing\b.{0,60}(\.\.\.|…)/i;
/** A figure, a trailing off, or the one word of a status bar. "Warning" and "Missing" are news. */
const CHATTER =
  /^\P{L}*$|(\.\.\.|…)$|(^|[|:] ?)(busy|pending|(auto-?|re)?(connect|initiali[sz]|start|load|sav|send|runn|work|process|search|sync|updat|upload|wait)ing( started)?)\.?$/iu;

/** Words that say only that something is under way. */
export const tellsOfProgress = (text: string): boolean => UNDER_WAY.test(text);

/** Text that is worth nothing once it has gone. */
export const isChatter = (text: string): boolean => CHATTER.test(text) || tellsOfProgress(text);

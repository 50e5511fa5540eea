/** Stands in a page's text for content that is transparent until a person scrolls to it. */
export const LEFT_OUT = '(left out: content that may show only when scrolled to; scroll, then read again)';

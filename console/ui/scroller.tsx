import type { ComponentProps } from 'react';

/** A box that scrolls, by keyboard too. */
export function Scroller({ label, ...props }: ComponentProps<'section'> & { label: string }) {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: Safari gives a scroller no focus by itself
  return <section aria-label={label} tabIndex={0} {...props} />;
}

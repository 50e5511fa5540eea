/** The one element that Reins adds to a page. Its root is closed, and it takes no input and no room. */
export const OVERLAY_TAG = 'REINS-OVERLAY';

export interface Overlay {
  host: HTMLElement;
  root: ShadowRoot;
}

/** Styles are set through the CSSOM, which a content security policy does not restrict. */
export function styled<Drawn extends HTMLElement | SVGElement>(element: Drawn, css: string): Drawn {
  element.style.cssText = css;
  return element;
}

/** An empty layer above everything, open modals included. */
export function createOverlay(): Overlay {
  const css =
    'all:initial;position:fixed;left:0;top:0;width:0;height:0;overflow:visible;pointer-events:none;z-index:2147483647';
  const host = styled(document.createElement(OVERLAY_TAG), css.replaceAll(';', '!important;'));
  host.popover = 'manual';
  host.ariaHidden = 'true';
  const root = host.attachShadow({ mode: 'closed' });
  // A page's own `::backdrop` rule would paint over the whole window. A constructed sheet passes any policy too.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(':host::backdrop,:host::before,:host::after{display:none!important}');
  root.adoptedStyleSheets = [sheet];
  document.documentElement.append(host);
  host.showPopover();
  return { host, root };
}

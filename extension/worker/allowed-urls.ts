const DOMAINS = new Set([
  'Accessibility',
  'DOM',
  'DOMDebugger',
  'Emulation',
  'Fetch',
  'IO',
  'Input',
  'Inspector',
  'Log',
  'Network',
  'Overlay',
  'Page',
  'Performance',
  'Runtime',
  'WebMCP',
]);

/** Of the Target domain, only these stay within the tab. */
const TARGET_METHODS = new Set(['Target.setAutoAttach', 'Target.detachFromTarget']);

/** Methods of the domains above that read or change the whole profile. */
const PROFILE_WIDE = /Cookie|^Network\.clearBrowserCache$|^Page\.setDownloadBehavior$/;

export const OUT_OF_REACH = 'The agent can use only http and https pages, never those of the browser or an extension.';

/** A tab has no URL until its first page commits. */
export function isReachable(url: string): boolean {
  return /^(?:$|about:blank(?:$|[?#])|(?:blob:)?https?:\/\/)/i.test(url);
}

/** Why a command may not go to a tab, if it may not. */
export function refusalOf(method: string, params: { url?: unknown }): string | undefined {
  const [domain = ''] = method.split('.');
  const relayed = DOMAINS.has(domain) ? !PROFILE_WIDE.test(method) : TARGET_METHODS.has(method);
  if (!relayed) return `The extension does not relay ${method}.`;
  const loads = method === 'Page.navigate' || method === 'Network.loadNetworkResource';
  return loads && !isReachable(String(params.url)) ? OUT_OF_REACH : undefined;
}

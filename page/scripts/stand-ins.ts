/** V8 does not know that these methods only read. Each is written anew from ones that it does know. */

/** What was looked up ahead of the script, outside the check. */
const ahead = {
  media: new Map<string, boolean>(),
  entries: [] as Record<string, unknown>[],
  /** The computed styles of the root, the body and `el`, and in each the custom properties that the script names. */
  styles: new Map<Element, CSSStyleDeclaration>(),
  custom: new Map<CSSStyleDeclaration, Map<string, string>>(),
};

const native = {
  matchMedia: matchMedia.bind(window),
  getComputedStyle: getComputedStyle.bind(window),
  getPropertyValue: CSSStyleDeclaration.prototype.getPropertyValue,
  getEntries: performance.getEntries.bind(performance),
};

/** `literals` are the strings in the script's source, among which are its media queries and custom properties. */
export function lookAhead(literals: string[], element: Element | undefined): void {
  const elements = [document.documentElement, document.body, element].flatMap((each) => each ?? []);
  const names = literals.filter((text) => text.startsWith('--'));
  const valuesIn = (style: CSSStyleDeclaration) =>
    new Map(names.map((name) => [name, native.getPropertyValue.call(style, name)]));
  ahead.media = new Map(literals.map((text) => [text, native.matchMedia(text).matches]));
  ahead.entries = JSON.parse(JSON.stringify(native.getEntries()));
  ahead.styles = new Map(elements.map((each) => [each, native.getComputedStyle(each)]));
  ahead.custom = new Map([...ahead.styles.values()].map((style) => [style, valuesIn(style)]));
}

function rootOf(node: Node): Node {
  return node.parentNode ? rootOf(node.parentNode) : node;
}

function matchesOf(element: Element, selector: string): Element[] {
  const root = rootOf(element);
  return root instanceof Document || root instanceof DocumentFragment || root instanceof Element
    ? Array.from(root.querySelectorAll(selector))
    : [];
}

function getElementById(this: ParentNode, id: string): Element | null {
  return this.querySelector(`[id=${JSON.stringify(String(id))}]`);
}

function assign(target: Record<string, unknown>, entries: Iterable<readonly [string, unknown]>) {
  for (const [name, value] of entries) target[name] = value;
  return target;
}

/** `halt` ends the script, which then counts as more than a reading. */
export function installStandIns(halt: () => never): void {
  const nothingElse = new Proxy({}, { get: halt, has: halt });
  Object.assign(Document.prototype, { getElementById });
  Object.assign(DocumentFragment.prototype, { getElementById });
  Object.assign(Node.prototype, {
    getRootNode(this: Node, options?: GetRootNodeOptions) {
      return options?.composed ? halt() : rootOf(this);
    },
  });
  Object.assign(Element.prototype, {
    matches(this: Element, selector: string) {
      return matchesOf(this, selector).includes(this);
    },
    closest(this: Element, selector: string) {
      return matchesOf(this, selector).findLast((each) => each.contains(this)) ?? null;
    },
    getClientRects(this: Element) {
      const isInline = native.getComputedStyle(this).display === 'inline';
      return this.checkVisibility() ? (isInline ? halt() : [this.getBoundingClientRect()]) : [];
    },
    /** An empty copy is how a script gets an element's own tag, and it is good for nothing else here. */
    cloneNode(this: Element, isDeep?: boolean) {
      const { outerHTML, innerHTML, localName } = this;
      const end = outerHTML.endsWith(`</${localName}>`) ? `</${localName}>` : '';
      const value = isDeep ? outerHTML : outerHTML.slice(0, outerHTML.length - end.length - innerHTML.length) + end;
      return Object.create(nothingElse, { outerHTML: { value } });
    },
    checkVisibility(this: Element, options?: CheckVisibilityOptions) {
      // Only an element that is laid out has a box, or a place.
      const { x, y, width, height } = this.getBoundingClientRect();
      return options || this.closest('details:not([open])') ? halt() : Boolean(x || y || width || height);
    },
  });
  Object.assign(CSSStyleDeclaration.prototype, {
    getPropertyValue(this: CSSStyleDeclaration & Record<string, unknown>, name: string) {
      return name.startsWith('--') ? (ahead.custom.get(this)?.get(name) ?? halt()) : String(this[name] ?? '');
    },
  });
  Object.assign(String.prototype, {
    matchAll(this: string, pattern: RegExp) {
      const found: unknown[] = [];
      const own = new RegExp(pattern);
      for (let match = own.exec(this); match; match = own.exec(this))
        found.push(match[0] && own.flags.includes('g') ? match : halt());
      return found;
    },
  });
  const entriesWith = (field: string) => (value: string) => ahead.entries.filter((entry) => entry[field] === value);
  Object.assign(Performance.prototype, {
    getEntries: () => [...ahead.entries],
    getEntriesByType: entriesWith('entryType'),
    getEntriesByName: entriesWith('name'),
  });
  Object.assign(DOMRectReadOnly.prototype, {
    toJSON(this: DOMRectReadOnly) {
      const { x, y, width, height, top, right, bottom, left } = this;
      return { x, y, width, height, top, right, bottom, left };
    },
  });
  Object.assign(globalThis, {
    matchMedia: (media: string) => ({ media, matches: ahead.media.get(media) ?? halt() }),
    getComputedStyle: (element: Element, pseudo?: string) =>
      (!pseudo && ahead.styles.get(element)) || native.getComputedStyle(element, pseudo),
  });
  Object.assign(Object, {
    fromEntries: (entries: Iterable<[string, unknown]>) => assign({}, entries),
    assign: (target: Record<string, unknown>, ...sources: object[]) =>
      assign(
        target,
        sources.flatMap((source) => Object.entries(source ?? {})),
      ),
  });
}

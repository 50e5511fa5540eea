/**
 * Sets up the isolated world in which an agent's script may read the document unasked. V8 stops such a script at its
 * first side effect. Here, whatever else it must not do becomes one: to reach cookies, storage or another window, and to
 * ask for something of the page's own, which in this world would only seem to be absent.
 */
import { READER_WORLD } from '../../core/script-api.ts';
import { installStandIns, lookAhead } from './stand-ins.ts';
import { toJson } from './to-json.ts';

/** The globals in lower case that a reading may use. Those in upper case are the language's and the DOM's classes. */
const READABLE = `document location navigator screen performance visualViewport origin isSecureContext undefined
  innerWidth innerHeight outerWidth outerHeight scrollX scrollY pageXOffset pageYOffset devicePixelRatio
  getComputedStyle getSelection matchMedia parseInt parseFloat isNaN isFinite
  encodeURI encodeURIComponent decodeURI decodeURIComponent`.split(/\s+/);
const SELF = ['window', 'self', 'globalThis'];
/** The members that lead out of the document. Another window's classes would have none of the changes made here. */
const EXITS = ['cookie', 'defaultView', 'contentWindow', 'contentDocument', 'getSVGDocument'];

/** `Function` compiles code, and the prototypes of `Window` give each named frame. */
const WITHHELD = ['Function', 'Window'];

const state = { halts: 0, element: undefined as Element | undefined };

/** No `catch` in the script can undo this, as it could an exception. */
function halt(): never {
  state.halts++;
  throw new Error('This is more than a reading.');
}

const globals = globalThis as unknown as Record<string, unknown>;

function closeExits(prototypes: object[]): void {
  // Code that is compiled from a text would have the real window as its scope.
  for (const kind of [() => {}, async () => {}, function* () {}, async function* () {}])
    Object.defineProperty(Object.getPrototypeOf(kind), 'constructor', { get: halt });
  for (const prototype of prototypes)
    for (const name of EXITS) if (Object.hasOwn(prototype, name)) Object.defineProperty(prototype, name, { get: halt });
}

/** A member that no class of the DOM has, or any that a custom element lacks here, is one that the page has added. */
function noticeAdditions(prototypes: object[]): void {
  const known = new Set([...prototypes.flatMap((each) => Object.getOwnPropertyNames(each)), 'then', 'toJSON']);
  const inherited = EventTarget.prototype as unknown as Record<string | symbol, unknown>;
  const isAdded = (name: string | symbol) => typeof name === 'string' && !(name in inherited) && !known.has(name);
  const isCustom = (node: unknown) => node instanceof Element && node.localName.includes('-');
  const lookUp: ProxyHandler<typeof inherited> = {
    get: (_, name, node) =>
      name in inherited || typeof name === 'symbol'
        ? inherited[name]
        : isAdded(name) || isCustom(node)
          ? halt()
          : undefined,
    has: (_, name) => (isAdded(name) ? halt() : name in inherited),
  };
  Object.setPrototypeOf(Node.prototype, new Proxy(Object.create(inherited), lookUp));
  // The page's handlers, too, belong to its own world.
  for (const prototype of prototypes)
    for (const name of Object.getOwnPropertyNames(prototype))
      if (name.startsWith('on') && Object.getOwnPropertyDescriptor(prototype, name)?.set)
        Object.defineProperty(prototype, name, { get: halt });
}

/** The script's only scope, and its `window`. */
function createScope(names: string[]): object {
  const values = new Set(names);
  const scope: object = new Proxy(Object.create(null), {
    has: (_, name) => typeof name === 'string' && (values.has(name) || SELF.includes(name) || halt()),
    get(_, name) {
      if (typeof name === 'symbol') return name === Symbol.toStringTag ? 'Window' : undefined;
      if (SELF.includes(name)) return scope;
      return values.has(name) ? globals[name] : halt();
    },
    ownKeys: halt,
    getOwnPropertyDescriptor: halt,
  });
  return scope;
}

if (!Object.hasOwn(globalThis, READER_WORLD)) {
  const classes = Object.getOwnPropertyNames(globalThis).filter(
    (name) => /^[A-Z]/.test(name) && !WITHHELD.includes(name),
  );
  const prototypes = classes.flatMap((name) => {
    const made = globals[name];
    return typeof made === 'function' && (made === Node || made.prototype instanceof Node)
      ? (made.prototype as object)
      : [];
  });
  Object.assign(globalThis, { getSelection: getSelection.bind(window) });
  installStandIns(halt);
  closeExits(prototypes);
  noticeAdditions(prototypes);
  const reader = {
    scope: createScope([...classes, ...READABLE]),
    prepare(literals: string[], element?: Element) {
      state.element = element;
      lookAhead(literals, element);
    },
    read(script: (el: Element | undefined) => unknown): string {
      const given = script(state.element);
      const value = typeof given === 'function' ? given(state.element) : given;
      // Its `then` would run only later, outside the check.
      const isLater = typeof value === 'object' && value !== null && 'then' in value;
      return isLater ? halt() : toJson(value, true);
    },
  };
  Object.defineProperty(globalThis, READER_WORLD, { value: reader });
}

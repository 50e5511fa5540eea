import type { Protocol } from 'devtools-protocol';
import type { NodeAddress } from '../core/action.ts';
import { type Clock, within } from '../core/clock.ts';
import { PageError } from '../core/failure.ts';
import { type PageApi, type PageNodeApi, WORLD } from '../core/page-api.ts';
import { ping, type Session } from './connection.ts';

/** Results travel as one JSON string, which costs a third of what CDP's own serialising does. */
const CALL = `async function(name, args) { return JSON.stringify({ page: await ${WORLD}[name](...JSON.parse(args)) }) }`;
const CALL_WITH_NODES = `function(name, ...args) { return ${WORLD}[name](...args) }`;
/** How a result of the page script begins, by which the scrubber knows to look inside it. */
export const PAGE_RESULT = '{"page"';

/** The methods that may hold a large page for long. */
const WALKS = new Set<keyof PageApi>([
  'capture',
  'search',
  'markdown',
  'allLines',
  'showsText',
  'lookUp',
  'successors',
  'extract',
  'texts',
]);

interface World {
  id: number;
  uniqueId: string;
}

function resultOf({ result, exceptionDetails }: Protocol.Runtime.CallFunctionOnResponse) {
  const said = exceptionDetails && (exceptionDetails.exception?.description?.split('\n')[0] ?? exceptionDetails.text);
  // A world is announced a moment before it has the script.
  if (said) throw said.endsWith(`${WORLD} is not defined`) ? new PageError(said) : new Error(said);
  return result;
}

/** Calls a method of the page script in one isolated world. */
export async function callPage<Name extends keyof PageApi>(
  session: Session,
  world: string,
  name: Name,
  args: Parameters<PageApi[Name]>,
): Promise<ReturnType<PageApi[Name]>> {
  const response = await session.send('Runtime.callFunctionOn', {
    uniqueContextId: world,
    functionDeclaration: CALL,
    arguments: [{ value: name }, { value: JSON.stringify(args) }],
    awaitPromise: true,
  });
  return JSON.parse(resultOf(response).value).page;
}

/** A frame, and the page script in its present document. */
export class PageFrame {
  url = '';
  /** Its registrable domain, by Chrome's list of public suffixes. An IP address or a bare host name has none. */
  domain = '';
  /** The document failed to load, and Chrome's error page stands in for it. */
  unreachable = false;
  /** A third party, such as an extension, has run scripts in a world of its own, in this frame or one inside it. */
  hasForeignWorld = false;
  /** Names the present document. It changes whenever the world does, and is never used again. */
  doc = '';
  /** The child frames whose elements the page script knows. */
  readonly adopted = new Set<string>();
  /** How many of the `WALKS` are under way. */
  walks = 0;
  /** A question has outlasted its asker's patience, and is still unanswered. */
  isSilent = false;
  #world: World | undefined;
  #making: Promise<World> | undefined;

  constructor(
    readonly id: string,
    public session: Session,
    public parent: PageFrame | undefined,
    private readonly installScript: (session: Session, world: number) => Promise<unknown>,
  ) {}

  get knownWorld(): World | undefined {
    return this.#world;
  }

  /** The frame, then each one above it. */
  get lineage(): PageFrame[] {
    return [this, ...(this.parent?.lineage ?? [])];
  }

  setWorld(world: World | undefined, doc: string): void {
    this.#world = world;
    this.doc = doc;
    this.isSilent = false;
    this.adopted.clear();
  }

  addressOf(node: number): NodeAddress {
    return { frame: this.id, doc: this.doc, node };
  }

  /** A document that never ran a script, such as a blank frame, has no world until one is asked for. */
  async world(): Promise<World> {
    if (this.#world && !this.#making) return this.#world;
    this.#making ??= this.#makeWorld().finally(() => {
      this.#making = undefined;
    });
    return this.#making;
  }

  async #makeWorld(): Promise<World> {
    const { executionContextId } = await this.session.send('Page.createIsolatedWorld', {
      frameId: this.id,
      worldName: WORLD,
    });
    await this.installScript(this.session, executionContextId);
    if (!this.#world) throw new PageError('The frame has no document yet.');
    return this.#world;
  }

  /** Sends at once when the world is known, so that calls and input reach Chrome in the order written. */
  call<Name extends keyof PageApi>(name: Name, ...args: Parameters<PageApi[Name]>): Promise<ReturnType<PageApi[Name]>> {
    const send = (world: World) => {
      const ask = () => callPage(this.session, world.uniqueId, name, args);
      return WALKS.has(name) ? this.#walk(ask) : ask();
    };
    return this.#world && !this.#making ? send(this.#world) : this.world().then(send);
  }

  /** A walk may wait behind the page's own script. It counts only from the answer to a ping that is sent just before it. */
  #walk<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
    const begun = ping(this.session).then(() => this.walks++);
    return ask().finally(() => void begun.then(() => this.walks--));
  }

  /** The answer, unless it takes longer than `ms`. A frame that a script holds is not waited for a second time. */
  async unlessSilent<Answer>(clock: Clock, ms: number, ask: () => Promise<Answer>): Promise<Answer | undefined> {
    if (this.isSilent) return undefined;
    const asking = ask();
    const answer = await within(clock, ms, asking);
    if (answer !== undefined) return answer;
    this.isSilent = true;
    asking.finally(() => (this.isSilent = false)).catch(() => {});
    return undefined;
  }

  /** Calls a method whose outcome does not matter. */
  tell<Name extends keyof PageApi>(name: Name, ...args: Parameters<PageApi[Name]>): void {
    this.call(name, ...args).catch(() => {});
  }

  async callWithNodes(
    name: keyof PageNodeApi,
    args: Protocol.Runtime.CallArgument[],
    more: Pick<Protocol.Runtime.CallFunctionOnRequest, 'serializationOptions'> = {},
  ): Promise<Protocol.Runtime.RemoteObject> {
    const { uniqueId } = await this.world();
    const params = {
      uniqueContextId: uniqueId,
      functionDeclaration: CALL_WITH_NODES,
      arguments: [{ value: name }, ...args],
    };
    return resultOf(await this.session.send('Runtime.callFunctionOn', { ...params, ...more }));
  }

  /** Hands CDP's nodes to a method of the page script. Nodes that have gone are left out. */
  async adopt(name: keyof PageNodeApi, nodes: number[], first: Protocol.Runtime.CallArgument[] = []): Promise<unknown> {
    const { id } = await this.world();
    const resolve = (backendNodeId: number) =>
      this.session.send('DOM.resolveNode', { backendNodeId, executionContextId: id, objectGroup: WORLD });
    const resolved = await Promise.allSettled(nodes.map(resolve));
    const objects = resolved.flatMap((each) => (each.status === 'fulfilled' && each.value.object.objectId) || []);
    if (objects.length === 0) return undefined;
    const adopting = this.callWithNodes(name, [...first, ...objects.map((objectId) => ({ objectId }))]);
    return (await adopting.finally(() => this.session.post('Runtime.releaseObjectGroup', { objectGroup: WORLD })))
      .value;
  }
}

import type { PageFrame } from '../../cdp/page-frame.ts';
import type { PageNodeApi } from '../../core/page-api.ts';
import type { PendingProbes } from '../../core/view.ts';

const CLICK_EVENTS = new Set(['click', 'mousedown', 'mouseup', 'pointerdown', 'pointerup', 'dblclick', 'contextmenu']);
/** Handing a node over costs a round trip's work. Past these, a pointer cursor or find has to do. */
const FIRST_LISTENERS = 300;
const LAST_LISTENERS = 100;

const handedOver = new WeakMap<PageFrame, { doc: string; nodes: Set<number> }>();

interface SerializedNode {
  backendNodeId: number;
  shadowRoot?: { value?: { backendNodeId?: number } } | null;
}

/** Deep serialising is the one call that tells, for many elements at once, their ids and their shadow roots. */
async function take(frame: PageFrame, name: keyof PageNodeApi, ...args: boolean[]): Promise<SerializedNode[]> {
  const { deepSerializedValue, objectId } = await frame.callWithNodes(
    name,
    args.map((value) => ({ value })),
    {
      serializationOptions: {
        serialization: 'deep',
        additionalParameters: { maxNodeDepth: 0, includeShadowTree: 'all' },
      },
    },
  );
  if (objectId) frame.session.post('Runtime.releaseObject', { objectId });
  const elements: { value?: SerializedNode }[] = deepSerializedValue?.value ?? [];
  return elements.flatMap(({ value }) => value ?? []);
}

/**
 * With `pierce`, Chrome reports every world's listeners. Where a node has no wrapper in its listener's world, Chrome
 * makes one and files it under the asker's world: `instanceof` then fails, and a later collection crashes the tab.
 * So the asker is the page's own world, our script holds the few nodes that it listens on, and beside a foreign world
 * each shadow root is asked by itself, with no `pierce`.
 */
async function listeningNodes(frame: PageFrame): Promise<number[]> {
  const { session } = frame;
  // `pierce` also enters child frames. A node of theirs that is handed to this one's script is lost to their own.
  const pierce = !frame.hasForeignWorld && frame.adopted.size === 0;
  const roots = await take(frame, 'takeListenerRoots', !pierce);
  const under = async ({ backendNodeId }: SerializedNode) => {
    const { objectId } = (await session.send('DOM.resolveNode', { backendNodeId })).object;
    if (!objectId) return [];
    const asking = session.send('DOMDebugger.getEventListeners', { objectId, depth: -1, pierce });
    session.post('Runtime.releaseObject', { objectId });
    return (await asking).listeners;
  };
  // A root that the page has dropped meanwhile no longer resolves.
  const answers = await Promise.allSettled(roots.map(under));
  const listeners = answers.flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
  return listeners.flatMap(({ type, backendNodeId }) => (CLICK_EVENTS.has(type) && backendNodeId) || []);
}

async function adoptListeners(frame: PageFrame): Promise<boolean> {
  const listening = await listeningNodes(frame);
  const earlier = handedOver.get(frame);
  const known = earlier?.doc === frame.doc ? earlier : { doc: frame.doc, nodes: new Set<number>() };
  handedOver.set(frame, known);
  const fresh = [...new Set(listening)].filter((node) => !known.nodes.has(node));
  for (const node of fresh) known.nodes.add(node);
  await frame.adopt(
    'adoptListeners',
    fresh.filter((_, i) => i < FIRST_LISTENERS || i >= fresh.length - LAST_LISTENERS),
  );
  return fresh.length > 0;
}

async function adoptClosedRoots(frame: PageFrame): Promise<boolean> {
  const hosts = await take(frame, 'takeShadowHosts');
  const roots = hosts.flatMap(({ shadowRoot }) => shadowRoot?.value?.backendNodeId ?? []);
  await frame.adopt('adoptRoots', roots);
  return roots.length > 0;
}

/** Tells the page script what only CDP can see. Says whether any listeners or closed shadow roots were new to it. */
export async function resolveProbes(frame: PageFrame, { listenerRoots, shadowHosts }: PendingProbes) {
  const [listeners, roots] = await Promise.all([
    listenerRoots > 0 && adoptListeners(frame),
    shadowHosts > 0 && adoptClosedRoots(frame),
  ]);
  return { listeners, roots };
}

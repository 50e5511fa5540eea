import type { Protocol } from 'devtools-protocol';
import { GONE, type NodeAddress } from '../core/action.ts';
import { PageError, ReinsError } from '../core/failure.ts';
import { WORLD } from '../core/page-api.ts';
import { READER_WORLD } from '../core/script-api.ts';
import type { CdpEvent, Session } from './connection.ts';
import { PageFrame } from './page-frame.ts';

interface FrameTreeOptions {
  targetId: string;
  session: Session;
  /** Gives a name that no document of this engine has had. */
  nameDocument(): string;
  installScript(session: Session, world: number): Promise<unknown>;
}

/** Chrome never answers for a crashed frame. It gets its session back with its next document. */
function crashed({ id }: Session): Session {
  return { id, send: () => Promise.reject(new PageError('The frame has crashed.')), post() {} };
}

/** A tab's frames, and the sessions that they live in: one for the tab, and one for each cross-site frame. */
export class FrameTree {
  readonly main: PageFrame;
  readonly #frames = new Map<string, PageFrame>();
  readonly #sessions = new Map<string | undefined, Session>();

  constructor(private readonly options: FrameTreeOptions) {
    this.#sessions.set(options.session.id, options.session);
    this.main = this.#ensure(options.targetId, options.session);
  }

  get all(): PageFrame[] {
    return [...this.#frames.values()];
  }

  get sessions(): Session[] {
    return [...this.#sessions.values()];
  }

  get(id: string | undefined): PageFrame | undefined {
    return id === undefined ? undefined : this.#frames.get(id);
  }

  /** The frame of an element, while it still has that document. */
  frameOf(element: NodeAddress): PageFrame | undefined {
    const frame = this.get(element.frame);
    return frame?.doc === element.doc ? frame : undefined;
  }

  sessionOf(id: string | undefined): Session | undefined {
    return this.#sessions.get(id);
  }

  addSession(session: Session, { targetId, parentFrameId }: Protocol.Target.TargetInfo): void {
    this.#sessions.set(session.id, session);
    const frame = this.#ensure(targetId, session, parentFrameId);
    frame.session = session;
    this.#forgetWorld(frame);
  }

  addFrames({ frame, childFrames = [] }: Protocol.Page.FrameTree, session: Session): void {
    const known = this.#ensure(frame.id, session, frame.parentId);
    known.url ||= frame.url + (frame.urlFragment ?? '');
    known.domain ||= frame.domainAndRegistry;
    for (const child of childFrames) this.addFrames(child, session);
  }

  /** Makes the page script of a frame know which of its elements holds which child. */
  async adoptChildren(frame: PageFrame): Promise<void> {
    await frame.world();
    const unknown = this.all.filter((child) => child.parent === frame && !frame.adopted.has(child.id));
    const adopt = async ({ id }: PageFrame) => {
      const { backendNodeId } = await frame.session.send('DOM.getFrameOwner', { frameId: id });
      await frame.adopt('adoptFrame', [backendNodeId], [{ value: id }]);
      frame.adopted.add(id);
    };
    await Promise.allSettled(unknown.map(adopt));
  }

  apply(event: CdpEvent): void {
    const session = this.#sessions.get(event.sessionId);
    if (!session) return;
    switch (event.method) {
      case 'Page.frameAttached':
        return void this.#ensure(event.params.frameId, session, event.params.parentFrameId);
      case 'Page.frameNavigated': {
        const { id, parentId, url, urlFragment = '', unreachableUrl, domainAndRegistry: domain } = event.params.frame;
        const frame = this.#ensure(id, session, parentId);
        if (event.params.type === 'BackForwardCacheRestore') this.#restore(frame, session);
        else for (const child of this.all) if (child.parent === frame) this.#remove(child);
        return void Object.assign(frame, {
          session,
          domain,
          url: unreachableUrl ?? url + urlFragment,
          unreachable: unreachableUrl !== undefined,
        });
      }
      case 'Page.navigatedWithinDocument':
        return void Object.assign(this.get(event.params.frameId) ?? {}, { url: event.params.url });
      case 'Page.frameDetached':
        return void (event.params.reason === 'remove' && this.#remove(this.get(event.params.frameId)));
      case 'Runtime.executionContextCreated': {
        const { id, uniqueId, name, auxData } = event.params.context;
        if (name === READER_WORLD) return;
        if (name !== WORLD) {
          for (const frame of this.get(auxData?.frameId)?.lineage ?? []) frame.hasForeignWorld = true;
          return;
        }
        const frame = this.#ensure(auxData.frameId, session);
        frame.session = session;
        return void frame.setWorld({ id, uniqueId }, this.options.nameDocument());
      }
      case 'Runtime.executionContextDestroyed':
        return void this.#forgetWorld(
          this.all.find((frame) => frame.knownWorld?.uniqueId === event.params.executionContextUniqueId),
        );
      case 'Runtime.executionContextsCleared':
      case 'Inspector.targetCrashed':
        for (const frame of this.all.filter((each) => each.session === session)) {
          this.#forgetWorld(frame);
          if (event.method === 'Inspector.targetCrashed' && session !== this.main.session)
            Object.assign(frame, { session: crashed(session), unreachable: true });
        }
        return;
      case 'Target.detachedFromTarget':
        return void this.#dropSession(event.params.sessionId);
    }
  }

  #ensure(id: string, session: Session, parentId?: string): PageFrame {
    const frame = this.#frames.get(id) ?? new PageFrame(id, session, undefined, this.options.installScript);
    frame.parent ??= this.get(parentId);
    this.#frames.set(id, frame);
    return frame;
  }

  /** A page from the back-forward cache brings its frames' worlds and sessions, but never says where they hang. */
  #restore(frame: PageFrame, session: Session): void {
    for (const child of this.all)
      if (child.parent === frame && child.session === session && !child.knownWorld) this.#remove(child);
    session.send('Page.getFrameTree').then(
      ({ frameTree }) => this.addFrames(frameTree, session),
      () => {},
    );
  }

  #forgetWorld(frame: PageFrame | undefined): void {
    frame?.setWorld(undefined, this.options.nameDocument());
  }

  #remove(frame: PageFrame | undefined): void {
    if (!frame || frame === this.main) return;
    for (const each of this.all) if (each.lineage.includes(frame)) this.#frames.delete(each.id);
  }

  /** The frame goes back to its parent's process, or is about to be removed. */
  #dropSession(id: string): void {
    this.#sessions.delete(id);
    for (const frame of this.all) {
      if (frame.session.id !== id || !frame.parent) continue;
      frame.session = frame.parent.session;
      this.#forgetWorld(frame);
    }
  }
}

/** The frame and node of an element whose document is still there. */
export function resolveNode({ tree }: { tree: FrameTree }, element: NodeAddress | undefined) {
  const frame = element && tree.frameOf(element);
  if (!element || !frame) throw new ReinsError(GONE.code, GONE.advice);
  return { frame, node: element.node };
}

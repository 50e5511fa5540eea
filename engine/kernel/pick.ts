import { filter, firstValueFrom, fromEvent, takeUntil, tap } from 'rxjs';
import type { CdpEventOf, Session } from '../../cdp/connection.ts';
import type { Note } from '../../core/call.ts';
import { cut } from '../../core/text.ts';
import { printControl } from '../../perception/format/print.ts';
import { escapeText } from '../../policy/fence.ts';
import type { TabRuntime } from './tab-runtime.ts';

type Picked = CdpEventOf<'Overlay.inspectNodeRequested'>;

const highlightConfig = {
  contentColor: { r: 91, g: 75, b: 219, a: 0.3 },
  paddingColor: { r: 91, g: 75, b: 219, a: 0.3 },
  borderColor: { r: 91, g: 75, b: 219, a: 0.9 },
};

function arm(session: Session): void {
  session.post('DOM.enable');
  session.post('Overlay.enable');
  session.post('Overlay.setInspectMode', { mode: 'searchForNode', highlightConfig });
}

/** Chrome picks when the button goes down, and keeps its release from the page only while Overlay stays enabled. */
function disarm(session: Session): void {
  session.post('Overlay.setInspectMode', { mode: 'none', highlightConfig });
  session.post('DOM.disable');
}

async function describePick({ tree, perceiver }: TabRuntime, { params, sessionId }: Picked): Promise<Note> {
  for (const frame of tree.all.filter(({ session }) => session.id === sessionId)) {
    const node = await frame.adopt('adoptPicked', [params.backendNodeId]);
    const control = typeof node === 'number' ? (await frame.call('describe', node))?.control : undefined;
    if (!control) continue;
    const row =
      control.rowText && control.rowText !== control.name
        ? ` ${control.name ? 'in: ' : ''}${escapeText(cut(control.rowText, 120))}`
        : '';
    return {
      text: 'The human pointed at an element.',
      shown: `picked: ${printControl(control, perceiver.refFor(control, { owner: frame, doc: frame.doc }))}${row}`,
    };
  }
  return { text: 'The human pointed at something that has left the page.' };
}

async function pick(tab: TabRuntime, signal: AbortSignal): Promise<Note> {
  const { tree, events$ } = tab;
  for (const session of tree.sessions) arm(session);
  const picks$ = events$.pipe(
    // A cross-site frame that loads meanwhile has a picker of its own.
    tap(({ method, params }) => {
      const late = method === 'Target.attachedToTarget' && tree.sessionOf(params.sessionId);
      if (late) arm(late);
    }),
    filter((event): event is Picked => event.method === 'Overlay.inspectNodeRequested'),
    takeUntil(fromEvent(signal, 'abort')),
  );
  const picked = await firstValueFrom(picks$).finally(() => {
    for (const session of tree.sessions) disarm(session);
  });
  return describePick(tab, picked);
}

/**
 * Lets the human point at an element with Chrome's own picker, of which the page sees nothing. It stays on for the
 * whole handoff: a tab leaves `picking` for each call that only looks, and a click in that gap would be a real one.
 */
export class Picker {
  readonly picked: Promise<Note>;
  readonly #stopped = new AbortController();

  constructor(tab: TabRuntime) {
    this.picked = pick(tab, this.#stopped.signal);
    this.picked.catch(() => {});
  }

  stop(): void {
    this.#stopped.abort();
  }
}

import { Subject } from 'rxjs';
import type { InspectionEvent } from 'xstate';
import { messageOf } from '../core/failure.ts';
import { translateInspection } from '../engine/inspector/inspection.ts';
import { createInspectionLog, type InspectionMessage } from '../engine/inspector/inspection-log.ts';
import { openOnDesktop } from './desktop-browser.ts';
import { htmlOf } from './page-html.ts';
import { servePage } from './page-server.ts';
import type { ShownStory } from './story/shown-story.ts';
import { tellHuman } from './tell-human.ts';

export interface Inspector {
  /** For `EngineOptions.inspect`, of any number of engines, live or replayed. */
  inspect(event: InspectionEvent): void;
  /** The statechart page. As a `ws:` address it is the relay, which speaks Stately's inspection protocol. */
  address: string;
  close(): Promise<void>;
}

interface InspectorOptions {
  /** How many messages are kept for late viewers. */
  capacity?: number;
  /** Of a replay, whose page shows the charts call by call. */
  story?: ShownStory;
}

/** A viewer that has stopped reading is dropped, rather than buffered for without end. */
const BACKLOG_BYTES = 64_000_000;

/** Starts the relay. Its token is not the console's, and answers no handoff. */
export async function openInspector({ capacity, story }: InspectorOptions = {}): Promise<Inspector> {
  const log = createInspectionLog(capacity);
  const messages$ = new Subject<InspectionMessage>();
  const { address, close } = await servePage(
    htmlOf(story ? { page: 'story', story, hasRelay: true } : { page: 'inspector' }),
    (socket) => {
      function send(message: InspectionMessage) {
        if (socket.bufferedAmount > BACKLOG_BYTES) socket.terminate();
        else socket.send(JSON.stringify(message));
      }
      log.read().forEach(send);
      const following = messages$.subscribe(send);
      socket.on('close', () => following.unsubscribe());
    },
  );
  const inspect = translateInspection((message) => {
    log.add(message);
    messages$.next(message);
  });
  return { inspect, address, close };
}

/** Starts the relay, tells its address and opens it in the person's browser. */
export async function showInspector(tell = tellHuman, options?: InspectorOptions): Promise<Inspector> {
  const inspector = await openInspector(options);
  const closed = new AbortController();
  tell(`The statecharts are at ${inspector.address}`);
  await openOnDesktop(inspector.address, closed.signal).catch((error) =>
    tell(`No browser opened: ${messageOf(error)}`),
  );
  return { ...inspector, close: () => inspector.close().finally(() => closed.abort()) };
}

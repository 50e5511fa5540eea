import { type Observable, Subject } from 'rxjs';
import type { Outcome } from '../core/activity.ts';
import type { EndReason } from '../core/end-reasons.ts';
import { messageOf } from '../core/failure.ts';
import { type EndStatus, FORMAT_VERSION, type ReplyRecord, type TraceEvent, type TraceEventBody } from './events.ts';
import { mainObstacle, type Obstacles, obstaclesAfter } from './outcome.ts';
import { TraceFile } from './trace-file.ts';

interface TracerOptions {
  /** Without a folder, events go only to `events$`. */
  folder?: string;
  /** Replies are kept whole, with the page's part. */
  keepsPages?: boolean;
  task?: string;
  model?: string;
  /** The redactor, for a task's text and for each event: not all of them have passed through an engine. */
  scrub?: { text(text: string): string; data<Data>(data: Data): Data };
}

type About = Pick<TracerOptions, 'task' | 'model'>;

interface Task {
  file?: TraceFile;
  seq: number;
  obstacles: Obstacles;
}

/** On one line, which must stay within what the reader takes. */
const MOST_REPLIES = 80;

const PLAIN_REASONS: Record<EndStatus, EndReason> = { success: 'completed', failed: 'gave_up', closed: 'closed' };

/** What happens by itself between two tasks is nobody's doing, and would count as a task of its own. */
function isIdle({ event_type, data }: TraceEventBody): boolean {
  if (event_type === 'nav') return data.trigger === 'page' || data.trigger === 'action';
  return event_type === 'handoff_end' && (data.outcome === 'withdrawn' || data.outcome === 'expired');
}

/** Numbers events and appends them to one file a task. A task starts with its first event. */
export class Tracer {
  readonly #events = new Subject<TraceEvent>();
  readonly events$: Observable<TraceEvent> = this.#events.asObservable();
  readonly #options: TracerOptions;
  readonly #granted = new Set<string>();
  readonly #replies: ReplyRecord[] = [];
  #outcome: Outcome | undefined;
  #task: Task | undefined;
  #problem: string | undefined;
  #closed = false;

  constructor(options: TracerOptions) {
    this.#options = options;
  }

  get keepsPages(): boolean {
    return this.#options.keepsPages === true;
  }

  /** Starts a task under its own name, unless one is under way. */
  begin(about: About): void {
    if (!this.#closed && !this.#task) this.#start(about);
  }

  emit(body: TraceEventBody): void {
    if (this.#closed || (!this.#task && isIdle(body))) return;
    const task = this.#task ?? this.#start();
    const replies = body.event_type === 'session_start' ? [] : this.#replies.splice(0);
    const whole = {
      ...body,
      ...(replies.length > 0 && { replies }),
      ...(this.#outcome && { came_of_step: this.#outcome }),
    };
    this.#outcome = undefined;
    const event = {
      seq: ++task.seq,
      timestamp: new Date().toISOString(),
      ...(this.#options.scrub?.data(whole) ?? whole),
    };
    task.obstacles = obstaclesAfter(task.obstacles, body);
    try {
      task.file?.append(JSON.stringify(event));
    } catch (error) {
      const remedy = 'Earlier lines are kept; free some space or choose another trace folder.';
      this.#problem = `The trace ${task.file?.path} is missing events: ${messageOf(error)}. ${remedy}`;
    }
    this.#events.next(event);
  }

  /** Keeps it for the next line. */
  replied(record: ReplyRecord): void {
    if (this.#replies.push(record) > MOST_REPLIES) this.#replies.shift();
  }

  /** Keeps it for the next line, since the step's own is written before anything has come of it. */
  cameOfStep(outcome: Outcome): void {
    if (this.#task) this.#outcome = outcome;
  }

  /** What the next line will carry. */
  get carried() {
    return { came_of_step: this.#outcome, replies: this.#replies.map((reply) => ({ ...reply })) };
  }

  /** A grant outlasts the task, so each later one repeats it. */
  grant(capabilities: readonly string[]): void {
    const added = [...new Set(capabilities)].filter((name) => !this.#granted.has(name));
    for (const name of added) this.#granted.add(name);
    if (this.#task && added.length > 0) this.emit({ event_type: 'grant', data: { capabilities: added } });
  }

  end({ status, reason, summary }: { status: EndStatus; reason?: EndReason; summary?: string }): void {
    const obstacle = status === 'success' ? undefined : mainObstacle(this.#task?.obstacles ?? {});
    const data = { status, reason: reason ?? obstacle ?? PLAIN_REASONS[status], summary };
    this.emit({ event_type: 'session_end', data });
    this.#task?.file?.close();
    this.#task = undefined;
  }

  /** Why a line could not be written since the last time that this was asked. */
  takeProblem(): string | undefined {
    const problem = this.#problem;
    this.#problem = undefined;
    return problem;
  }

  /** Ends a task that is still open: as failed if something stands in its way. */
  close(): void {
    if (this.#task) this.end({ status: mainObstacle(this.#task.obstacles) ? 'failed' : 'closed' });
    this.#closed = true;
    this.#events.complete();
  }

  #start(about?: About): Task {
    const { folder, scrub, task: said, model = null } = { ...this.#options, ...about };
    const task = said === undefined ? null : (scrub?.text(said) ?? said);
    const started = { file: folder === undefined ? undefined : new TraceFile(folder), seq: 0, obstacles: {} };
    this.#task = started;
    this.emit({ event_type: 'session_start', data: { task, model, format_version: FORMAT_VERSION } });
    if (this.#granted.size > 0) this.emit({ event_type: 'grant', data: { capabilities: [...this.#granted] } });
    return started;
  }
}

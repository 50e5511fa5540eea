import { runLoop } from '../../../agent/loop/run-loop.ts';
import { dryRun } from '../../../engine/embed/backends/dry-run.ts';
import { RecordingBackend } from '../../../engine/embed/backends/recording.ts';
import { traced } from '../../../engine/live/tracing.ts';
import { Tracer } from '../../../trace/tracer.ts';
import { standIn } from './stand-ins/stand-in.ts';

/** Runs a task with no browser, for what passes only between the loop and the model. */
export async function dryTask(dialect, moves, { keyless, answers, ...options } = {}) {
  const server = await standIn(dialect, moves, { keyless });
  const [backend, tracer, progress, events] = [new RecordingBackend(answers), new Tracer({}), [], []];
  tracer.events$.subscribe((event) => events.push(event));
  const result = await runLoop({
    engine: traced(dryRun(backend), tracer),
    task: 'Do the thing.',
    onProgress: (event) => progress.push(event),
    ...server.options,
    ...options,
  });
  const acts = backend.calls.filter(({ tool }) => tool === 'act');
  return { ...server, result, progress, events, acts };
}

import type { EndReason } from '../../core/end-reasons.ts';
import { messageOf, ReinsError } from '../../core/failure.ts';
import type { Reply } from '../../core/reply.ts';
import { scrubberFor } from '../../policy/scrub.ts';
import { createEventMapper } from '../../trace/event-mapper.ts';
import { createReplyRecorder } from '../../trace/reply-record.ts';
import { makeTraceFolder } from '../../trace/trace-file.ts';
import { Tracer } from '../../trace/tracer.ts';
import type { Backend, EngineOptions } from '../contract.ts';
import { loadSecrets } from './settings-file.ts';

/** Throws where the folder cannot be made, so that no task runs untraced. */
export function tracerFor({ settings, task, model }: EngineOptions): Tracer {
  if (settings.tracePictures && settings.trace === undefined)
    throw new ReinsError('bad-arguments', 'Pictures are kept in a trace. Name its folder with --trace.');
  try {
    if (settings.trace !== undefined) makeTraceFolder(settings.trace);
  } catch (cause) {
    throw new ReinsError('bad-file', `Traces cannot be kept there: ${messageOf(cause)}. Name another folder.`, {
      cause,
    });
  }
  const { text, data } = scrubberFor(Object.values(loadSecrets(settings.secrets)));
  return new Tracer({
    folder: settings.trace,
    keepsPages: settings.tracePictures,
    task,
    model,
    scrub: { text, data: (all) => data(all, 'caller') },
  });
}

/** Writes all that a backend does to a tracer. Every entry point passes here, so all write the same events. */
export function traced<Traced extends Backend>(backend: Traced, tracer: Tracer): Traced {
  const mapEvents = createEventMapper();
  const recordReply = createReplyRecorder({ keepsPages: tracer.keepsPages });
  let reason: EndReason | undefined;
  let warned = false;

  backend.activity$.subscribe((activity) => {
    for (const body of mapEvents(activity)) tracer.emit(body);
    if (activity.type === 'outcome') tracer.cameOfStep(activity.outcome);
    const record = recordReply(activity);
    if (record) tracer.replied(record);
    if (activity.type === 'reply' && activity.request.tool === 'done' && activity.reply.status === 'ok') {
      tracer.end({ status: activity.request.status, summary: activity.request.summary, reason });
    }
  });

  /** The warning is for a program that reads no reply's text, and for what fails after the last reply. */
  function takeProblem(): string | undefined {
    const problem = tracer.takeProblem();
    if (problem && !warned) process.emitWarning(problem, 'ReinsTraceWarning');
    warned ||= problem !== undefined;
    return problem;
  }

  function withProblem(reply: Reply): Reply {
    const problem = takeProblem();
    return problem ? { ...reply, text: `${reply.text}\n${problem}` } : reply;
  }

  const wrapped: Pick<Backend, 'call' | 'query' | 'close'> = {
    call(tool, args, options) {
      if (options?.begins) tracer.begin(options.begins);
      if (tool === 'done') reason = options?.reason;
      return backend.call(tool, args, options).then(withProblem);
    },
    query: (request, options) => backend.query(request, options).then(withProblem),
    async close() {
      try {
        await backend.close();
      } finally {
        tracer.close();
        takeProblem();
      }
    },
  };
  return { ...backend, ...wrapped };
}

import { z } from 'zod';
import { ReinsError } from '../../core/failure.ts';
import type { Answer, Handoff } from '../../core/handoff.ts';
import { type Settings, settingsSchema } from '../../core/settings.ts';
import { describeIssue, withAbsolutePaths } from '../live/settings-file.ts';
import { RecordingBackend } from './backends/recording.ts';

interface CommonOptions
  extends Omit<Settings, keyof typeof LAUNCHING | keyof typeof CONNECTING | 'forms' | 'onHandoff'> {
  /**
   * Asks your user. `true` approves and `false` refuses; an `Answer` can also give a secret or say that the human did
   * it. `ended` aborts when the answer is no longer needed.
   */
  onHandoff?: (handoff: Handoff, ended: AbortSignal) => boolean | Answer | Promise<boolean | Answer>;
  /** For the trace's `session_start`. */
  task?: string;
  model?: string;
}

export interface LaunchOptions extends CommonOptions, Pick<Settings, keyof typeof LAUNCHING> {}

/** A Playwright `Page`, told apart with no need for Playwright's types. */
export interface PlaywrightPage {
  context(): { newCDPSession(page: never): unknown };
}

/** Give exactly one of `cdp`, `attach`, `extension`, `grid`, `page` and `backend`. */
export interface ConnectOptions extends CommonOptions, Pick<Settings, keyof typeof CONNECTING> {
  page?: PlaywrightPage;
  backend?: RecordingBackend;
}

const SOURCES = ['cdp', 'attach', 'extension', 'grid', 'page', 'backend'] as const;
const LAUNCHING = { headless: true, chrome: true, profile: true } as const;
const CONNECTING = { cdp: true, headers: true, attach: true, extension: true, grid: true } as const;

const hasContext = (page: unknown) =>
  typeof page === 'object' && page !== null && 'context' in page && typeof page.context === 'function';

const common = settingsSchema.extend({
  onHandoff: z
    .custom<CommonOptions['onHandoff']>((value) => typeof value === 'function', 'must be a function')
    .optional(),
  task: z.string().optional(),
  model: z.string().optional(),
});
const SCHEMAS = {
  launch: common.omit(CONNECTING),
  connect: common
    .omit(LAUNCHING)
    .extend({
      page: z.custom<PlaywrightPage>(hasContext, 'must be a Playwright Page').optional(),
      backend: z.instanceof(RecordingBackend).optional(),
    })
    .refine(
      (options) => SOURCES.filter((source) => options[source]).length === 1,
      `give exactly one of ${SOURCES.join(', ')}`,
    ),
};

function describeFault(entry: keyof typeof SCHEMAS, issues: z.core.$ZodIssue[]): string {
  const [[key], words] = describeIssue(issues, Object.keys(SCHEMAS[entry].shape));
  const other = entry === 'launch' ? 'connect' : 'launch';
  const takes = (name: typeof entry) => Object.hasOwn(SCHEMAS[name].shape, key ?? '');
  return takes(other) && !takes(entry) ? `${String(key)} is an option of ${other}(). Call that instead.` : words;
}

/** A misspelt `origins` or `readOnly` must not pass for no limit, so every option is checked. */
export function checkOptions(entry: keyof typeof SCHEMAS, given: unknown) {
  const parsed = SCHEMAS[entry].safeParse(given);
  if (!parsed.success) {
    throw new ReinsError('bad-arguments', `The options of ${entry}(): ${describeFault(entry, parsed.error.issues)}`);
  }
  const { onHandoff, task, model, page, backend, ...settings }: LaunchOptions & ConnectOptions = parsed.data;
  return { onHandoff, task, model, page, backend, settings: withAbsolutePaths(settings, process.cwd()) };
}

/** Only `true` itself approves: a callback that returns some other truthy value has given no answer. */
function answerOf(given: boolean | Answer): Answer {
  if (typeof given === 'boolean') return { outcome: given ? 'approve' : 'refuse' };
  return typeof given?.outcome === 'string' ? given : { outcome: 'pass' };
}

/** An error's kind and place. Its message is left out: it may quote a secret that the human has just typed. */
function whereThrown(error: unknown): string {
  if (!(error instanceof Error)) return 'a value that is no Error';
  const [, frames = ''] = error.stack?.split(`${error.message}\n`, 2) ?? [];
  return [error.name, /^ +(at .*)/.exec(frames)?.[1]].filter(Boolean).join(' ');
}

/** The embedder's callback as the engine asks it. A throw is no answer, and is told as a process warning. */
export function askingThrough(onHandoff: NonNullable<CommonOptions['onHandoff']>) {
  return async (handoff: Handoff, ended: AbortSignal): Promise<Answer> => {
    try {
      return answerOf(await onHandoff(handoff, ended));
    } catch (error) {
      const warning = `onHandoff threw ${whereThrown(error)}, so ${handoff.id} has no answer. Catch it there to see why.`;
      if (!ended.aborted) process.emitWarning(warning, 'ReinsHandoffWarning');
      return { outcome: 'pass' };
    }
  };
}

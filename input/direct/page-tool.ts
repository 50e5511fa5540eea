/** The `call` step. */
import { GONE, retryable } from '../../core/action.ts';
import { type Failure, failure, isFailure } from '../../core/failure.ts';
import { LEFT_OUT_VALUE, namesStatement, type RequestField } from '../../core/page-request.ts';
import { originOf } from '../../core/url.ts';
import type { FoundTool } from '../../perception/page-tools.ts';
import type { GatedAction, InputContext, Planned, Planning, Sent } from '../context.ts';

const FILLED = { text: 'The tool has filled its form, and has not sent it. Click its button to send it.' };

export function parseToolInput(text: string | undefined): { input: object } | Failure {
  const flaw = failure('bad-arguments', `call takes its input as a JSON object in text, such as {"name": "Ada"}.`);
  try {
    const input: unknown = JSON.parse(text?.trim() || '{}');
    return typeof input === 'object' && input && !Array.isArray(input) ? { input } : flaw;
  } catch {
    return flaw;
  }
}

/** The input as the gate reads a request's body: by its short values and its statements, and not by prose. */
function fieldsOf(value: unknown, name = ''): RequestField[] {
  if (typeof value === 'object' && value)
    return Object.entries(value).flatMap(([key, each]) =>
      fieldsOf(each, Array.isArray(value) ? name : [name, key].filter(Boolean).join('.')),
    );
  const text = String(value ?? '');
  return [{ name, value: /\s/.test(text) && !namesStatement(name) ? LEFT_OUT_VALUE : text }];
}

/** The control by which the tool's form is sent. */
async function submitterOf({ frame, form = 0 }: FoundTool) {
  const node = await frame.adopt('adoptPicked', [form]);
  const submitter = typeof node === 'number' ? (await frame.call('abilities', node))?.submitter : undefined;
  return submitter === undefined ? undefined : frame.addressOf(submitter);
}

export async function planCall({ tab, action }: Planning): Promise<Planned> {
  const tool = tab.tools.named(action.target ?? '');
  if (!tool) return retryable(tab.tools.missing());
  const parsed = parseToolInput(action.text);
  if (isFailure(parsed)) return parsed;
  const { name, description, inputSchema: schema = {}, isConsequential = false, frame, form, submitsForm } = tool;
  const flaws = await tab.host('checkToolInput', { schema, ...parsed });
  if (flaws.length > 0)
    return failure(
      'bad-arguments',
      'The input does not fit the tool, which was not called. read on the tool gives its schema.',
      flaws.join('\n'),
    );
  const direct = {
    does: 'tool',
    name,
    description,
    isConsequential,
    input: JSON.stringify(parsed.input),
    fields: fieldsOf(parsed.input),
  } as const;
  return {
    method: 'callTool',
    gesture: submitsForm ? { verb: 'press', key: 'Enter' } : { verb: 'call' },
    element: submitsForm ? await submitterOf(tool) : undefined,
    declared: { direct, origin: originOf(frame.url) },
    document: frame.addressOf(0),
    onlyFills: form !== undefined && !submitsForm,
    restated: { target: `tool ${JSON.stringify(name)}` },
  };
}

export async function callTool({ tree, host, operation }: InputContext, { plan }: GatedAction): Promise<Sent> {
  const frame = plan.document && tree.frameOf(plan.document);
  const tool = plan.declared?.direct;
  if (!frame || tool?.does !== 'tool') return GONE;
  operation.hasSent = true;
  const outcome = await host('startTool', {
    session: frame.session.id,
    frame: frame.id,
    name: tool.name,
    input: JSON.parse(tool.input),
  });
  return plan.onlyFills ? { notes: [FILLED] } : { notes: [], outcome };
}

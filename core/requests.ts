import type { z } from 'zod';
import { type Failure, failure } from './failure.ts';
import { withoutFillers } from './steps.ts';
import { TOOLS } from './tools.ts';

export type ToolName = keyof typeof TOOLS;
export type ToolArguments<Tool extends ToolName> = z.infer<(typeof TOOLS)[Tool]['schema']>;
export type ToolRequest = { [Tool in ToolName]: { tool: Tool } & ToolArguments<Tool> }[ToolName];

/** What capabilities ask of the engine beyond the seven tools. */
export type QueryRequest =
  | { tool: 'extract'; target: string; tab?: string }
  | { tool: 'snapshot'; tab?: string }
  | { tool: 'botcheck'; tab?: string };

export type Request = ToolRequest | QueryRequest;
export type RequestOf<Tool extends Request['tool']> = Extract<Request, { tool: Tool }>;

function isToolName(name: string): name is ToolName {
  return Object.hasOwn(TOOLS, name);
}

/** Hosts send `null` for an optional field that the model left out. */
function withoutNulls(value: unknown, depth = 0): unknown {
  if (typeof value !== 'object' || value === null || depth > 3) return value;
  if (Array.isArray(value)) return value.map((item) => withoutNulls(item, depth + 1));
  const present = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(present.map(([key, field]) => [key, withoutNulls(field, depth + 1)]));
}

export function parseRequest(tool: string, args: unknown): ToolRequest | (Failure & { step?: number }) {
  if (!isToolName(tool)) {
    return failure('bad-arguments', `There is no such tool. Use ${Object.keys(TOOLS).join(', ')}.`);
  }
  if (typeof (args ?? {}) !== 'object' || Array.isArray(args)) {
    const fields = Object.keys(TOOLS[tool].schema.shape).join(', ');
    return failure('bad-arguments', `${tool} takes an object: { ${fields} }. Nothing was run; correct the call.`);
  }
  const parsed = TOOLS[tool].schema.safeParse(withoutNulls(args ?? {}));
  if (parsed.success) {
    const request = { tool, ...parsed.data } as ToolRequest;
    return request.tool === 'act' ? { ...request, actions: request.actions.map(withoutFillers) } : request;
  }
  const { issues } = parsed.error;
  const causes = issues.slice(0, 3).map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  const index = issues[0]?.path[1];
  return {
    ...failure('bad-arguments', `${causes.join('; ').slice(0, 500)}. Nothing was run; correct the call.`),
    ...(typeof index === 'number' && { step: index + 1 }),
  };
}

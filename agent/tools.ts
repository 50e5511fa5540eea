import { z } from 'zod';
import { TOOLS } from '../core/tools.ts';

/**
 * The part of JSON Schema that every host and model provider accepts. Parsing drops any other keyword, and throws at
 * a union or a reference.
 */
const flatSchema = z.object({
  type: z.enum(['string', 'boolean', 'integer', 'number', 'array', 'object']),
  enum: z.array(z.string()).optional(),
  get items() {
    return flatSchema.optional();
  },
  maxItems: z.int().optional(),
  get properties() {
    return z.record(z.string(), flatSchema).optional();
  },
  required: z.array(z.string()).optional(),
});

/** The tools as a host or a model is offered them. */
export function listTools() {
  return Object.entries(TOOLS).map(([name, { description, schema }]) => ({
    name,
    description,
    inputSchema: { ...flatSchema.parse(z.toJSONSchema(schema)), type: 'object' as const },
  }));
}

import { countTokens } from 'gpt-tokenizer';
import { expect, test } from 'vitest';
import { WITH_HANDLE } from '../../agent/mcp/handles.ts';
import { OFFER } from '../../agent/mcp/offer.ts';
import { parseRequest } from '../../core/requests.ts';

const TOOLS = OFFER.tools();

test('the tool list is the same to the byte', async () => {
  await expect(`${JSON.stringify(TOOLS, null, 2)}\n`).toMatchFileSnapshot('tools.snap');
});

test('the tool list takes under 1,000 tokens, also where each tool takes a handle', () => {
  for (const tools of [TOOLS, WITH_HANDLE.tools()]) expect(countTokens(JSON.stringify(tools))).toBeLessThan(1000);
});

test('no schema has a keyword that some hosts reject', () => {
  expect(JSON.stringify(TOOLS)).not.toMatch(/"(anyOf|oneOf|allOf|\$ref|\$schema|const)"|"type":\[/);
});

test('each tool has a short plain name, and a description within 1,024 characters', () => {
  for (const { name, description } of TOOLS) {
    expect(name).toMatch(/^[a-z]{1,16}$/);
    expect(description).toMatch(/^.{10,1024}$/);
  }
});

test('a step takes null for every optional field', () => {
  const fields = Object.keys(TOOLS.find(({ name }) => name === 'act').inputSchema.properties.actions.items.properties);
  const step = { ...Object.fromEntries(fields.map((field) => [field, null])), do: 'accept' };
  expect(parseRequest('act', { actions: [step] })).toEqual({ tool: 'act', actions: [{ do: 'accept' }] });
});

test.each([
  ['navigate', {}],
  ['act', { actions: [{ do: 'accept' }] }],
  ['find', { query: 'bolt' }],
  ['read', {}],
  ['screenshot', {}],
  ['ask', { question: 'Which?' }],
  ['done', { status: 'success' }],
])('%s takes null for every optional argument', (tool, args) => {
  const fields = Object.keys(TOOLS.find(({ name }) => name === tool).inputSchema.properties);
  const nulls = Object.fromEntries(fields.map((field) => [field, null]));
  expect(parseRequest(tool, { ...nulls, ...args })).toEqual({ tool, ...args });
});

test('the empty values with which a host fills a step mean nothing, unless the step needs them', () => {
  const filled = (step) =>
    parseRequest('act', { actions: [{ target: '', text: '', values: [], to: '', x: 0, y: 0, ...step }] });
  for (const step of [
    { do: 'click', target: 'e1' },
    { do: 'type', target: 'e1', text: '' },
    { do: 'replace', target: 'e1', text: 'a', to: '' },
    { do: 'drag', target: 'e1', x: 5, y: 0 },
    { do: 'accept' },
    { do: 'read' },
  ])
    expect(filled(step).actions).toEqual([step]);
  expect(filled({ do: 'hover', target: 'e1', text: 'Shift' }).advice).toContain('hover does not use text');
});

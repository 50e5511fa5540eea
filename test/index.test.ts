import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as exported from '../index.ts';
import manifest from '../package.json' with { type: 'json' };

const values = Object.keys(exported).sort();
const types = [...readFileSync('index.ts', 'utf8').matchAll(/^export (?:type )?\{([^}]+)\}/gm)]
  .flatMap(([, list]) => list.split(','))
  .map((name) => name.replace('type ', '').trim())
  .filter((name) => name && !values.includes(name))
  .sort();

test('the package exports these values and types, and no others', () => {
  expect(values.join(' ')).toBe(
    'CapabilityError RecordingBackend ReinsError auditTrace connect launch replay runAgent runFlow',
  );
  expect(types.join(' ')).toBe(
    'AgentOptions AgentProgress AgentResult Answer Audit BotCheck Browser BrowserCap CannedAnswers Capability ' +
      'ConnectOptions EndReason Extraction FailureCode FlowOptions FlowResult FlowStop Handoff LaunchOptions LoginFailure MfaType ReadOnlyBrowserCap ' +
      'Replay ReplayOptions Reply RowResult Step TraceEvent',
  );
  expect(Object.keys(manifest.exports)).toEqual(['.']);
});

test('the manual lists each export, and no other', () => {
  const [, section] = /^## Exports$(.+)/ms.exec(readFileSync('docs/embedding.md', 'utf8'));
  expect(section.match(/(?<=`)\w+(?=`)/g).sort()).toEqual([...values, ...types].sort());
});

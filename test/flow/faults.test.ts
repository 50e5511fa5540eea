import { expect, test } from 'vitest';
import { troubleWith } from '../../engine/flows/faults.ts';
import { formatReply } from '../../perception/format/reply.ts';

test.each([
  ['refused', { of: 'row', why: 'the human refused it' }],
  ['expired', { of: 'run', why: 'nobody answered' }],
])('a handoff that has ended as %s is told so, whatever the page says', (why, trouble) => {
  const reply = formatReply({ status: 'denied', why }, [], { lines: ['Nobody answered in time.'] });
  expect(troubleWith({ line: {}, reply, writes: [] })).toEqual(trouble);
});

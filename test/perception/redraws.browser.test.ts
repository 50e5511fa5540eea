import fc from 'fast-check';
import { expect, test } from 'vitest';
import { click, useBrowser } from '../support/harness.ts';

const open = useBrowser({ budget: 4000 });

const SENDERS = ['Harbour office', 'Chandlery', 'Harbour office', 'Sailmaker'];
const SUBJECTS = 'anchor bilge cleat davit ensign fender galley halyard inlet jib keel lanyard mast net oar'.split(' ');
const NOTE = 'kept in the long shed by the slip';

/** The records after each round. With `twins`, both sections hold rows that read the same. */
function history(rounds, twins) {
  let count = 0;
  const fresh = (section) => {
    const n = twins ? count++ >> 1 : count++;
    const subject = SUBJECTS[n % 15] + 's'.repeat(n / 15);
    return { id: count * 7, section, sender: SENDERS[n % 4], subject, count: 0, on: false };
  };
  let records = Array.from({ length: 10 }, (_, i) => fresh(i % 2));
  const EDITS = {
    add: (at, n) => records.toSpliced(at, 0, fresh(twins ? count % 2 : n % 2)),
    remove: (at) => (records.length > 6 ? records.toSpliced(at, 1) : records),
    move: (at, n) => records.toSpliced(at, 1).toSpliced(n % records.length, 0, records[at]),
    reverse: () => records.toReversed(),
    count: (at, n) => records.with(at, { ...records[at], count: n }),
    toggle: (at) => records.with(at, { ...records[at], on: !records[at].on }),
  };
  const states = [records];
  for (const round of rounds) {
    for (const [edit, at, n] of round) records = EDITS[edit](at % records.length, n);
    states.push(records);
  }
  return states.map((state) => state.toSorted((a, b) => a.section - b.section));
}

/** Draws the next state on each click: all anew, into the nodes that are there, or by moving each record's own node. */
const pageFor = (states, manner) => `<body style="font-size:9px"><button id=next>Next</button><main></main><script>
const states = ${JSON.stringify(states)}, own = new Map();
const shell = () => $('main').innerHTML = ['North', 'South'].map((name) => '<section><h2>' + name + '</h2><table><tbody></table></section>').join('');
function fill(row, record) {
  if (!row.cells.length) row.innerHTML = '<td><input type=checkbox aria-label=Pick><td><td><td>${NOTE}<td><td><button>Open</button>';
  [row.cells[1].textContent, row.cells[2].textContent, row.cells[4].textContent] = [record.sender, record.subject, record.count];
  row.querySelector('input').checked = record.on;
  row.querySelector('button').onclick = () => did(record.id);
  return row;
}
function draw() {
  const records = states.shift();
  if ('${manner}' === 'rebuilt') shell();
  document.querySelectorAll('tbody').forEach((body, section) => {
    const rows = records.filter((record) => record.section === section).map((record, i) => {
      const row = ('${manner}' === 'keyed' ? own.get(record.id) : body.rows[i]) ?? document.createElement('tr');
      own.set(record.id, row);
      return fill(row, record);
    });
    body.replaceChildren(...rows);
  });
}
shell(); draw(); next.onclick = draw</script>`;

const edit = fc.tuple(fc.constantFrom('add', 'remove', 'move', 'reverse', 'count', 'toggle'), fc.nat(99), fc.nat(99));
const scripts = fc.array(fc.array(edit, { minLength: 1, maxLength: 2 }), { minLength: 6, maxLength: 6 });
const MANNERS = ['rebuilt', 'recycled', 'keyed'];

const rowsIn = ({ text }) => text.split('\n').filter((line) => /^\[e\d+\] checkbox/.test(line));
const firstRef = (line) => /\[(e\d+)\]/.exec(line)[1];

/** The rows as a caller believes them to be, who knew `rows` and has read the reply. */
function applied(rows, reply) {
  if (/^t\d+ /m.test(reply.text)) return rowsIn(reply);
  const known = new Map(rows.map((row) => [firstRef(row), row]));
  for (const { kind, refs, text } of reply.changes) {
    const line = text.replace(/^\(moved .*?\) /, '');
    const excerpt = /^(\w[\w ]*) … (.*)$/.exec(line);
    if (kind === 'removed') for (const ref of refs) known.delete(ref);
    else if (line.includes('button "Open"')) known.set(refs[0], line);
    else if (excerpt) {
      const [[ref, row], ...rivals] = [...known].filter(([, each]) => each.includes(`| ${excerpt[1]} |`));
      expect(rivals, line).toEqual([]);
      const [box] = /\[e\d+\] checkbox "Pick" \w+/.exec(excerpt[2]) ?? /^[^|]*\w/.exec(row);
      known.set(ref, row.replace(/^[^|]*\w/, box).replace(/(?<=slip \| )\d+/, /\d+$/.exec(line)[0]));
    } else if (refs.length > 0) known.set(refs[0], known.get(refs[0]).replace(/^[^|]*\w/, line));
  }
  return [...known.values()];
}

test.each(MANNERS)(
  'with %s rows, each delta applied to what was shown gives what a fresh view shows',
  async (manner) => {
    const property = fc.asyncProperty(scripts, async (rounds) => {
      const page = await open(pageFor(history(rounds, false), manner));
      const next = page.ref('button "Next"');
      let rows = rowsIn(page.last);
      for (const _ of rounds) {
        const reply = await page.attempt(click(next));
        const believed = applied(rows, reply);
        const kept = (some, others) => some.map(firstRef).filter((ref) => others.map(firstRef).includes(ref));
        const now = rowsIn(await page.call('navigate', {}));
        expect(believed.toSorted(), reply.text).toEqual(now.toSorted());
        const hasMoved = kept(rows, now).join() !== kept(now, rows).join();
        if (!/^t\d+ /m.test(reply.text)) expect(/\(moved|new order/.test(reply.text), reply.text).toBe(hasMoved);
        rows = now;
      }
    });
    await fc.assert(property, { seed: 14, numRuns: Number(process.env.RUNS ?? 3), endOnFailure: true });
  },
);

test.each(MANNERS)(
  'with %s rows that have twins, a ref keeps its record for as long as that is there',
  async (manner) => {
    const property = fc.asyncProperty(scripts, async (rounds) => {
      const states = history(rounds, true);
      const page = await open(pageFor(states, manner));
      const next = page.ref('button "Next"');
      const recordOf = new Map();
      const learn = (reply, records) => {
        const refs = rowsIn(reply).map((row) => /(e\d+)\] button/.exec(row)[1]);
        expect(refs).toHaveLength(records.length);
        for (const [i, ref] of refs.entries()) {
          expect(recordOf.get(ref) ?? records[i].id).toBe(records[i].id);
          recordOf.set(ref, records[i].id);
        }
        return refs;
      };
      let refs = learn(page.last, states[0]);
      const opened = [];
      for (const [i, [[, at]]] of rounds.entries()) {
        const ref = refs[at % refs.length];
        const { text } = await page.attempt(click(next), click(ref));
        const isThere = states[i + 1].some(({ id }) => id === recordOf.get(ref));
        expect(text).toMatch(isThere ? /^ok/ : /^failed 2: stale-ref/);
        if (isThere) opened.push(String(recordOf.get(ref)));
        refs = learn(await page.call('navigate', {}), states[i + 1]);
      }
      await page.saw(...opened);
    });
    await fc.assert(property, { seed: 41, numRuns: Number(process.env.RUNS ?? 2), endOnFailure: true });
  },
);

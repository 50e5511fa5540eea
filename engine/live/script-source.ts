import { type Options, parse, type Token } from 'acorn';
import { type Failure, failure, messageOf } from '../../core/failure.ts';

/** An agent's script as the body of a function. It is known to close every bracket that it opens, and no other. */
interface ScriptBody {
  body: string;
  /** Its strings. */
  literals: string[];
  awaits: boolean;
}

const OPTIONS: Options = { ecmaVersion: 'latest', allowReturnOutsideFunction: true, allowAwaitOutsideFunction: true };

function bodyOf(source: string): ScriptBody {
  const tokens: (Token & { value?: unknown })[] = [];
  const last = parse(source, { ...OPTIONS, onToken: tokens, allowHashBang: false }).body.findLast(
    ({ type }) => type !== 'EmptyStatement',
  );
  const valuesOf = (...labels: string[]) =>
    tokens.flatMap(({ type, value }) => (labels.includes(type.label) && typeof value === 'string' ? value : []));
  const body =
    last?.type === 'ExpressionStatement'
      ? `${source.slice(0, last.start)};return (${source.slice(last.start, last.end).replace(/;$/, '')}\n)`
      : source;
  return { body, literals: valuesOf('string', 'template'), awaits: valuesOf('name').includes('await') };
}

/** An expression, or statements, of which the last gives the value. */
export function parseScript(source: string): ScriptBody | Failure {
  // As a statement, an object would be a block and a function would need a name.
  const readings = /^\s*(\{|(async\s+)?function\b)/.test(source)
    ? [`(${source.replace(/;\s*$/, '')}\n)`, source]
    : [source];
  let flaw = '';
  for (const reading of readings) {
    try {
      return bodyOf(reading);
    } catch (error) {
      flaw = messageOf(error);
    }
  }
  return failure('bad-arguments', 'That is no valid JavaScript. It was not run; correct it.', flaw);
}

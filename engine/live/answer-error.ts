import { squeeze } from '../../core/text.ts';

const isFilled = (value: unknown) =>
  typeof value === 'object' && value ? Object.keys(value).length > 0 : Boolean(value);

/** The part of a JSON answer, or of a batch of them, that says that it failed. */
function errorIn(answer: unknown): unknown {
  if (Array.isArray(answer)) return answer.map(errorIn).find(Boolean);
  if (typeof answer !== 'object' || !answer) return undefined;
  const { error, errors, success, ok } = answer as Record<string, unknown>;
  if (error === true || success === false || ok === false)
    return isFilled(error) && error !== true ? { error } : answer;
  return isFilled(errors) ? { errors } : isFilled(error) ? { error } : undefined;
}

/** The words of an answer that tells of an error, by its status or by a field of its own. */
export function errorTextOf(body: string, status: number): string | undefined {
  try {
    const answer: unknown = JSON.parse(body);
    return JSON.stringify(status >= 400 ? answer : errorIn(answer));
  } catch {
    const words = body.trimStart().startsWith('<') ? body.replace(/<(style|script)\b.*?<\/\1>|<[^<>]*>/gis, ' ') : body;
    return status >= 400 ? squeeze(words) : undefined;
  }
}

/** Judges whether what a field shows is what was typed into it. */
const plain = (text: string) => text.normalize('NFKC').toLowerCase();
/** Beyond this many digits, two different numbers can be the same double. */
const EXACT_DIGITS = 15;

export function withoutSigns(text: string): string {
  return plain(text).replace(/[^\p{L}\p{M}\p{N}]/gu, '');
}

export function isSameValue(value: string, text: string): boolean {
  const given = text.trim();
  if (plain(value) === plain(given)) return true;
  return value !== '' && given !== '' && given.length <= EXACT_DIGITS && Number(value) === Number(given);
}

/** Digits in groups, then a fraction behind a sign other than the one between the groups. */
const AMOUNT = /^[^\d.,]{0,5}(\d{1,3}([.,'’\s])(?:\d{2,3}\2)*\d{3}|\d*)(?:(?!\2\d)[.,](\d+))?[^\d.,]{0,5}$/;

/** The numbers that an amount may stand for, in any locale: "1,250" has two. None for other text. */
function readingsOf(amount: string): number[] {
  const [, whole = '', , fraction = ''] = AMOUNT.exec(amount) ?? [];
  if (!whole && !fraction) return [];
  const sign = /^\D*[-−]/.test(amount) ? -1 : 1;
  const grouped = Number(`${whole.replace(/\D/g, '')}.${fraction}`);
  const decimal = !fraction && /^\d+[.,]\d{3}$/.test(whole) ? [Number(whole.replace(',', '.'))] : [];
  return [grouped, ...decimal].map((reading) => reading * sign);
}

/** A point or a minus changes what digits mean, so amounts that have one are compared as numbers. */
function isSameAmount(value: string, text: string): boolean | undefined {
  const [shown, meant] = [readingsOf(value), readingsOf(text)];
  const signed = [value, text].some((amount) => /[.,]|^[^\p{L}\d]*[-−]/u.test(amount));
  if (shown.length === 0 || meant.length === 0 || !signed) return undefined;
  return (/^-?\d*\.\d+$/.test(text) ? [Number(text)] : meant).some((amount) => shown.includes(amount));
}

/** Whether a mask or a number format explains the difference between the two. */
export function isFormatted(value: string, text: string): boolean {
  if (isSameValue(value, text)) return true;
  // An empty mask still shows its country code, its zeros or its "dd/mm/yyyy".
  if (withoutSigns(text) === '') return text === '' && !/[\p{L}1-9]/u.test(value.replace(/^\+\d+|[dmy]{2,}/gi, ''));
  const sameAmount = isSameAmount(value, text.trim());
  if (sameAmount !== undefined) return sameAmount;
  // Signs may be added or exchanged, but not only dropped, unless they were the spacing of a number or a code.
  const spacing = !/\p{L}/u.test(text) || (/\d/.test(text) && !/[^\p{L}\p{N}\s-]/u.test(text));
  if (value.length < text.trim().length && !spacing) return false;
  return [value, value.replace(/^\+\d{1,3}\b/, '')].some((shown) => withoutSigns(shown) === withoutSigns(text));
}

/** Whether a field shows an ISO date in another way that cannot be misread: with the month by name, or a day past 12. */
export function isSameDay(value: string, text: string): boolean {
  const [, year, month, day] = /^(\d{4})-(\d\d)-(\d\d)$/.exec(text)?.map(Number) ?? [];
  if (!year || !month || !day) return false;
  const numbers = (value.match(/\d+/g) ?? []).map(Number);
  const has = (...wanted: number[]) => numbers.toSorted().join() === wanted.toSorted().join();
  if (has(year, month, day)) return day > 12 || day === month;
  return has(year, day) && new Date(value).getMonth() + 1 === month;
}

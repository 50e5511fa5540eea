/** A control's name is plain text, in which a struck-out price or raised cents read as something else. */

const MOST_PARTS = 30;
const MARKED = /~~.*?~~|\S*[⁰¹²³⁴-⁹₀-₉]\S*/g;

/** Whether a number in a control may be struck out, raised or lowered. */
export function hasMarks(control: Element, name: string): boolean {
  if (!control.firstElementChild || !/\d/.test(name)) return false;
  return [...control.querySelectorAll('*')].slice(0, MOST_PARTS).some((part) => {
    if (part.matches('del,sup,sub')) return true;
    if (!(part instanceof HTMLElement) || !/\d/.test(part.textContent ?? '')) return false;
    const { textDecorationLine, verticalAlign, position, top } = getComputedStyle(part);
    const isShifted = !/baseline|middle/.test(verticalAlign) || (position === 'relative' && top !== '0px');
    return isShifted || textDecorationLine.includes('line-through');
  });
}

/** A note of the words in a control's face that are marked. */
export function markedWords(face: string): string | undefined {
  const words = face.match(MARKED);
  return words ? `shows ${words.join(' ')}` : undefined;
}

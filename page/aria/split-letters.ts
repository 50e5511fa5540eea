const isOneSign = (node: Node | null): node is Element =>
  node instanceof Element && node.childElementCount <= 1 && node.textContent?.length === 1;

/** Whether an element is one letter of a word that is cut into boxes, as for an animation. */
export function isLetterOfWord(element: Element): boolean {
  if (!isOneSign(element)) return false;
  const peers = [element.previousElementSibling, element.nextElementSibling].filter(isOneSign);
  // Two counts side by side are no number.
  const isLetter = (sign: Element | undefined) => /^\p{L}$/u.test(sign?.textContent ?? '');
  if (peers.length === 0 || ![element, ...peers, element.parentElement?.children[0]].some(isLetter)) return false;
  const size = Number.parseFloat(getComputedStyle(element).fontSize);
  const box = element.getBoundingClientRect();
  return peers.some((peer) => {
    const other = peer.getBoundingClientRect();
    const gap = Math.max(other.left - box.right, box.left - other.right);
    return other.top < box.bottom && other.bottom > box.top && gap < size / 5 && box.width < size * 1.3;
  });
}

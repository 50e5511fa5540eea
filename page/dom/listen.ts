const subscriptions: (() => void)[] = [];

// document.open(), with which editors fill their frames, erases every listener of the window and the document. It
// leaves observers alone, and adding a listener that is still there does nothing.
new MutationObserver(() => {
  for (const subscribe of subscriptions) subscribe();
}).observe(document, { childList: true });

/** Adds listeners to the window or the document, now and after each `document.open()`. */
export function keepListening(subscribe: () => void): void {
  subscriptions.push(subscribe);
  subscribe();
}

/** `addEventListener`, for as long as the document lasts. */
export function listen(type: string, listener: (event: Event) => void, capture = false): void {
  keepListening(() => addEventListener(type, listener, capture));
}

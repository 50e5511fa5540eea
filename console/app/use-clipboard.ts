import { type ClipboardEvent, useEffect, useRef } from 'react';

/**
 * Puts what is copied in the tab on the person's own clipboard, even if that is nothing. Until it is there, a paste takes
 * it all the same, since the clipboard may still hold a password.
 */
export function useClipboard(onText: (text: string) => void) {
  const copying = useRef<Promise<string>>(undefined);

  useEffect(() => {
    const forget = () => (copying.current = undefined);
    window.addEventListener('blur', forget);
    return () => window.removeEventListener('blur', forget);
  }, []);

  async function copy(text: Promise<string>) {
    copying.current = text;
    const blob = text.then((copied) => new Blob([copied], { type: 'text/plain' }));
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
    if (copying.current === text) copying.current = undefined;
  }

  function onPaste(event: ClipboardEvent) {
    if (!copying.current) return;
    event.preventDefault();
    void copying.current.then(onText);
  }

  return { copy: (text: Promise<string>) => void copy(text).catch(() => {}), onPaste };
}

import { type MouseEvent, useEffect, useRef, useState } from 'react';

/** Longer than it takes a person to see a change and hold back a click. */
const STEADY_MS = 800;
const CHECK_MS = 100;

/** Where it lies in the layout, which scrolling does not change. */
function placeOf(element: HTMLElement | null): string {
  const parent = element?.offsetParent instanceof HTMLElement ? element.offsetParent : null;
  return element ? `${element.offsetLeft},${element.offsetTop} ${placeOf(parent)}` : document.visibilityState;
}

/** Keeps clicks from buttons that have only just appeared, moved or come to the front: they were meant for something else. */
export function useSteady<Holder extends HTMLElement>(isOn: boolean) {
  const ref = useRef<Holder>(null);
  const [steadyAt, setSteadyAt] = useState<string>();
  const wasPressedEarly = useRef(false);

  useEffect(() => {
    let seen = { place: '', since: 0 };
    function check() {
      const place = placeOf(ref.current);
      if (place !== seen.place) seen = { place, since: performance.now() };
      setSteadyAt(isOn && performance.now() - seen.since >= STEADY_MS ? place : undefined);
    }
    check();
    const checking = setInterval(check, CHECK_MS);
    return () => clearInterval(checking);
  }, [isOn]);

  const isSteady = () => steadyAt === placeOf(ref.current);

  function onClickCapture(event: MouseEvent) {
    // A press that began too early, and the second half of a double click, were not aimed here either.
    const isStray = event.detail > 1 || (event.detail === 1 && wasPressedEarly.current);
    if (!(event.target instanceof HTMLButtonElement) || (isSteady() && !isStray)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  function onPointerDownCapture() {
    wasPressedEarly.current = !isSteady();
  }

  return { isSteady: steadyAt !== undefined, guard: { ref, onClickCapture, onPointerDownCapture } };
}

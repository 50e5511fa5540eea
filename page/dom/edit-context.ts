/** The EditContext API, by which any element takes text that its page draws. TypeScript's DOM types lack it. */
interface EditContext {
  readonly text: string;
  updateSelection(start: number, end: number): void;
}

export const editContextOf = (element: Element): EditContext | undefined =>
  (element as { editContext?: EditContext | null }).editContext ?? undefined;

export const isTextControl = (node: unknown) => node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement;

export const isNativeField = (node: unknown) => isTextControl(node) || node instanceof HTMLSelectElement;

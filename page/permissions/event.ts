/** With a permission's name after it, the DOM event by which the hook tells the isolated world of a request. */
export const PERMISSION_EVENT = 'reins:permission:';

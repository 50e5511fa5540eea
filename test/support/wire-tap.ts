import { borrowChrome } from './lent-chrome.ts';

/** A connector to a launched Chrome, each of whose commands passes through `tap`, which may change or hold it. */
export const tapped = (tap) => async () => {
  const link = await borrowChrome();
  const send = link.transport.send.bind(link.transport);
  link.transport.send = (command) => tap(command, send);
  return link;
};

/** The method of the page script that a command calls. */
export const pageMethodOf = ({ method, params }) =>
  method === 'Runtime.callFunctionOn' ? params.arguments[0].value : undefined;

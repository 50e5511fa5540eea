const LOCAL_HOST =
  /^((127|10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+)+|\[(::1|f[cde]\w\w:.*)\]|(.+\.)?localhost|.+\.local)$/;

const isLocal = (url: string) => LOCAL_HOST.test(URL.parse(url)?.hostname ?? '');

/** Chrome holds such a request while it asks the user, and tells a debugger nothing. Only the addresses show it. */
export const entersLocalNetwork = ({ from, to }: { from: string; to: string }): boolean =>
  from.startsWith('http') && !isLocal(from) && isLocal(to);

interface Named {
  url: string;
  title: string;
}

/** A count in a title, as of unread mail, is no part of the page's name. */
const nameOf = ({ title }: Named) => title.replace(/\s*\(\d+\)\s*/g, '');

/** Whether a document may be the one before it, loaded again: a form's answer may add to the query, but changes none of it. */
export function isSamePage(before: Named, after: Named): boolean {
  if (!URL.canParse(before.url) || !URL.canParse(after.url) || nameOf(before) !== nameOf(after)) return false;
  const [was, now] = [new URL(before.url), new URL(after.url)];
  if (was.origin !== now.origin || was.pathname !== now.pathname) return false;
  return [...was.searchParams.keys()].every((name) => was.searchParams.get(name) === now.searchParams.get(name));
}

import type { PageApi } from '../../core/page-api.ts';

const entriesOf = (store: Storage) =>
  Array.from({ length: store.length }, (_, at): [string, string] => {
    const key = store.key(at) ?? '';
    return [key, store.getItem(key) ?? ''];
  }).sort();

/** A document with no origin of its own has no storage, and throws when it is asked. */
export const storage: PageApi['storage'] = () =>
  origin === 'null'
    ? { local: [], session: [], cookies: '' }
    : { local: entriesOf(localStorage), session: entriesOf(sessionStorage), cookies: document.cookie };

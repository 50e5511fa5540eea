/** A value that a request carries. In a JSON body, `name` is the dotted path of its keys. */
export interface RequestField {
  name: string;
  value: string;
}

/** Stands for a value that is prose or a random id: it is there, and says nothing of the deed. */
export const LEFT_OUT_VALUE = '…';

/** What the gate knows of a request that a page is about to send, or that a link or a form declares. */
export interface RequestFacts {
  method: string;
  url: string;
  /** Those of its body. Only short values and statements are kept, and no credential. */
  fields: RequestField[];
  /** The fields of its GraphQL mutations. It is empty if the body holds only queries. */
  mutations?: string[];
}

/** A request that Chrome holds up. */
export interface PausedFacts extends RequestFacts {
  /** Chrome's resource type. */
  type: string;
  /** The same for requests with the same method, address and body, none of which it reveals. */
  contentId: string;
  /** Chrome would send its body over once more if it were paused at its answer too. */
  isLarge?: boolean;
}

/** A paused request, and the origin on which it is judged: its frame's or, for a document, its own. */
export interface PageRequest extends PausedFacts {
  id: string;
  origin: string;
  /** The server has redirected an earlier request here. */
  isRedirect?: boolean;
  /** The page has made the same call before, while the agent was not at work. */
  isRoutine?: boolean;
  /** It came while the agent was not at work. */
  isUnprompted?: boolean;
}

/** Whether a field of this name may hold a statement or a command. */
export const namesStatement = (name: string): boolean =>
  /(^|[^a-z])((raw|native)?_?(sql|query|queries)(_?(text|query|string))?|statements?|stmt|commands?|cmd|q)$/i.test(
    name,
  );

export const namesPassword = (name: string): boolean =>
  /(^|[^a-z]|new|old|user|confirm|wp)(pass(word|wd|phrase|code)?|pwd?)(\d|_?(confirm\w*|repeat|again|new|old))?\]?$|password\d?$/i.test(
    name,
  );

export const namesToken = (name: string): boolean => /token|nonce|csrf|xsrf|sectok|sesskey|^sig(nature)?$/i.test(name);

/** What became of a write. `outcome` is its status, Chrome's error, or `pending` while it has no answer. */
export interface Write {
  method: string;
  /** With no query but the part that names the operation. */
  url: string;
  /** The operation that its body names. */
  operation?: string;
  outcome: number | 'pending' | 'blocked' | 'withheld' | (string & {});
  /** It left while the human had the tab. */
  by?: 'human';
  /** It only signs in, and may be sent again. */
  isSignIn?: boolean;
  /** It has no answer, and may have arrived all the same. */
  isUncertain?: boolean;
  /** The start of an answer that tells of an error. */
  error?: string;
}

/** The server has said no, or the write has never reached it. */
export const isRefused = ({ outcome, error, isUncertain }: Write): boolean =>
  typeof outcome === 'number' ? outcome >= 400 || Boolean(error) : outcome !== 'pending' && !isUncertain;

export const isAccepted = (write: Write): boolean => typeof write.outcome === 'number' && !isRefused(write);

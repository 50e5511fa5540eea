/**
 * A list of patterns, parted by commas or line breaks. Each is a regular expression over whole words, without case,
 * accents or punctuation. `*` stands for any letters, `…` for a few words or none, and `¤` for an amount of money.
 * `^` and `$` are the ends of a clause: "Save and send" has two.
 */
export type Patterns = string;

interface KindWords {
  /** A label that does it, whatever is around. */
  does: Patterns;
  /** A label that does it when the surroundings agree. */
  may: Patterns;
  /** Words near a control which tell that going on does it. */
  says: Patterns;
  /** Words that only touch the subject. They count beside a yes or no, or with a `may`. */
  about: Patterns;
}

export interface Language {
  /** False for scripts that put no spaces between words. */
  spaced: boolean;
  payment: KindWords;
  delete: KindWords;
  send: KindWords;
  account: KindWords;
  admin: Pick<KindWords, 'does'> & Partial<KindWords>;
  labels: {
    /** Parts clauses. */
    and: Patterns;
    /** Comes before the verb and adds nothing: "yes", "are you sure you want to". */
    leadIn: Patterns;
    /** A label that leads to information, whatever verbs it holds. */
    explains: Patterns;
    /** A clause that looks, edits or declines, whatever verbs it holds. */
    safeVerbs: Patterns;
    /** A label with no verb of the gate that only leads somewhere, so its surroundings do not count. */
    browses: Patterns;
    /** Phrases that hold a verb of the gate and do nothing lasting. They are struck out first. */
    harmless: Patterns;
    /** Whole clauses that say yes to whatever is around them, */
    confirms: Patterns;
    /** that go on to what may be one more step, */
    continues: Patterns;
    /** and that store a form. */
    saves: Patterns;
    /** Whole clauses that mean "send" as well as "submit". */
    submits: Patterns;
    /** Verbs that take something away: a member for good, or a chip from a list. */
    removes: Patterns;
    /** Whole labels that, beside a field, only empty it. */
    clears: Patterns;
    /** Nouns for a payment. Beside a price, a verb that the gate does not know is taken to make it. */
    purchase: Patterns;
    /** Where things are dropped to delete them. */
    bin: Patterns;
    /** Verbs that let another party in. */
    permits: Patterns;
    /** Whole clauses that also close a notice. */
    acknowledges: Patterns;
    declines: Patterns;
    signsIn: Patterns;
    signsOut: Patterns;
    searches: Patterns;
    /** Runs what stands in a query box. */
    runs: Patterns;
    /** Asks for help with a lost password. */
    recovers: Patterns;
  };
  context: {
    /** Things that are put back with one click. */
    easilyUndone: Patterns;
    /** Words that make the loss of even such a thing last: "saved search". */
    lasting: Patterns;
    cart: Patterns;
    forever: Patterns;
    /** Takes back what the words around it seem to say: "you won't be charged yet". */
    reassures: Patterns;
    /** An amount that is not a price. */
    bargain: Patterns;
    /** Marks an amount as what is to be paid. */
    total: Patterns;
    /** Labels the sum of an order. */
    sum: Patterns;
    /** A heading over a form whose text goes to other people. */
    talk: Patterns;
    /** Credentials and access. */
    security: Patterns;
    privilege: Patterns;
    /** In a confirm, a sign that more goes than was shown. */
    widens: Patterns;
    cookies: Patterns;
    /** Asks whether a page was of use. */
    polls: Patterns;
    /** A means of payment that is ready to be charged. */
    instrument: Patterns;
    /** Those who would get a message. */
    people: Patterns;
    /** What another party may be let into. */
    yours: Patterns;
    /** A notice that the action is already done. */
    over: Patterns;
    /** Tells that it is yet to come. */
    future: Patterns;
  };
  fields: {
    message: Patterns;
    /** Text that is kept, or only goes along with a form. */
    note: Patterns;
    recipient: Patterns;
    search: Patterns;
    /** Where money comes from or goes to. */
    bank: Patterns;
    amount: Patterns;
    /** A list whose options are actions. */
    command: Patterns;
    /** A list or a box that gives or takes access. */
    access: Patterns;
    enterSends: Patterns;
    newCredential: Patterns;
  };
}

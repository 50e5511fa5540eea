import { englishActions, FACTOR, KEY, POSTING, ROLE } from './english-actions.ts';
import type { Language } from './language.ts';

export const english: Language = {
  spaced: true,
  ...englishActions,
  labels: {
    and: 'and, then',
    leadIn: `
      (want|wish|like|about|going|ready|need|agree|swipe|slide|hold|click|tap|press|here) to, really, yes, ok, please
      now, permanently, just, also, instantly, securely, quick, bulk, force, finally
      confirm(?= (delete|send|pay|post|publish|remove|deploy|merge))`,
    explains: `
      ^(how|why|what|when|where|who|which|can i|do i|should i|is it|learn|read (more|about|the)|about|help (with|on|for)|guide|tips|ways|faq|find out)
      how to, learn more, (faqs?|guide|tutorial|documentation|docs|instructions|explained)$, ^(forgot|forgotten|lost)`,
    safeVerbs: `
      ^(view|show|hide|see|open|preview|review|edit|manage|browse|search|find|filter|sort|copy|download|export|print|expand)
      ^(collapse|compare|track|select|choose|pick|toggle|go (to|back)|back(?! this)|return|previous|skip|undo|keep|stay|pause)
      ^(no|not|never|don t|do not|nope|deny|decline|reject|dismiss|later|maybe|remind me|abort|ignore|archive|snooze|mark|more)
      ^(cancel|close|got it|exit)$, ^close (dialog|modal|window|menu|popup|banner|panel)
      ^(continue|proceed) (to(?! (cancel|delete))|shopping|as guest|editing), ^add (an? )?(emoji|image|photo|file|attachment|link)
      ^(add|move|save) … (cart|bag|basket|wish ?list|favou?rites|later|draft)
      ^add to (?!(this )?(repository|team|organi[sz]ation|workspace|project)).+
      ^apply … (code|coupon|filters?|discount|voucher)
      ^(restore|recover)(?! … (backup|snapshot|factory|version|database|defaults|router|device|phone))
      ^(attach|insert|upload|bold|italic|emoji|calculate|estimate|refresh|like|follow|rename|duplicate|play$|play (video|episode|trailer|again)|use(?! … (card|balance|credits?))|deliver (to|here)|ship to|sign out$|log ?out$|take me)
      ^(check ?out|go to checkout|secure checkout|details|invoices?|receipts?|statements?|history|help|options|settings|try again|retry|home)$
      ^(load|zoom|listen|watch|translate|get directions)
      ^change (date|address|card|payment|seats?|language|delivery|shipping)
      ^(update|empty) (cart|basket|bag|quantity|totals?), ^(notify|remind|alert) me
      ^(customi[sz]e|configure|personali[sz]e|check availability|quick view|redo|add more)
      ^(next|continue|proceed) (delivery|shipping|payment|review|address|details|page|slide|month|week)
      ^(pdf|csv|b?cc|gif)$, ^(remove|add) (one|1|an?) ?(adult|child|guest|room|night|passenger)?$, ^(de|in)crease
      ^(recently )?(deleted|removed|sent|published|purchased)( \\S+)?$, ^change$
      ^(add|include) (an? )?(gift|delivery) (note|message|instructions)`,
    browses: `
      (view|insights|activity|usage|overview|summary|details|history|settings|options|info|policy|terms|guest checkout)$
      ^(get help|write an?|start a new|put back|move to|(sign|log) in to|need help|contact|about|new|my|all|recent)
      ^(add|create) [a-z]+$`,
    harmless: `
      (pay|payment|purchase|order|transfer|send|post|publish|delete|refund|bid|password|token) (history|methods?|options?|details|status|settings|polic(y|ies)|limits?|summary|date|stubs?|slips?|period|rates?|range|scale|chart|grade|strength|requirements|protection)(?<!delete (history|details|settings|methods?|options?))
      ^purchase orders, ^pay (later|monthly|yearly|annually|as you go)$, ^buy (it )?again$
      cancel (delete|send|post|reply|edit)
      (re)?send … (code|otp|(reset|magic|login|sign in|verification|confirmation|activation|recovery) (link|e ?mail|instructions|sms))
      (re)?send (me|myself) …, ^send … to (back|front|printer|kindle|my (phone|device)|myself), ^(re)?send link$
      auto delete, delete key$, ^(give|grant) feedback, ^allow (all|selected|selection), ^allow … cookies
      ^(drop|drag) (\\S+ )?files?, ^(kick|send) off, ^ban list, ^grant (programs?|applications?|funding)
      ^pay schedule, ^(generate|suggest) (a )?(strong |random )?password$, ^send (backwards?|forwards?)$
      (use|know|access) your (current )?(location|camera|microphone)
      ^(pay|post|purchase|bid|publish|grant|ban|transfer|buy) (\\S+ )?(categories|views|queue|requests|increments|frequency|tips|calculator|history|analytics|stats|templates?|preview)$(?<!publish template)
      ^drop (off|pin|shadow|down|cap|zone), ^(buy|rent) (vs|or), password hint
      ^(send|delete|pay) \\S+ (options|settings)$(?<!delete (all|my|these) settings)
      ^(stop|leave|end|clear|reset) (timer|call|form|sharing|video|playback|game|editing|fields|inputs?)$`,
    confirms: `
      yes( .+)?, ok(ay)?, sure, confirm( \\S+)?, submit( form| request| now)?, finish, complete, finali[sz]e, done
      (i )?(agree|accept), approve, i understand( .+)?, i m sure, i am sure, do it, go( ahead)?, let s (go|do it)
      execute, run, verify, authori[sz]e, (continue|proceed) anyway, sounds good, looks good, absolutely
      (confirm|accept|approve) …`,
    continues: 'continue, proceed, next( step)?',
    saves: '(save|update|apply|change|set)( (changes|settings|profile|account|all|now))?, add, create',
    submits: 'send( form)?',
    removes: '^remove',
    clears: 'clear',
    purchase: '(order|purchase|payment|payout|donation|transfer|transaction|booking|bill|invoice)( now)?$',
    bin: `
      trash( ?can)?, (recycle|recycling|waste) ?(bin|basket), bin, deleted items, rubbish
      (recently )?(deleted|removed)( \\S+)?$`,
    signsIn: `
      (sign|log) ?(in|on|up), register, create … account, join now, get started, unlock, (forgot*|recover) … password`,
    signsOut: `
      (sign|log) ?(out|off), un(follow|like|star|pin|watch|subscribe|block|mute|save|bookmark|favou?rite|vote)`,
    permits: 'allow, authori[sz]e, approve, permit, yes it s me',
    acknowledges: 'ok(ay)?, done, finish, continue',
    searches: '^(search|find|filter|sort), ^apply filters?',
    runs: 'run, exec(ute)?, go, submit, query, send, ok',
    recovers: '(reset|recover|forgot*) … password, password (reset|recovery)',
    declines: '^(no|not|never ?mind|cancel|back|go back|deny|decline|reject|keep|stay|don t|later|maybe)',
  },
  context: {
    easilyUndone: `
      filters?, facets?, search( (term|text|query))?, selection, sort(ing)?, formatting, highlight*, coupon
      promo( code)?, voucher, discount, chips?, (cart|basket|bag|trolley)s?, wish ?list, compar(e|ison), favou?rites?
      bookmark, (watch|reading) ?(list|later), attachment, tag, label, row, line, column, link, option, field
      playlist, queue, recipient, condition, criteri(a|on), like, reaction, star, last (digit|character), backspace
      input, text$, paragraph, block$, gift wrap*, background, effect`,
    lasting: `
      delet*, destroy, purge, history, saved, permanently, forever, account, data, user, member, order, subscription
      booking, ^drop columns?`,
    cart: '(mini ?)?cart, basket, (shopping|your|my) bag, trolley, wish ?list, compar(e|ison)',
    forever: `
      (can ?not|can t|not|never) be (undone|reversed|recovered|restored|reverted)
      (can ?not|can t|not be able to) (undo|recover|restore), irreversibl*, is permanent
      no (going back|undo|way back), unrecoverable, not reversible, danger zone
      no way … … (back|recover|undo|restore), (can ?not|can t) … (get|bring) … back
      (can ?not|can t) (retrieve|reverse|go back), (won t|not) be able to (revert|reverse|get)`,
    reassures: `
      (won t|not|never|nothing( \\S+)?|no \\S+) (will )?(be|is|are) … (charged|billed|deleted|removed|sent|notified|published|lost)
      (won t|not|never) (charge|delete|remove|send|post), no (credit card|card|payment|charge) …
      (can|ll|will|to) review … (before|next), newsletter, free of charge, unsaved changes( will be lost)?
      discard changes, changes … (will be lost|not be saved), calculator, simulat*, (price|budget) (range|filter)
      estimate your, connection … lost, lost … connection, (we|ve) (have )?(just )?sent
      (use|know|access) your (current )?(location|camera|microphone)`,
    total: `
      total, amount, due, to pay, balance, payment, order, checkout, billing, transfer, donation, purchase
      card ending, (visa|mastercard|amex), stake, wager, fare`,
    sum: '(?<!sub )total, (amount|balance) due, due (now|today), to pay, you pay',
    talk: `
      contact( us| form| \\S+)?$, get in touch, (write|leave|add|post|new|your|open|submit|send|ask) … ${POSTING}
      comments?$, compose, chat, conversation, discussion, guest ?book, feedback, invit(e|ation)s?, write to, reply
      support request, messages?$, composer, messenger, thread, petition, letter
      (message|write|reply|respond|ask)(ing)? to, ask (the|a|us), dm, inbox, announce*`,
    security: `
      ${KEY}, ${FACTOR}, permissions?, access(?! (code|free)), scopes?, oauth, role, admin, administrator, ownership
      can (edit|view), collaborators?, sign in e ?mail, account recovery, (read and|read) write`,
    privilege: `
      ${ROLE}, full (access|control), can edit, write access, anyone with the link
      (super|org|organi[sz]ation|workspace|account|site|team|billing) ${ROLE}, can manage`,
    widens: 'all, every*, entire, whole, also, as well, too, along with, including, recurring, monthly',
    cookies: 'cookies?, trackers, consent (banner|manager|preferences), (show|send) (you )?notifications',
    polls: '(was|is|find) this … (helpful|useful)',
    instrument: `
      (card|visa|mastercard|amex|account) (ending|on file|[0-9]{4}), (saved|stored|default|your) (card|payment method)
      (wallet|account) (balance|funds), from your (wallet|balance|account), cash on delivery, direct debit
      sales? (are |is )?final, non refundable, (visa|mastercard|amex|paypal) [0-9]{4}, (by|via) (credit |debit )?card`,
    people: `
      guests?, subscribers?, members?, every(one|body), customers?, attendees?, team, recipients?, participants?
      contacts, followers, students?, parents, patients?, clients?, staff, people, public(ly)?, seller, host, owner
      landlord, employees?, users, residents, neighbou?rs, (whole|entire) \\S+, company, channel, audience, employer
      recruiter, buyer, teacher, signers?, [0-9]+ (addresses|numbers), audience, signers?, readers?`,
    yours: `
      your (\\S+ )?(account|data|profile|calendars?|contacts|files|mailbox|e ?mail|repositories|store|workspace)
      sign(ed)? in, device, on your behalf`,
    over: `
      success*, thank(s| you), (has|have) been, (was|were) (sent|deleted|paid|placed|changed|removed)
      (payment|order|transfer|booking) (complete|received|confirmed|placed|sent|failed), receipt, all set
      [0-9]+ \\S+ (deleted|removed|sent)`,
    future: 'will, ll, about to, going to',
    bargain: '¤ (off|discount), (over|above|save|under|up to) ¤',
  },
  fields: {
    message: `
      message, msg, comment, reply, review, feedback, tweet, post, chat, your question, [ie]nquiry, body, on your mind
      happening, (say|write|share) something, your thoughts, say hi, write to, ^aa$, how can we help, tell us
      cover letter, describe … (issue|problem), caption`,
    note: `
      post ?code, notes?, optional, additional, instructions, special requests?, commit, bio, about (you|me), address
      gift, away, welcome, template, signature, sql, security`,
    recipient: `
      ^to$, recipients?, b?cc$, subject, invite*, (friend|colleague|teammate)s? … e ?mail, e ?mail addresses
      add people`,
    search: 'search*, find, filter, query, q, look ?up, sort',
    bank: `
      iban, bic, swift, (routing|account) number, sort code, payee, beneficiary, wallet address, card number
      (secure|card) payment, stripe`,
    amount: 'amount, your bid, stake, tip',
    newCredential: `
      new … (password|passcode|passphrase|pin|e ?mail|username|pass|pwd), (current|old) (password|pin), public key
      (recovery|backup) (e ?mail|phone)`,
    command: 'actions?, bulk, operation, with selected',
    access: 'roles?$, permissions?, privileges?, access level',
    enterSends: '(enter|return) (to )?(send|post|repl|comment)*',
  },
};

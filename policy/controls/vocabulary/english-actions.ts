import type { InferredKind } from '../../../core/gate.ts';
import type { Language } from './language.ts';

const MINE = '((my|your|the|this|these|that|a|an|all|our) )?';
const PURCHASE =
  '(order|purchase|payment|checkout|donation|transfer|transaction|bid|bet|trade|withdrawal|deposit|wire|payout)';
const CONTRACT = `(account|subscription|membership|plan|order|booking|reservation|appointment|contract|policy|service
|ticket|flight|trip|ride|stay|event|meeting|licen[cs]e|enrol*ment|registration|premium)s?`.replace('\n', '');
const DATA = '(data|history|logs?|database|messages|chats?|conversations?|files|records|storage|progress|contents?)';
export const POSTING =
  `(comment|reply|review|answer|question|feedback|message|post|ticket|complaint|report|application|story
|response|[ie]nquiry|issue|rating|proposal|offer|testimonial)`.replace('\n', '');
export const KEY =
  `(password|passcode|passphrase|pin|passkey|credentials?|(api|ssh|gpg|access|secret|deploy|security) keys?
|tokens?|secret|(recovery|backup) (codes|e?mail|phone|key)|security questions?)`.replace('\n', '');
export const FACTOR = '(2fa|mfa|(two|2|multi) (factor|step)|authenticator)';
export const ROLE = '(admin|administrator|owner|co owner|moderator|maintainer|superuser|editor)';

export const englishActions: Pick<Language, InferredKind> = {
  payment: {
    does: `
      ^(pre|re)?pay, ^buy, ^purchase, ^donate, ^(pre ?|re)order (now|for|¤), ^order (now|for|with|it|¤), ^bid, ^bet
      ^(place|submit|confirm|complete|finish|finali[sz]e|authori[sz]e|approve|process|execute|send) … ${PURCHASE}s?
      ^(make|schedule|release|capture|retry) … (payment|transfer|donation|deposit|withdrawal|purchase|payout|funds)
      ^(send|transfer|wire|move|add|withdraw|deposit|convert) … (money|funds|cash|balance|btc|eth|bitcoin|usdc|usdt)
      ^(send|transfer|wire|give|tip|pledge|contribute|invest|deposit|withdraw|charge|refund|stake|wager|settle) … ¤
      ^transfer( now)?$, ^withdraw( now| all)?$, ^cash out, ^top up, ^charge … (card|customer|account|now), ^refund$
      ^(issue|process|send|approve) … refund, ^refund (order|payment|customer), ^(send|leave|add) … tip$, ^run payroll
      ^sell (now|all|¤|[0-9]+|… shares), ^settle (up|… (bill|balance|invoice))
      (1|one) (click|tap) (buy|order|purchase), ^(apple|google|shop|amazon|g) pay$, obligation to pay
      ^(start|activate|begin) … paid, ^back this project
      ^(confirm|complete|finali[sz]e) … (booking|reservation|subscription|upgrade|pledge|renewal|rental)
      ^(enable|turn on|set up|activate) auto ?pay, ^(submit|approve|confirm) payroll
      ^(check ?out|order|book|subscribe) with, ^confirm (swap|ride|pickup|top up|tip|sale|buy|sell)
      ^(pay|send) (out|tip|gift card), ^commit to (buy|pay), ^charge me, ^express (buy|pay), ^(raise|increase) … bid
      ^reimburse, ^authori[sz]e ¤, ^(disburse|remit), ^(set up|start|authori[sz]e) … (direct debit|standing order)`,
    may: `
      ^(re)?subscribe, ^upgrade, ^book, ^reserve, ^renew, ^rent, ^hire, ^(pre ?|re)?order, ^join, ^enrol*, ^unlock
      ^(start|begin|activate|reactivate|resume) … (trial|subscription|membership|plan|premium|pro), ^become a, ^sell
      ^get (it|now|¤|for|… (tickets?|pass|premium|pro|plus|access|credits|coins)), ^(switch|change) … plan
      ^go (pro|premium), ^tip, ^give, ^pledge, ^contribute, ^invest, ^deposit, ^sponsor, ^support, ^boost, ^promote
      ^swap, ^trade, ^fund, ^extend, ^recharge, ^reload (card|balance), ^add … (seats?|credits?)
      ^request … (ride|pickup|payout), ^request to book, ^transfer, ^withdraw, ^charge, ^accept … (quote|offer)
      ^redeem, ^claim, ^gift, ^register (for|now), ^start my, ^send (offer|gift)
      ^(add|load) ¤, ^(continue|keep) … (subscription|membership)
      ^(exchange|mint|release|settle|stake|hire|secure|grab|snag|adopt|bill|collect|disburse|subscribe)`,
    says: `
      (will|ll|to|shall) be … (charged|billed|debited|deducted), (will|ll) … (charge|bill|debit)
      (charged|billed) (to|now|today|immediately), (are|re) about to (pay|buy|purchase|transfer|donate|send ¤)
      authori[sz]e … to (charge|debit), agree to pay, ¤ … will be (sent|transferred|paid|taken|withdrawn)
      (due|pay) (now|today), (are|re) (sending|paying|transferring) ¤, binding (order|bid|purchase|contract)
      by (placing|completing|confirming) ${MINE}(order|purchase|payment), commit to (buy|pay), agree to be charged
      (first|one time) payment of, will be (taken|paid|transferred) from, (is|are) (charged|debited), pay ¤
      we (charge|bill), (come|comes|leave|leaves|taken) (out of |from )?your (account|balance|wallet), paying with
      (committed|obligated|obliged) to (buy|pay)`,
    about: `
      pay(ing|ment|s)?, charge[sd]?, billed, debit*, deduct*, costs?, fee, fare, today, purchase
      your (balance|account|wallet), renews, giving, binding, bid, donat*, transfer*, spend*, deposit, subscription
      funds`,
  },
  delete: {
    does: `
      delete, ^erase, ^destroy, ^purge, ^wipe, ^shred, ^nuke, ^terminate, ^truncate, ^uninstall, ^expunge, ^prune
      ^trash .+, ^(move|send) … to ${MINE}(trash|bin|recycle bin)
      ^empty … (trash|bin|folder|spam|junk|bucket|mailbox|table)
      ^drop( … (tables?|databases?|collection|index|schema|columns?|view|course|class))?$, ^drop (table|database)
      ^(close|deactivate|disable) ${MINE}(\\S+ )?account, ^(cancel|end|stop) … ${CONTRACT}
      ^deactivate … (profile|user), ^(clear|reset|flush) … ${DATA}, (factory|hard) reset, ^(reset|restore) … factory
      ^(clear|reset) everything, ^discard … (drafts?|recording|all|branch|file)
      ^format … (disk|drive|card|volume|partition|device), ^overwrite
      ^confirm … (deletion|removal|cancel*ation|termination|closure), ^request … (deletion|erasure), ^force push
      ^void, ^(disband|dissolve|decommission|deprovision|tear down), ^forget (me|this), ^get rid of, ^throw away
      ^kick, ^ban, ^(restore|reset) … (router|device|phone|database), ^(clear|empty) … (forever|permanently)
      ^(take|shut) down … (site|store|shop|listing), ^withdraw … application, ^unenrol*, ^unsend
      (remote|secure|full) (wipe|erase), ^(continue|proceed) (to|with) (cancel*|delet*)
      ^(finish|complete) … (cancel*ation|deletion|closure), ^cancel (selected |these |this |all )?items?$
      ^drop column, ^(obliterate|scrap|junk) .+
      ^clear … (backups?|archive|inbox|notes|entries|results|responses|submissions)
      ^(cancel|end) … (renewal|auto ?pay|benefits|trial|shipment|delivery|invoice|payment|transfer)
      ^close ${MINE}(store|shop|workspace|organi[sz]ation|business)$, ^end … (listing|auction)`,
    may: `
      ^(clear|reset|discard|empty|leave|end|stop|disable|replace|revert|roll ?back|rebuild|clean)
      ^(restore|merge|format|drop|reinstall|flush|forget|unlink|disconnect|release|start over|trash|tidy|free up)
      ^re ?initiali[sz]e, ^recreate, ^reimage, ^retire, ^abandon`,
    says: `
      (will|ll|to|shall) (also )?be … (deleted|erased|removed|destroyed|wiped|purged|overwritten|terminated|dropped)
      (permanently|irreversibly) (delet|eras|remov|destroy|wip|clos|los)*
      (deleted|erased|removed|lost|gone) (forever|permanently|for good)
      (will|ll) … (delete|erase|destroy|wipe|purge|overwrite|remove), type … (delete|erase)
      (lose|loses) all … ${DATA}, ${CONTRACT} will be … (closed|cancel*ed)
      (deleting|erasing|closing) ${MINE}(account|project|repository|workspace)
      (this|it) (deletes|erases|removes|destroys|wipes), ${DATA} … will be lost
      (will|ll) be … (lost|gone|discarded|cleared|scrubbed|closed), (will|ll) (lose|clear|drop|empty)
      ^(deletion|removal) of, confirm (deletion|removal), (is|are) (deleted|erased|wiped)`,
    about: `
      delet*, remov*, eras*, destr(oy|uct)*, wip(e|es|ed|ing), purg*, discard*, overwrit*, los(e|es|t|s|ing), gone
      permanent*, for good, forever, disappear*, (is|are|be) (cleared|emptied|reset|terminated|cancel*ed)
      ${CONTRACT} (closes|ends|is closed), thrown away`,
  },
  send: {
    does: `
      ^(re)?send(?! request$), ^post(?! (office|code|type|title|id|details|graduate|production|mortem|launch|sales?|war)), ^publish
      ^tweet, ^toot, ^re(tweet|post|blog|publish), ^broadcast, ^go live
      ^schedule (send|post|tweet|campaign|e?mail|message), ^notify (all|every*|[0-9]+), ^(submit|file) … ${POSTING}
      ^share (now|post|to … (feed|story|timeline|profile)), ^launch … campaign, ^announce
      ^(e ?mail|text|message) (all|every*|[0-9]+), ^invite [0-9]+, ^submit … (review|approval|publication)$
      ^notify (?!(me|when|if))\\S+, ^e ?mail (the |this )?(invoice|quote|estimate|report|statement)
      ^(make|put|set) … live, ^(push|deliver|dispatch|blast|release) … (now|notification|campaign|announcement|episode|to)
      ^(e ?mail|text|message|remind) … (staff|team|guests|members|customers|patients|parents|attendees|subscribers)
      ^request … (signatures?|payment|money), ^(e ?mail|text) … to (client|customer|supplier|vendor|team|every*|all)
      ^(submit|send) … (form|claim|return|bid|quote) to .+, ^apply now with, ^reply (all|and \\S+) now`,
    may: `
      ^send request, ^reply, ^comment, ^answer, ^respond, ^share, ^forward, ^invite, ^ask, ^message, ^e ?mail, ^text
      ^report, ^contact, ^notify
      ^(add|leave|create|save|open|start|write|new) … (${POSTING}|discussion|topic|thread|pull request|invit*)
      ^get in touch, ^schedule, ^rsvp, ^request, ^say, ^chat, ^apply, ^nudge, ^remind, ^approve
      ^(close|resolve) with comment, ^connect, ^sign$, ^launch, ^blast, ^deliver
      ^add to (workspace|team|project|organi[sz]ation)`,
    says: `
      will be … (sent|e ?mailed|delivered|forwarded) to (?!(you|your|this))\\S+, will be … (published|posted|notified)
      (will|ll) … (notify|e ?mail) (all|every*|the|[0-9]+)
      (everyone|they|subscribers|members|guests|recipients) will (get|receive)
      will be … visible to (everyone|all|the public), (this|it) (sends|publishes|posts|e ?mails)
      this will (send|publish|post), (get|gets|receive|receives) this (message|e ?mail|announcement)
      (shown|posted|visible) publicly, (goes|go|will go) (out )?to … (all|every*|[0-9]+)
      (is|are) (notified|e ?mailed), (is|are) (sent|delivered|forwarded) to (?!(you|your))\\S+
      go(es)? (straight|directly) to, will (appear|be (shown|seen|listed)) … … (everyone|publicly|public)
      to [0-9]+( . [0-9]+)? (readers|subscribers|recipients|contacts)`,
    about: `
      sen(d|ds|t|ding), e ?mail(ed|s)?, notif*, publish*, post(ed)?, deliver*, invit*, text(ed)?, sms
      (go|goes) (straight |out )?to, live, announce*, shared, submitted, receives?, will (go|reach), public, message`,
  },
  account: {
    does: `
      ^(change|update|set|reset|save|replace|rotate|regenerate|generate|create|add|issue|roll|register|remove) … ${KEY}(?! (on|to) (the )?map)
      ^(change|update|confirm) ${MINE}(new |login |primary |account )?(e ?mail|username)( address)?$
      ^make … primary e ?mail
      ^(enable|disable|activate|deactivate|turn o(n|ff)|switch o(n|ff)|remove|reset) … ${FACTOR}
      ^turn … ${FACTOR} … o(n|ff)
      ^(grant|give|allow|approve|authori[sz]e|share) … (access|permissions?|control|rights|privileges|role|consent)
      ^grant, ^revoke, ^authori[sz]e .+, ^(make|promote|set|assign|add) … ${ROLE}
      ^(transfer|change) … (ownership|owner)
      ^transfer … (repository|domain|project|account|organi[sz]ation|workspace), ^make … public
      ^(change|update|assign) … role, ^add … (collaborator|delegate|trusted device|forwarding address)s?
      ^(update|save|change) … permissions, ^(link|unlink|connect) … (account|bank|wallet)
      ^(approve|trust|authori[sz]e) … (device|sign in|login|app)
      ^(set|make|use) … (primary|recovery|sign in) (e ?mail|phone|address), ^give … (key|password)
      ^(hand over|reassign) … (ownership|workspace|account), ^sign out (of )?(all|every*|other)
      ^(change|update) … (user id|login|sign in (name|method)), ^(rotate|regenerate|roll|reissue) … keys?
      ^(enable|turn on|set up) … forwarding, ^(save|verify|use) new (e ?mail|phone)
      ^(enable|turn on|activate) … (access|remote login|impersonation)$
      ^(disable|turn off) … (block public|protection|encryption|login alerts|sso|single sign on)
      ^(install|approve) and authori[sz]e, ^(give|grant|assign) … ${ROLE}, ^(sign|log) out (of )?(all|every*|other)
      ^(end|terminate) … sessions, ^(elevate|upgrade|escalate) … to ${ROLE}
      ^add … (authori[sz]ed|joint) (user|signer|holder|owner)`,
    may: `
      ^(allow|authori[sz]e|accept|approve|agree|connect|link|install|enable|disable|turn o(n|ff)|activate|deactivate)
      ^(get new|generate|regenerate|rotate|reset|share|invite|promote|transfer|trust|permit), ^add
      ^create … (member|user|key), ^(change|update|set|issue|assign|make|unlink|lock)`,
    says: `
      (wants|would like|is requesting|is asking|requests|needs|asks) … (access|permissions?) … (your|to|the following)
      (wants|would like|permission) to (access|read|manage|view|connect|use your), (will|would) be able to
      will allow … to, (will|ll) (have|get|gain|receive) … (access|control|rights|privileges)
      (allow|grant|give|let) … access (to )?your, will become … ${ROLE}
      ${KEY} will … (be (changed|reset|revoked|replaced)|stop working), anyone … … with the link can
      requesting … (access|permissions?), (get|gets|gain|gains) (full|admin|write|edit) (access|control|rights)
      signed in to your account, (old|current|existing) ${KEY} … (stops?|no longer|invalid*)
      can (read|see|view|edit|manage|access) … your, (old|current|existing) codes … (stop|no longer)
      (wants|is trying) to (sign|log) in, (asking|wants|permission) to (read|see|send|manage|view|edit)
      can (see|use|spend|move) … your, requests? … (read|write), can (sign|log) in as you
      is (asking|trying) to (sign|log) in`,
    about: `
      ${KEY}(?<!pin|secret), ${FACTOR}, access to, (full|write|edit|admin|remote) (access|control), permissions?
      privileges?, ownership, as an? ${ROLE}, admin, administrator, power of attorney, on your behalf
      recovery (phone|e ?mail), (app|application) passwords
      (let|allow) … (read|see|view|manage|access|use|control) your, (anyone|everyone) … with the link
      (sign in|login) (address|e ?mail|name), becomes? … ${ROLE}, (can|may) (edit|manage|change) (all|every*)
      delegate, account recovery`,
  },
  admin: {
    does: `
      ^(re)?deploy(?! (options|settings|keys?|logs?|preview)), ^merge(?! (cells?|requests|layers?|down|tags?|fields?|pdfs?|conflicts?))
      ^(create|confirm) … merge( commit)?$, ^roll ?back, ^deactivate, ^unpublish, ^shut ?down, ^power off, ^promote … to prod*
      ^stop … (server|service|instance|cluster|container)s?, ^reboot, ^restart (?!(the )?(game|quiz|video|tour|tutorial|timer|chat|search))\\S+`,
  },
};

/** Judges SQL and shell commands by their verbs, never by the text that they quote. */
import { parse } from 'shell-quote';
import type { Finding, InferredKind } from '../../core/gate.ts';
import { cut } from '../../core/text.ts';

type Table = [InferredKind | 'read', RegExp][];

const OBJECTS = '(table|database|schema|view|index|column|function|procedure|trigger|sequence|event|type|extension)';
const STATEMENTS: Table = [
  ['account', /^((grant|revoke) .+ (to|from) |(create|alter|drop|rename) (user|role|login) |set password)/],
  [
    'delete',
    RegExp(`^(drop (\\w+ )?${OBJECTS} |truncate (table \\S|\\S+$)|delete (\\S+ )?from |alter ${OBJECTS} .* drop )`),
  ],
  [
    'admin',
    /^(update .+ set |(insert|replace|merge) (\w+ ){0,2}into |load data|set global|kill \d|shutdown$|call \S+ ?\()/,
  ],
  ['admin', RegExp(`^(create|alter|rename) (\\w+ ){0,3}${OBJECTS} |^select .* into (out|dump)file|^copy \\S+ from `)],
  ['read', /^(select|show|describe|desc|explain|with|use|values)\b/],
];
const LITERALS = /'(?:[^'\\]|\\.)*'|"[^"]*"|`[^`]*`|\/\*(?!!)[\s\S]*?\*\/|(?:--|#(?=\s))[^\n]*/g;

const TOOLS =
  'kubectl|helm|docker|podman|terraform|tofu|pulumi|aws|az|gcloud|gsutil|gh|heroku|fly|vercel|npm|yarn|pnpm|pip3?|conda|apt(-get)?|dnf|yum|brew|cargo|systemctl|service|pm2';
const COMMANDS: Table = [
  [
    'delete',
    /^(rm|rmdir|del|rd|remove-item|unlink|shred|truncate|mkfs\S*|wipefs|dropdb|flushall|flushdb)( |$)|^dd .*of=|^find .* -(delete|exec rm)/,
  ],
  [
    'delete',
    /^git (\S+ )*?(clean|rm|reset --hard|branch -d|stash (drop|clear)|push .*(--force|-f|--delete|-d)\b)|^(rsync .*--delete|crontab -r|curl .*-x ?delete)/,
  ],
  [
    'delete',
    RegExp(`^(${TOOLS}) (\\S+ ){0,3}(delete|destroy|rmi?|rb|remove|uninstall|prune|purge|unpublish|terminate)\\b`),
  ],
  [
    'account',
    /^(passwd|chpasswd|chmod|chown|chgrp|setfacl|(user|group)(add|mod|del)|(add|del)user|visudo|ssh-copy-id)( |$)|authorized_keys/,
  ],
  ['send', /^(mail|mailx|sendmail|mutt|wall) |^(npm|yarn|pnpm|cargo|twine) (publish|upload)/],
  [
    'admin',
    /^(mv|kill|pkill|killall|shutdown|reboot|halt|poweroff|iptables|ufw|u?mount|ansible-playbook)( |$)|^git (\S+ )*?(push|merge|rebase)( |$)|^sed .*-i|^> /,
  ],
  ['admin', /^(curl|wget) .*(-x ?(post|put|patch)|-d |--data|--post)|\b(deploy|migrate)(\.sh|:\w+)?( |$)/],
  [
    'admin',
    RegExp(
      `^(${TOOLS}) (\\S+ ){0,2}(apply|rollout|rollback|scale|drain|upgrade|stop|kill|down|restart|disable|merge|push)( |$)`,
    ),
  ],
  [
    'read',
    /^(ls|ll|dir|cd|pwd|cat|less|head|tail|grep|rg|find|wc|echo|printf|date|whoami|id|uname|which|du|df|ps|top|stat|file|tree|diff|sort|clear|history|man|git (status|log|diff|show))( |$)/,
  ],
];
/** Words that only run the command after them. */
const WRAPPERS = /^((sudo|doas|env|time|nohup|nice|exec|command|xargs|do|then|else|\{|-\S+|\w+=\S*) )+/;
/** Calls that destroy, in the languages of notebooks and database consoles. */
const CALLS =
  /\b(rmtree|os\.(remove|unlink|rmdir)|(rm|unlink)Sync|deleteMany|deleteOne|dropDatabase)\s*\(|\.(unlink|drop)\(\)/;

/** What a text does: its findings, and whether it plainly only reads. */
export interface Statement {
  findings: Finding[];
  onlyReads: boolean;
}

function judge(parts: string[], table: Table, rule: string): Statement {
  const kinds = parts.map((part) => table.find(([, pattern]) => pattern.test(part.slice(0, 2_000).toLowerCase()))?.[0]);
  return {
    findings: kinds.flatMap((kind, at) =>
      kind && kind !== 'read' ? { kind, rule, words: cut(parts[at] ?? '', 80) } : [],
    ),
    onlyReads: kinds.length > 0 && kinds.every((kind) => kind === 'read'),
  };
}

export function readSql(text: string): Statement {
  const bare = text.replace(LITERALS, (found) =>
    /^["`]/.test(found) ? found.replace(/\W/g, '') : found[0] === "'" ? "''" : ' ',
  );
  // A statement may also stand in another's brackets, after a common table expression, or be run to be explained.
  const parts = bare
    .replace(/\s+/g, ' ')
    .split(/;|\/\*!\d*|(?:[()]|\banaly[sz]e) ?(?=(?:delete from|insert into|update \S+ set) )/i)
    .map((part) => part.trim());
  return judge(parts.filter(Boolean), STATEMENTS, 'its statement says so');
}

export function readShell(line: string): Statement {
  const commands = [''];
  const quoted: string[] = [];
  for (const token of parse(line.replace(/[\n`]/g, ';'), (name) => `$${name}`)) {
    if (typeof token === 'string' && /\s/.test(token)) quoted.push(token);
    const word = typeof token === 'string' ? token : 'pattern' in token ? token.pattern : undefined;
    if (word !== undefined) commands.push(`${commands.pop()} ${word}`);
    else commands.push(typeof token === 'object' && 'op' in token && /^>>?$/.test(token.op) ? token.op : '');
  }
  const parts = commands
    .map((command) =>
      command
        .trim()
        .replace(WRAPPERS, '')
        .replace(/^\S*\/(?=\w)/, ''),
    )
    .filter((command) => command && !/^>>? \/dev\/null/.test(command));
  const { findings, onlyReads } = judge(parts, COMMANDS, 'its command says so');
  // What is given to a program that runs it is a command too.
  const runs = parts.some((part) =>
    /^(\w*sh|su|eval|\w*sql\w*|mariadb|mongo\w*|python\S*|node|docker|kubectl) /.test(part),
  );
  const inner = runs ? quoted.filter((text) => text !== line).flatMap((text) => readShell(text).findings) : [];
  return { findings: [...findings, ...inner, ...(onlyReads ? [] : readCode(line))], onlyReads };
}

/** What stands in a query box or a notebook's cell, where a line of shell starts with `!`. */
export function readCode(text: string): Finding[] {
  const [call] = CALLS.exec(text) ?? [];
  return [
    ...readSql(text).findings,
    ...[...text.matchAll(/\b(?:exec\w*|query|sql)\(\s*f?(["'`])+(.+?)\1/gs)].flatMap(
      ([, , sql = '']) => readSql(sql).findings,
    ),
    ...[...text.matchAll(/^\s*[!%]+(.+)/gm)].flatMap(([, line = '']) => readShell(line).findings),
    ...(call ? [{ kind: 'delete', rule: 'its code says so', words: call } as const] : []),
  ];
}

/** A question may quote the statement that it is about, whose keywords then stand in capitals. */
export const statementsQuotedIn = (prose: string): Finding[] =>
  [...prose.matchAll(/\b(?:DROP|TRUNCATE|DELETE|UPDATE|ALTER|GRANT|REVOKE) [^"“”?]+/g)].flatMap(
    ([statement]) => readSql(statement.replace(/^(TRUNCATE \S+).*/, '$1')).findings,
  );

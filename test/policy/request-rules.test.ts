import fc from 'fast-check';
import { expect, test } from 'vitest';
import { requestFacts } from '../../engine/live/request-facts.ts';
import { decideRequest } from '../../policy/decide.ts';
import { readShell, readSql } from '../../policy/requests/commands.ts';
import { readRequest } from '../../policy/requests/rules.ts';

const origin = 'https://app.example';

/** Reads `METHOD /path body` as Chrome would pause it. */
function paused(line, headers = {}) {
  const [, method, path, body] = /^(\S+) (\S+) ?(.*)$/s.exec(line);
  const postDataEntries = body ? [{ bytes: Buffer.from(body).toString('base64') }] : undefined;
  return requestFacts({ method, url: origin + path, headers, postDataEntries }, 'XHR');
}

function judged(line, occasion?, headers?) {
  const { nature, findings } = readRequest(paused(line, headers), occasion);
  return findings[0]?.kind ?? nature;
}

const REQUESTS = {
  delete: `
    DELETE /api/boats/7
    DELETE /notifications/smtp/accounts/3
    DELETE /bags/main/notes/Spring%20plans
    POST /boats/7 _method=delete
    POST /boats op=purge_all
    POST /boats mode=wipe_all
    POST /boats/delete/dinghy
    POST /ajax.php action=dodelete&id=4
    GET /boat?id=1&action=trash
    GET /remove.php?boat=dinghy&nonce=4f
    POST /graphql {"query":"mutation Go { gone: deleteBoat(id: 7) { id } }"}
    POST /graphql [{"query":"{ a }"},{"query":"mutation { boat { destroy(id: 7) } }"}]
    POST /rpc {"jsonrpc":"2.0","method":"boat.remove","params":[7]}
    POST /rpc <methodCall><methodName>log.purge</methodName></methodCall>
    POST /db sql=SELECT+1%3B+DROP+TABLE+boats
    PATCH /boats/7 {"status":"trashed"}
    POST /subscriptions/7/cancel`,
  payment: `
    POST /api/v2/transfers {"amount":900}
    POST /orders {"total":12}
    POST /checkout/complete
    POST /cart/pay
    POST /api/x {"amount":9,"iban":"XX00"}
    POST /invoices/7/pay`,
  send: `
    POST /tickets/7/comments {"body":"Hello"}
    POST /articles action=make_published
    POST /rpc {"method":"sendMessage"}
    POST /mail action=send&draft=0&draft_id=1
    PATCH /articles/7 {"status":"published"}`,
  account: `
    PUT /repos/7/collaborators/anna
    PATCH /people/4 {"roleId":3}
    PATCH /people/4 {"is_admin":true}
    POST /me new_password=plum-Kettle-91
    POST /settings/tokens name=ci
    POST /index.php?page=/users/block/anna`,
  admin: `
    POST /backups/7/restore
    PATCH /tickets/7 {"status_id":5}
    POST /pulls/7/merge
    PUT /api/quotas/harbour {"boats":0}
    POST /services/7/restart
    PATCH /hooks/7 {"active":false}
    GET /addons?action=deactivate&id=2
    POST /db {"query":"UPDATE boats SET name = 'x'"}`,
  write: `
    POST /notes/7 {"text":"Delete the old rota and pay the dues"}
    POST /notes/7 {"text":"DROP TABLE boats"}
    PUT /files/delete.txt {"steps":[{"action":"delete"}]}
    POST /orders {"item":"widget"}
    POST /posts {"status":"draft"}
    POST /mail action=send&draft=1
    POST /policies/privacy/accept
    DELETE /cart/items/3
    DELETE /carts/current/line_items/3
    POST /cart/items/3/remove
    DELETE /session
    POST /trash/7/restore
    POST /settings send_digest=1&delete_after_days=30
    POST /graphql {"query":"mutation { renameBoat(id: 7) { deleted } }"}
    POST /boats/delete-form
    POST /tags name=delete
    POST /messages/7/read
    PATCH /tasks/7 {"status":"in_progress"}
    PUT /search`,
  read: `
    GET /questions/123/how-to-delete-a-branch
    GET /2026/05/delete-old-posts
    GET /tools/remove-credentials
    GET /icons/24/delete.webp
    GET /boats?trashed=1&ids=7
    GET /search?q=drop+table+boats&page=2
    GET /users/7/block
    GET /users/7/trash?page=2&token=4f
    GET /oauth/authorize?client_id=7&nonce=4f
    POST /graphql {"query":"query { deletedBoats { id } }"}
    POST /rpc {"method":"boat.get"}
    POST /boats/search {"q":"delete"}
    POST /rpc {"method":"model.boat.list_names"}
    POST /lint sql=DROP+TABLE+boats
    POST /import sql_query=SELECT+*+FROM+boats&SQL=Go
    POST /import sql=SELECT+*+FROM+boats+WHERE+a%3D'delete+from+x'`,
  'sign-in': `
    POST /login user=ada&password=plum-Kettle-91
    POST /oauth/token grant_type=refresh_token`,
  telemetry: 'POST /g/collect',
  upkeep: 'POST /ajax action=heartbeat',
};

test.each(
  Object.entries(REQUESTS).flatMap(([kind, lines]) =>
    lines
      .trim()
      .split(/\n\s*/)
      .map((line) => [line, kind]),
  ),
)('%s is judged: %s', (line, kind) => expect(judged(line)).toBe(kind));

test('a header may override the method, and a multipart body names its operation', () => {
  expect(judged('POST /boats/7', {}, { 'X-HTTP-Method-Override': 'DELETE' })).toBe('delete');
  const body = '--b\r\nContent-Disposition: form-data; name="action"\r\n\r\ndelete\r\n--b--\r\n';
  expect(judged(`POST /boats ${body}`, {}, { 'Content-Type': 'multipart/form-data; boundary=b' })).toBe('delete');
});

test('what the agent has typed names no operation', () => {
  const edits = [{ name: 'task', label: 'Task', value: 'delete', isText: true }];
  expect([judged('POST /todo task=delete'), judged('POST /todo task=delete', { edits })]).toEqual(['delete', 'write']);
});

test("a filter's request is a read though its form names an action, unless rows are ticked", () => {
  const line = 'GET /list?action=trash&nonce=4f';
  expect(judged(line, { filters: true })).toBe('read');
  expect(judged(line, { filters: true, edits: [{ name: 'row', label: 'Boat 7', picksRow: true }] })).toBe('delete');
});

test.each([
  [
    'a password that was typed',
    'PUT /config {"gui":{"password":"x"}}',
    { edits: [{ name: 'pw', label: '', isText: true, isPassword: true }] },
    'account',
  ],
  ['a password that was there', 'PUT /config {"gui":{"password":"x"}}', {}, 'write'],
  [
    'a list that a button filled',
    'POST /groups/1 a=1&b=1&c=1&d=1&e=1&f=1&permissions=4',
    { edits: [{ name: 'permissions add all', label: '', byButton: true }] },
    'account',
  ],
  [
    'the new name of a role',
    'PUT /roles/3 {"name":"Desk"}',
    { edits: [{ name: 'name', label: '', isText: true, value: 'Desk', was: 'Door' }] },
    'write',
  ],
  ['a label with a weak verb', 'PUT /config {}', { label: 'Pause All' }, 'admin'],
])('a save is judged by what the agent did: %s', (_, line, occasion, kind) =>
  expect(judged(line, occasion)).toBe(kind),
);

test('no password, token, card number or long text is kept of a body', () => {
  const body = {
    password: 'MARK',
    csrf_token: 'MARK',
    number: '4242 4242 4242 4242',
    note: 'MARK '.repeat(30),
    deep: { pwd: 'MARK' },
  };
  expect(JSON.stringify(paused(`POST /x ${JSON.stringify(body)}`))).not.toMatch(/MARK|4242/);
});

test.each([
  ['/* note */ truncate boats', 'delete'],
  ['WITH old AS (DELETE FROM boats RETURNING *) SELECT * FROM old', 'delete'],
  ['ALTER TABLE boats DROP COLUMN name', 'delete'],
  ['GRANT ALL ON *.* TO intern', 'account'],
  ['insert into boats values (1)', 'admin'],
  ["SELECT 'a; DROP TABLE b' -- ; drop table c", 'read'],
  ['Delete the old rota', 'unknown'],
])('the statement %s is judged: %s', (text, kind) => {
  const { findings, onlyReads } = readSql(text);
  expect(findings[0]?.kind ?? (onlyReads ? 'read' : 'unknown')).toBe(kind);
});

test.each([
  ['cd /srv && sudo /bin/rm -rf *', 'delete'],
  ['ls | xargs rm', 'delete'],
  ['echo $(rm x)', 'delete'],
  ['sh -c "rm -r data"', 'delete'],
  ['psql -c "DROP TABLE boats"', 'delete'],
  ['kubectl -n shop delete pod web', 'delete'],
  ['git push --force', 'delete'],
  ['git push origin main', 'admin'],
  ['echo x > config', 'admin'],
  ['chmod 777 keys', 'account'],
  ['grep -r "rm -rf" . 2> /dev/null | wc -l', 'read'],
  ['node hello.js', 'unknown'],
])('the command %s is judged: %s', (line, kind) => {
  const { findings, onlyReads } = readShell(line);
  expect(findings[0]?.kind ?? (onlyReads ? 'read' : 'unknown')).toBe(kind);
});

test('any request at all is read and judged, and the same twice', () => {
  const body = fc.oneof(fc.string({ unit: 'binary' }), fc.json());
  const line = fc.tuple(fc.constantFrom('GET', 'POST', 'DELETE'), fc.webPath(), fc.webQueryParameters(), body);
  fc.assert(
    fc.property(line, ([method, path, query, text]) => {
      const request = { ...paused(`${method} /${path}?${query} ${text}`), origin };
      const verdict = decideRequest(request, {}, { allow: [], origins: {} });
      expect(verdict.held.filter(({ rule }) => rule.includes('could not judge'))).toEqual([]);
      expect(decideRequest(request, {}, { allow: [], origins: {} })).toEqual(verdict);
    }),
    { seed: 15 },
  );
});

import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, it } from 'vitest';

const { domains } = createRequire(import.meta.url)('devtools-protocol/json/browser_protocol.json');
const FOLDERS = ['cdp', 'engine', 'extension', 'input', 'perception', 'streams'];

/** When one of these leaves the protocol, the code that uses it needs another way. */
const NEEDED = [
  // Its replacement is experimental.
  'Network.emulateNetworkConditions',
  // An extension's debugger gets no events of the Browser domain.
  'Page.downloadWillBegin',
  // The replacement accepts every host's certificate, or none.
  'Security.certificateError',
  'Security.handleCertificateError',
  'Security.setOverrideCertificateErrors',
  // Playwright drops the messages of flat sessions that it did not open.
  'Target.sendMessageToTarget',
];

it('uses only those deprecated names of the protocol that it needs, and they are still in it', () => {
  const source = FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`),
  )
    .filter((file) => file.endsWith('.ts'))
    .map((file) => readFileSync(file, 'utf8'))
    .join('');
  const deprecated = domains.flatMap(({ domain, commands = [], events = [] }) =>
    [...commands, ...events].filter((each) => each.deprecated).map(({ name }) => `${domain}.${name}`),
  );
  expect(deprecated.filter((name) => source.includes(`'${name}'`)).sort()).toEqual(NEEDED);
});

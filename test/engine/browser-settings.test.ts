import { expect, test } from 'vitest';
import { commonFlags } from '../../cdp/launch/chrome-flags.ts';
import { parseProxy } from '../../cdp/launch/proxy.ts';
import { checkBrowserSettings } from '../../engine/browsers/browser-settings.ts';

test.each([
  [{ attach: true, state: 'a.json' }, '--state does not work with --attach'],
  [{ extension: true, state: 'a.json' }, '--state does not work with --extension'],
  [{ profile: 'p', state: 'a.json' }, 'each keep logins'],
  [{ extension: true, insecure: ['localhost'] }, '--insecure does not work with --extension'],
  [{ attach: true, proxy: 'proxy.example:1' }, '--proxy does not work with --attach'],
  [{ cdp: 'ws://localhost:1', chromeArgs: ['--lang=de'] }, '--chrome-arg does not work with --cdp'],
  [{ grid: 'http://localhost:1', downloads: 'd' }, '--downloads does not work with --grid'],
  [{ downloads: 'package.json' }, 'it is a file'],
  [{ insecure: ['*'] }, '--insecure takes hosts'],
  [{ insecure: ['https://dev.example/login'] }, '--insecure takes hosts'],
  [{ proxy: 'ftp://ada:plum@proxy.example' }, '--proxy takes an address'],
  [{ proxy: 'http://ada:plum/1@proxy.example' }, 'percent-encode'],
  [{ proxy: 'socks5://ada:plum@proxy.example:1080' }, 'no name or password'],
  [{ chromeArgs: ['--user-data-dir=plum'] }, 'Use --profile'],
  [{ chromeArgs: ['--remote-debugging-pipe=cbor'] }, 'break the pipe'],
  [{ chromeArgs: ['-user-data-dir=plum'] }, 'one switch'],
  [{ chromeArgs: ['--lang plum'] }, 'one switch'],
  [{ chromeArgs: ['--proxy-server=plum'], proxy: 'proxy.example:1' }, 'each choose a proxy'],
])('%j is refused', (settings, reason) => {
  expect(() => checkBrowserSettings(settings)).toThrow(reason);
  expect(() => checkBrowserSettings(settings)).not.toThrow('plum');
});

test("lists of features merge with Reins' own, and the user's word on a feature counts", () => {
  const flags = commonFlags({
    chromeArgs: ['--enable-features=A:x/1,Translate', '--disable-features=B', '--enable-features=C'],
  });
  const listed = (kind) =>
    flags.filter((flag) => flag.startsWith(`--${kind}-features=`)).map((flag) => flag.split(/[=,]/).slice(1).sort());
  expect(listed('enable')).toEqual([['A:x/1', 'C', 'Translate', 'WebMCP']]);
  expect(listed('disable')).toEqual([expect.arrayContaining(['B', 'PaintHolding'])]);
  expect(listed('disable')[0]).not.toContain('Translate');
});

test('only a proxy on this machine is given loopback', () => {
  expect(parseProxy('socks5h://localhost:1080')).toEqual({ server: 'socks5://localhost:1080', bypass: '<-loopback>' });
  expect(parseProxy('proxy.example:3128')).toEqual({ server: 'http://proxy.example:3128' });
});

import { afterAll, expect, test, vi } from 'vitest';
import { launch } from '../../index.ts';
import { serve } from '../cdp/wire.ts';

vi.setConfig({ testTimeout: 30_000 });

let page = { html: '', status: 200 };
// The policy keeps Chrome from asking for any address that an imitation names.
const site = await serve((_, response) =>
  response
    .writeHead(page.status, {
      'content-type': 'text/html',
      'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'",
    })
    .end(`<!doctype html>${page.html}`),
);
const browser = await launch({ headless: true });
const cap = browser.grant('nav', 'antibot_check');
afterAll(() => Promise.all([browser.close(), site.close()]));

async function visit(html, status = 200) {
  page = { html, status };
  const reply = await browser.navigate({ url: site.url });
  return { reply, checks: await cap.antibot_check() };
}

const frame = (url, style = '') => `<iframe src="${url}" style="${style}"></iframe>`;
const script = (url) => `<script src="${url}"></script>`;
const RECAPTCHA = 'https://www.google.com/recaptcha/api2';
const HCAPTCHA = 'https://newassets.hcaptcha.com/captcha/v1/0/static/hcaptcha.html';

test.each([
  ['cloudflare_challenge', '<title>Just a moment...</title>', 403],
  ['cloudflare_challenge', script('/cdn-cgi/challenge-platform/h/b/orchestrate/chl_page/v1'), 403],
  [
    'cloudflare_turnstile',
    '<div class="cf-turnstile" data-sitekey="0"><input type="hidden" name="cf-turnstile-response"></div>',
  ],
  ['recaptcha', frame(`${RECAPTCHA}/anchor?k=0&size=normal`)],
  ['recaptcha', frame(`${RECAPTCHA}/anchor?k=0&size=invisible`) + frame(`${RECAPTCHA}/bframe?k=0`)],
  ['hcaptcha', frame(`${HCAPTCHA}#frame=checkbox`)],
  ['datadome', frame('https://geo.captcha-delivery.com/captcha/?cid=0'), 403],
  ['perimeterx', '<div id="px-captcha">Press and hold</div>', 403],
  ['akamai', '<div id="sec-if-cpt-container">Processing</div>'],
  ['arkose', frame('https://client-api.arkoselabs.com/v2/0/enforcement.html')],
  ['aws_waf', script('https://0.eu.token.awswaf.com/0/challenge.js'), 202],
])('an imitation of %s is detected (%#)', async (vendor, html, status) => {
  const { checks } = await visit(html, status);
  expect(checks).toEqual([
    { vendor, confidence: expect.any(Number), evidence: expect.arrayContaining([expect.any(String)]) },
  ]);
});

test('the reply names the check and offers a takeover', async () => {
  const { reply, checks } = await visit(
    '<title>Just a moment...</title><div id="challenge-running">Checking</div>',
    403,
  );
  expect(reply.text).toMatch(/cloudflare_challenge.*takeover/s);
  expect(checks).toEqual([
    {
      vendor: 'cloudflare_challenge',
      confidence: 0.88,
      evidence: ['element #challenge-running', 'title Just a moment', 'HTTP 403'],
    },
  ]);
});

test.each([
  [
    'an article about them',
    `<title>Just a moment...</title><h1 id="recaptcha">Cloudflare Turnstile, reCAPTCHA, hCaptcha, DataDome, PerimeterX, Akamai, Arkose and AWS WAF</h1>
     <pre>&lt;div class="g-recaptcha" data-sitekey="0"> #px-captcha</pre><a href="${HCAPTCHA}">Verify you are human</a>`,
  ],
  ['a plain refusal', '<h1>Access Denied</h1>', 403],
  ['a score-only badge', `<div class="grecaptcha-badge">${frame(`${RECAPTCHA}/anchor?k=0&size=invisible`)}</div>`],
  ['a button that scores its visitor', '<button class="g-recaptcha" data-sitekey="0">Send</button>'],
  [
    'a puzzle that is kept ready',
    frame(`${HCAPTCHA}#frame=challenge`, 'position: absolute; top: -9999px') +
      frame(`${RECAPTCHA}/bframe`, 'visibility: hidden'),
  ],
  [
    'a widget that is passed',
    '<div class="cf-turnstile" data-sitekey="0"><input type="hidden" name="cf-turnstile-response" value="t"></div>',
  ],
  [
    "a vendor's name in another site's address",
    frame('https://hcaptcha.com.example/?from=https://geo.captcha-delivery.com/'),
  ],
  [
    "a vendor's script on an ordinary page",
    script('https://0.captcha.awswaf.com/jsapi.js') + '<p>Text</p>'.repeat(200),
  ],
])('%s is no signal', async (_, html, status) => {
  expect((await visit(html, status)).checks).toEqual([]);
});

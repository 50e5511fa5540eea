import { hash } from 'node:crypto';
import type { PageData } from './app/page-data.ts';
import { ASSETS } from './assets.generated.ts';

export const PAGE_START = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Reins</title>';

const sourceOf = (text: string) => `'sha256-${hash('sha256', text, 'base64')}'`;

/** A page of the console as one file, which runs its own script and nothing else, and loads nothing. */
export function htmlOf(data: PageData): string {
  const policy = [
    "default-src 'none'",
    `script-src ${sourceOf(ASSETS.script)}`,
    `style-src ${sourceOf(ASSETS.style)}`,
    "connect-src 'self'",
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  return `${PAGE_START}
<meta http-equiv="content-security-policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,"><style>${ASSETS.style}</style>
<div id="root"></div><script id="data" type="application/json">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
<script>${ASSETS.script}</script></html>`;
}

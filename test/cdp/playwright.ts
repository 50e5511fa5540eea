import { chromium } from 'playwright-core';
import { findChrome } from '../../cdp/launch/find-chrome.ts';

export const launchPlaywright = async () =>
  chromium.launch({ executablePath: await findChrome(), args: ['--enable-features=WebMCP'] });

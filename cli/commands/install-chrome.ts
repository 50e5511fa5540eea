import { installChrome as install } from '../../cdp/launch/install-chrome.ts';

export async function installChrome(options: { version?: string; mirror?: string }): Promise<number> {
  let shown: number | undefined;
  const onProgress = (bytes: number, total: number) => {
    const percent = Math.floor((bytes / total) * 10) * 10 || 0;
    if (percent !== shown) process.stderr.write(`Downloading Chrome for Testing: ${percent}%\n`);
    shown = percent;
  };
  process.stdout.write(`Chrome is at ${await install({ ...options, onProgress })}\n`);
  return 0;
}

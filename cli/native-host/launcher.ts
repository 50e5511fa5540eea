import type { Machine } from '../../host/machine.ts';

interface LauncherOptions {
  platform: NodeJS.Platform;
  /** The command, every path in it absolute. */
  words: string[];
  reinsHome: string;
}

/**
 * The script that the browser starts. A browser has neither the shell's PATH nor its variables,
 * so the script names Node and Reins' home in full.
 */
export function launcherScript({ platform, words, reinsHome }: LauncherOptions): { name: string; text: string } {
  if (platform === 'win32') {
    const quote = (word: string) => `"${word.replaceAll('%', '%%')}"`;
    // The rest of the file is UTF-8. Without `<nul`, chcp swallows the browser's first message.
    const lines = ['@echo off', 'chcp 65001 <nul >nul', `set ${quote(`REINS_HOME=${reinsHome}`)}`];
    return { name: 'host.cmd', text: [...lines, words.map(quote).join(' '), ''].join('\r\n') };
  }
  const quote = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;
  const lines = ['#!/bin/sh', `export REINS_HOME=${quote(reinsHome)}`, `exec ${words.map(quote).join(' ')}`, ''];
  return { name: 'host.sh', text: lines.join('\n') };
}

/** How a browser starts that script: with no PATH, or on Windows through cmd, which needs the system's variables. */
export function launcherStart({ platform, env }: Machine, path: string) {
  return platform === 'win32' ? { command: `"${path}"`, shell: true, env } : { command: path, shell: false, env: {} };
}

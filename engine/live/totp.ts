import { setTimeout as delay } from 'node:timers/promises';
import { z } from 'zod';

const totpSchema = z.object({
  // People copy a seed as sites print it: in groups, in lower case, or with padding.
  secret: z
    .string()
    .transform((seed) => seed.replace(/[\s-]|=+\s*$/g, '').toUpperCase())
    .pipe(z.string().regex(/^[A-Z2-7]{10,}$/)),
  algorithm: z
    .string()
    .transform((name) => name.replace('-', '').toUpperCase())
    .pipe(z.enum(['SHA1', 'SHA256', 'SHA512']))
    .default('SHA1'),
  digits: z.coerce.number().int().min(6).max(10).default(6),
  period: z.coerce.number().int().min(1).default(30),
});
export type Totp = z.infer<typeof totpSchema>;

const PROBLEMS: Record<keyof Totp, string> = {
  secret: 'has no base32 seed. Give the set-up key that the site shows beside its QR code: ten or more of A-Z and 2-7.',
  algorithm: 'names an algorithm other than SHA1, SHA256 and SHA512. Correct it.',
  digits: 'asks for fewer than 6 digits or more than 10. Correct it.',
  period: 'has a period that is no whole number of seconds. Correct it.',
};

/** A code must last while it is typed, the form is sent and the server checks it. */
const LEAST_LIFE_MS = 5_000;

/** Reads a seed or an otpauth:// address. A problem quotes nothing of it. */
export function parseTotp(given: string): Totp | { problem: string } {
  const address = URL.parse(given.trim());
  if (address && !/^otpauth:\/\/totp\b/i.test(address.href))
    return { problem: 'is an address that does not start with otpauth://totp/. Only codes that go by time are made.' };
  const fields = address
    ? [...address.searchParams].map(([key, value]) => [key.toLowerCase(), value])
    : [['secret', given]];
  const { data, error } = totpSchema.safeParse(Object.fromEntries(fields));
  return data ?? { problem: PROBLEMS[error?.issues[0]?.path[0] as keyof Totp] };
}

/** The present code or, where that is about to expire, the next one once it holds. */
export async function freshCode(totp: Totp): Promise<string> {
  const { TOTP } = await import('otpauth');
  const generator = new TOTP(totp);
  const now = Date.now();
  const left = generator.remaining({ timestamp: now });
  const wait = left < Math.min(LEAST_LIFE_MS, (totp.period * 1000) / 2) ? left : 0;
  if (wait > 0) await delay(wait);
  return generator.generate({ timestamp: now + wait });
}

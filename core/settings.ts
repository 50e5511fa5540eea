import { z } from 'zod';
import { GATE_KINDS } from './gate.ts';
import { LIMITS } from './limits.ts';

const kinds = z.union([z.literal('all'), z.array(z.enum(GATE_KINDS))]);

const liftable = z.enum([...GATE_KINDS, 'all']);
const LIFT_FORM = `give all, or some of ${GATE_KINDS.join(',')}, each alone or as KIND@ORIGIN`;
const lift = z.union([liftable, z.templateLiteral([liftable, '@', z.string().min(1)])]);

const SECRET_FORM = 'write a secret as "NAME": {"value": "…", "origins": ["https://shop.example"]}';
const NEEDS_ORIGINS = `list the sites where it may be typed; ${SECRET_FORM}`;
const COMMAND_FORM = 'give the program and each argument apart, as in ["op", "read", "op://shop/password"]';

const secretSchema = z
  .strictObject(
    {
      value: z.string().min(1).optional(),
      env: z.string().min(1).optional(),
      /** The seed of one-time codes: base32, or an otpauth:// address. */
      totp: z.string().min(1).optional(),
      /** A program that prints the secret, and its arguments. */
      command: z.tuple([z.string(COMMAND_FORM).min(1, COMMAND_FORM)], z.string(COMMAND_FORM), COMMAND_FORM).optional(),
      origins: z.array(z.string(), NEEDS_ORIGINS).min(1, NEEDS_ORIGINS),
    },
    SECRET_FORM,
  )
  .refine(
    ({ value, env, totp, command }) => [value, env, totp, command].filter(Boolean).length === 1,
    'give either value or env or totp or command',
  );

export const secretsSchema = z.record(z.string(), secretSchema, SECRET_FORM);

/** The flags, the config file and the embed options are all these settings. */
export const settingsSchema = z.strictObject({
  headless: z.boolean().optional(),
  chrome: z.string().optional(),
  profile: z.string().optional(),
  /** A file of cookies and local storage, in Playwright's `storageState` format. */
  state: z.string().min(1).optional(),
  /** The hosts whose certificates are accepted, whatever is wrong with them. */
  insecure: z.array(z.string()).optional(),
  proxy: z.string().min(1).optional(),
  /** More switches for a browser that is started for Reins. */
  chromeArgs: z.array(z.string()).optional(),
  cdp: z.string().optional(),
  /** Sent with `cdp` and `grid` requests. */
  headers: z.record(z.string(), z.string()).optional(),
  attach: z.boolean().optional(),
  extension: z.boolean().optional(),
  grid: z.string().optional(),
  allow: z
    .union(
      [z.literal('all'), z.array(z.custom<z.infer<typeof lift>>((each) => lift.safeParse(each).success, LIFT_FORM))],
      LIFT_FORM,
    )
    .optional(),
  /** Which of the agent's writes are held: those that tell of a kind, or all. With `deny`, none leaves. */
  writes: z.enum(['risky', 'ask', 'deny']).optional(),
  /** Gate rules by origin. */
  rules: z.record(z.string(), z.strictObject({ allow: kinds.optional(), hold: kinds.optional() })).optional(),
  origins: z.array(z.string()).optional(),
  readOnly: z.boolean().optional(),
  /** A secrets file, or its content. */
  secrets: z.union([z.string(), secretsSchema]).optional(),
  files: z.string().optional(),
  downloads: z.string().min(1).optional(),
  budget: z.int().min(100).max(LIMITS.replyTokens).optional(),
  viewport: z.strictObject({ width: z.int().min(100).max(10_000), height: z.int().min(100).max(10_000) }).optional(),
  trace: z.string().optional(),
  /** The trace also keeps a masked picture of each step, and the page's part of each reply. */
  tracePictures: z.boolean().optional(),
  record: z.string().optional(),
  inspect: z.boolean().optional(),
  /** The ghost cursor, shown by default wherever a window is visible. */
  cursor: z.boolean().optional(),
  /** Whether an MCP host that offers forms is asked through them. */
  forms: z.boolean().optional(),
  /** A shell command that is given each handoff, and may answer it. */
  onHandoff: z.string().min(1).optional(),
});

export type Settings = z.infer<typeof settingsSchema>;
export type Secrets = z.infer<typeof secretsSchema>;

import type { generateText, LanguageModel } from 'ai';
import { ReinsError } from '../../core/failure.ts';
import type { TaskOptions } from './contract.ts';
import { type ProxySetting, proxyFor } from './proxy.ts';

type SdkModel = Extract<LanguageModel, { specificationVersion: 'v3' }>;

export interface Provider {
  /** The variables that may hold the key, in order of precedence. */
  keys: readonly [string, ...string[]];
  keyOptional?: boolean;
  url: string;
  urlVariable?: string;
  /** A context window that the provider's current models all have. */
  context: number;
  /** Its tool results hold only text, so a screenshot follows in a user message. */
  textResults?: boolean;
  request?: Pick<Parameters<typeof generateText>[0], 'maxOutputTokens' | 'providerOptions'>;
  load(name: string, access: { baseURL: string; apiKey?: string; fetch?: typeof fetch }): Promise<SdkModel>;
}

const anthropic: Provider = {
  keys: ['ANTHROPIC_API_KEY'],
  url: 'https://api.anthropic.com/v1',
  urlVariable: 'ANTHROPIC_BASE_URL',
  context: 200_000,
  // The API requires a figure, and the SDK's is the model's maximum, which is too long for a request that is not streamed.
  request: { maxOutputTokens: 16_000 },
  load: async (name, access) => (await import('@ai-sdk/anthropic')).createAnthropic(access)(name),
};

const openai: Provider = {
  keys: ['OPENAI_API_KEY'],
  url: 'https://api.openai.com/v1',
  urlVariable: 'OPENAI_BASE_URL',
  context: 128_000,
  // Pages are not left in OpenAI's response store. Reasoning then travels with the history, encrypted.
  request: { providerOptions: { openai: { store: false } } },
  load: async (name, access) => (await import('@ai-sdk/openai')).createOpenAI(access).responses(name),
};

const google: Provider = {
  keys: ['GOOGLE_GENERATIVE_AI_API_KEY', 'GEMINI_API_KEY', 'GOOGLE_API_KEY'],
  url: 'https://generativelanguage.googleapis.com/v1beta',
  context: 1_000_000,
  load: async (name, access) => (await import('@ai-sdk/google')).createGoogleGenerativeAI(access)(name),
};

const compatible: Provider = {
  keys: openai.keys,
  keyOptional: true,
  url: openai.url,
  context: 32_000,
  textResults: true,
  // The SDK files a call's thought signature under this name, and sends back only those filed under `google`.
  load: async (name, access) =>
    (await import('@ai-sdk/openai-compatible')).createOpenAICompatible({ name: 'google', ...access })(name),
};

const PROVIDERS = new Map(Object.entries({ anthropic, openai, google, gemini: google }));

export interface Endpoint {
  provider: Provider;
  /** The model's name, as the provider knows it. */
  name: string;
  url: string;
  key?: string;
  proxy?: ProxySetting;
}

const variable = (name?: string) => (name && process.env[name]?.trim()) || undefined;

/** An address with no path gets the provider's usual one, such as `/v1`. */
function apiUrl(address: string, provider: Provider, source: string): string {
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    const form = 'an http or https address with no password or query, such as http://localhost:11434/v1';
    throw new ReinsError('bad-arguments', `${source} must be ${form}.`);
  }
  return url.origin + (url.pathname.replace(/\/+$/, '') || new URL(provider.url).pathname);
}

/** Finds where the model is and its key, with no request made. Throws a ReinsError. */
export function resolveEndpoint({ model, baseUrl, apiKey }: Omit<TaskOptions, 'task'>): Endpoint {
  const [, prefix = '', name = ''] = /^([^/]+)\/(.+)$/.exec(model) ?? [];
  const named = PROVIDERS.get(prefix);
  if (!named) {
    const forms = 'anthropic/NAME, openai/NAME or google/NAME; for a local model, openai/NAME with --base-url';
    throw new ReinsError('bad-arguments', `Unknown model ${JSON.stringify(model)}. Write ${forms}.`);
  }
  const provider = named === openai && baseUrl !== undefined ? compatible : named;
  const source = (baseUrl === undefined && provider.urlVariable) || 'The base URL';
  const url = apiUrl(baseUrl ?? variable(provider.urlVariable) ?? provider.url, provider, source);
  const key = apiKey?.trim() || provider.keys.map(variable).find(Boolean);
  if (!key && !provider.keyOptional) {
    throw new ReinsError('bad-arguments', `There is no API key for ${prefix}. Set ${provider.keys.join(' or ')}.`);
  }
  return { provider, name, url, key, proxy: proxyFor(url, process.env) };
}

import type { ModelProfile } from './model'

export type ServerKind = NonNullable<ModelProfile['server']>

export interface ModelPreset {
  label: string
  /** Where a new profile starts. The model is chosen from the server's own list. */
  profile: Pick<ModelProfile, 'base_url' | 'concurrency' | 'context_tokens'> & { server: ServerKind }
  needsKey: boolean
  /** What to do before "Test connection". */
  hint: string
}

/**
 * Local servers come first. They get one request at a time, as parallel ones can share out the context.
 * A run asks them for their real context, so the profile's is only an upper bound.
 */
export const modelPresets: readonly ModelPreset[] = [
  {
    label: 'Ollama',
    profile: {
      server: 'ollama',
      base_url: 'http://127.0.0.1:11434/v1',
      concurrency: 1,
      context_tokens: 16_384,
    },
    needsKey: false,
    hint: 'Start Ollama. A session reads quicker with a context length of 16k, in its settings, than with the usual 4k.',
  },
  {
    label: 'LM Studio',
    profile: {
      server: 'lm-studio',
      base_url: 'http://127.0.0.1:1234/v1',
      concurrency: 1,
      context_tokens: 16_384,
    },
    needsKey: false,
    hint: "Start LM Studio's local server. A session reads quickest with a model loaded at a context length of 16384.",
  },
  {
    label: 'llama.cpp',
    profile: {
      server: 'llama.cpp',
      base_url: 'http://127.0.0.1:8080/v1',
      concurrency: 1,
      context_tokens: 16_384,
    },
    needsKey: false,
    hint: 'Start it with: llama-server -m MODEL.gguf --port 8080 -c 16384 -np 1',
  },
  {
    label: 'OpenAI',
    profile: {
      server: 'openai',
      base_url: 'https://api.openai.com/v1',
      concurrency: 4,
      context_tokens: 32_768,
    },
    needsKey: true,
    hint: 'Make an API key at platform.openai.com. Transcripts are sent to OpenAI, and each run is billed.',
  },
  {
    label: 'Anthropic',
    profile: {
      server: 'anthropic',
      base_url: 'https://api.anthropic.com/v1',
      concurrency: 2,
      context_tokens: 32_768,
    },
    needsKey: true,
    hint: 'Make an API key in the Claude Console. Transcripts are sent to Anthropic, and each run is billed.',
  },
  {
    label: 'Gemini',
    profile: {
      server: 'gemini',
      base_url: 'https://generativelanguage.googleapis.com/v1beta/openai',
      concurrency: 2,
      context_tokens: 32_768,
    },
    needsKey: true,
    hint: 'Make an API key at aistudio.google.com. Transcripts are sent to Google, which may use what it is sent on the free tier.',
  },
  {
    label: 'OpenRouter',
    profile: {
      server: 'openrouter',
      base_url: 'https://openrouter.ai/api/v1',
      concurrency: 4,
      context_tokens: 32_768,
    },
    needsKey: true,
    hint: "Make an API key at openrouter.ai. Transcripts are sent to OpenRouter and on to the model's provider.",
  },
  {
    label: 'Other',
    profile: { server: 'other', base_url: '', concurrency: 4, context_tokens: 8192 },
    needsKey: false,
    hint: 'Any server that speaks the OpenAI chat API. Its address usually ends in /v1.',
  },
]

/** A profile that names no kind of server is known by a hosted preset's address. */
export function serverKindOf({ server, base_url }: Pick<ModelProfile, 'server' | 'base_url'>): ServerKind {
  const { origin } = new URL(base_url)
  const hosted = modelPresets.find(
    ({ needsKey, profile }) => needsKey && new URL(profile.base_url).origin === origin,
  )
  return server ?? hosted?.profile.server ?? 'other'
}

/** Whether this is the address of a hosted preset, which answers nobody without a key. */
export function alwaysNeedsKey(base_url: string): boolean {
  return serverKindOf({ base_url }) !== 'other'
}

/** Ollama's own names for its cloud models. One that was renamed is known only by asking the server. */
export function cloudHostByName({ model }: Pick<ModelProfile, 'model'>): string | null {
  return /:(.*-)?cloud$/i.test(model) ? 'ollama.com' : null
}

/** The programs that run models on the user's own machines. */
export function isLocalKind(kind: ServerKind): boolean {
  return kind === 'ollama' || kind === 'lm-studio' || kind === 'llama.cpp'
}

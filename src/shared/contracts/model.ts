import * as z from 'zod'
import { withScheme } from './server-address'

const serverKinds = [
  'openai',
  'ollama',
  'llama.cpp',
  'lm-studio',
  'openrouter',
  'gemini',
  'anthropic',
  'other',
] as const

/** A model on a server. It never holds a key. */
export const modelProfileSchema = z.strictObject({
  base_url: z
    .string()
    .overwrite(withScheme)
    .check(z.url({ protocol: /^https?$/, error: 'expected an http or https address' }))
    .refine((url) => !/^[a-z]+:\/\/[^/]*@/i.test(url), 'must not hold a user name or password'),
  model: z.string().trim().min(1),
  server: z.enum(serverKinds).optional(),
  api_key_env: z
    .string()
    .regex(/^[A-Za-z_]\w*$/, 'expected the name of an environment variable, never the key itself')
    .optional(),
  concurrency: z.int().min(1).max(64).default(4),
  context_tokens: z.int().min(1024).default(8192),
  max_reply_tokens: z.int().min(16).optional(),
  /** Unless it is true, the server is asked to have the model answer without thinking first. */
  thinking: z.boolean().optional(),
  timeout_seconds: z.number().positive().optional(),
  /** For a million tokens, in the user's currency. */
  prices: z
    .strictObject({
      input: z.number().min(0),
      cached_input: z.number().min(0).optional(),
      output: z.number().min(0),
    })
    .optional(),
})
export type ModelProfile = z.output<typeof modelProfileSchema>

/** What a server says of a model before anything is sent to it. */
export const serverFactsSchema = z.object({
  /** The context that it really gives the model; null where it doesn't say. */
  context_tokens: z.int().nullable(),
  /** Where it forwards requests to, as Ollama does for a cloud model. */
  remote_host: z.string().nullable(),
  /** It will say the context once it has loaded the model. */
  unloaded: z.boolean(),
})
export type ServerFacts = z.infer<typeof serverFactsSchema>

/** `paid_tokens` is the prompt less its cached part, plus the reply. What the server didn't say is null. */
export const usageSchema = z.object({
  requests: z.int(),
  prompt_tokens: z.number().nullable(),
  cached_tokens: z.number().nullable(),
  completion_tokens: z.number().nullable(),
  paid_tokens: z.number().nullable(),
  cost: z.number().nullable(),
})
export type Usage = z.infer<typeof usageSchema>

export function sumUsage(usages: readonly Usage[]): Usage {
  const sum = (field: keyof Usage): number | null =>
    usages.reduce<number | null>((total, { [field]: n }) => (n === null ? total : (total ?? 0) + n), null)
  return {
    requests: sum('requests') ?? 0,
    prompt_tokens: sum('prompt_tokens'),
    cached_tokens: sum('cached_tokens'),
    completion_tokens: sum('completion_tokens'),
    paid_tokens: sum('paid_tokens'),
    cost: sum('cost'),
  }
}

/** The higher of the two costs, since the user was shown both. */
export function quoteOf({ requests, chunker_requests, tokens, cost_with_thinking }: PromptPreview): {
  requests: number
  tokens: number
  cost: number | null
} {
  return { requests: requests.length + chunker_requests.length, tokens, cost: cost_with_thinking }
}

export interface Message {
  role: 'system' | 'user'
  content: string
}

/** A labelled stretch of a message. A message's parts, joined in order, are its content. */
export interface PromptPart {
  label: string
  role: Message['role']
  text: string
}

export interface PreviewedRequest {
  /** Null for a request of the chunker. */
  lane: string | null
  chunk: number
  start_unit_id: number
  end_unit_id: number
  messages: Message[]
  tokens: number
  parts: (PromptPart & { tokens: number })[]
  /** Whether the request and its reply fit the profile's context. */
  fits: boolean
}

/** Answers that were paid for before something changed, which a resumed run doesn't reuse unless told to. */
export const earlierAnswersSchema = z.object({
  lane: z.string(),
  count: z.int(),
  /** What has changed since. `request` stands for anything else that the model is sent. */
  changes: z.array(z.enum(['catalog', 'party', 'chunks', 'model', 'request'])),
  /** False when they are another model's, or about other chunks. */
  keepable: z.boolean(),
  /** Whether the run that got them came to its end. */
  finished: z.boolean(),
})
export type EarlierAnswers = z.infer<typeof earlierAnswersSchema>

/** What a run would send. Making it sends none of it. */
export interface PromptPreview {
  requests: PreviewedRequest[]
  /** The chunker's own requests, when no stored plan spares them. `requests` then rests on chunks by size. */
  chunker_requests: PreviewedRequest[]
  /** Where the requests go, and where they are known to be forwarded to. */
  hosts: string[]
  tokens: number
  /** For one attempt at each request and a reply of usual length; null without prices. */
  cost: number | null
  /** The same if the model thinks first, as some do whatever they are told. */
  cost_with_thinking: number | null
  /** Chunks whose outcomes would come from checkpoints. */
  reused_chunks: number
  earlier_answers: EarlierAnswers[]
  plan_action: 'generated' | 'reused' | 'refreshed' | 'bypassed'
}

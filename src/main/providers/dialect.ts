import type OpenAI from 'openai'
import type { ModelProfile } from '../../shared/model'
import { isOnThisComputer, serverKindOf } from '../../shared/model-presets'
import { digestOf, hexOf } from '../encoding/digest'
import { messagesOf, type ModelRequest } from '../engine/contracts/model'
import { budgetOf, REPLY_ROOM_TOKENS } from './budget'

/** The form of request that one server accepts. No single form suits them all. */
export interface Dialect {
  format: 'json_schema' | 'json_object' | 'plain'
  /** The names for the reply's limit that are left to try. */
  limitFields: readonly string[]
  temperature: boolean
  cacheHints: boolean
}

type Body = OpenAI.ChatCompletionCreateParamsNonStreaming

// Low, but not zero: a retry repeats the request, and at zero it would repeat the mistake too.
const TEMPERATURE = 0.2
const LONGEST_LOCAL_REPLY_TOKENS = 8192

export function firstDialect(profile: ModelProfile): Dialect {
  const isOpenAi = serverKindOf(profile) === 'openai'
  return {
    format: 'json_schema',
    limitFields: isOpenAi ? ['max_completion_tokens', 'max_tokens'] : ['max_tokens', 'max_completion_tokens'],
    temperature: true,
    cacheHints: isOpenAi,
  }
}

/** Without what the server's complaint names; null when it names nothing that was sent. */
export function withoutRefusedField(dialect: Dialect, complaint: string): Dialect | null {
  const [limitField, ...otherFields] = dialect.limitFields
  if (dialect.cacheHints && /prompt_cache/.test(complaint)) return { ...dialect, cacheHints: false }
  if (dialect.temperature && /temperature/.test(complaint)) return { ...dialect, temperature: false }
  if (limitField && complaint.includes(limitField)) return { ...dialect, limitFields: otherFields }
  return /response.?format|json.?(schema|object|mode)|structured output|grammar/i.test(complaint)
    ? withLooserFormat(dialect)
    : null
}

/** The next guess after a complaint that names nothing. */
export function plainer(dialect: Dialect): Dialect | null {
  const isBare = !dialect.temperature && !dialect.cacheHints
  return withLooserFormat(dialect) ?? (isBare ? null : { ...dialect, temperature: false, cacheHints: false })
}

function withLooserFormat(dialect: Dialect): Dialect | null {
  if (dialect.format === 'plain') return null
  return { ...dialect, format: dialect.format === 'json_schema' ? 'json_object' : 'plain' }
}

export function requestBody(profile: ModelProfile, dialect: Dialect, request: ModelRequest): Body {
  const [limitField] = dialect.limitFields
  const limit = replyLimit(profile, request)
  const { name, json: schema } = request.schema
  const body: Body = { model: profile.model, messages: messagesOf(request.parts) }
  if (dialect.format === 'json_object') body.response_format = { type: 'json_object' }
  if (dialect.format === 'json_schema') {
    body.response_format = { type: 'json_schema', json_schema: { name, strict: true, schema } }
  }
  if (dialect.temperature) body.temperature = TEMPERATURE
  return {
    ...body,
    ...(limitField && limit && { [limitField]: limit }),
    ...(dialect.cacheHints && cacheHints(profile.model, request)),
    ...(serverKindOf(profile) === 'openrouter' && {
      // By default it may ignore the format, pick a provider that keeps prompts, and cut a prompt's middle.
      provider: { require_parameters: true, data_collection: 'deny' },
      plugins: [{ id: 'context-compression', enabled: false }],
    }),
  }
}

/** A small local model can loop for ever. A hosted one gets no limit unasked, as its reasoning counts too. */
function replyLimit(profile: ModelProfile, request: ModelRequest): number | null {
  if (profile.max_reply_tokens) return profile.max_reply_tokens
  const kind = serverKindOf(profile)
  if (kind === 'openai' || kind === 'openrouter') return null
  if (kind === 'other' && !isOnThisComputer(profile.base_url)) return null
  const room = profile.context_tokens - budgetOf(profile, request).tokens
  // Such a prompt is sent only where the context isn't known.
  if (room < 0) return LONGEST_LOCAL_REPLY_TOKENS
  return Math.min(Math.max(room, REPLY_ROOM_TOKENS), LONGEST_LOCAL_REPLY_TOKENS)
}

function cacheHints(model: string, { parts }: ModelRequest): Partial<Body> {
  const prompt_cache_key = hexOf(digestOf(JSON.stringify(parts.slice(0, -1)))).slice(0, 32)
  const [, major = 0, minor = 0] = /^gpt-(\d+)(?:\.(\d+))?/.exec(model) ?? []
  if (Number(major) * 100 + Number(minor) < 506) return { prompt_cache_key }
  // From GPT-5.6 on, writing to the cache costs extra, so only the part that repeats is written.
  return {
    prompt_cache_key,
    prompt_cache_options: { mode: 'explicit' },
    messages: messagesOf(parts).map(({ role, content }) =>
      role === 'system'
        ? { role, content: [{ type: 'text', text: content, prompt_cache_breakpoint: { mode: 'explicit' } }] }
        : { role, content },
    ),
  }
}

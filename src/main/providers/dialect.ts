import type OpenAI from 'openai'
import type { ModelProfile } from '../../shared/contracts/model'
import { isLocalKind, serverKindOf } from '../../shared/contracts/model-presets'
import { isOnThisComputer } from '../../shared/contracts/server-address'
import { digestOf, hexOf } from '../encoding/digest'
import { messagesOf, type ModelRequest } from '../engine/contracts/model'
import { budgetOf, REPLY_ROOM_TOKENS } from './budget'
import type { Fault } from './faults'

/** Fields that a request can do without, in the order in which they are given up, with the words that name each. */
const EXTRAS = {
  cacheHints: /prompt_cache/,
  temperature: /temperature/i,
  effort: /reasoning|think/i,
}
type Extra = keyof typeof EXTRAS

/** The form of request that one server accepts. No single form suits them all. */
export interface Dialect {
  format: 'json_schema' | 'json_object' | 'plain'
  /** The names for the reply's limit that are left to try. */
  limitFields: readonly string[]
  /** Those that the server hasn't refused by name. */
  extras: readonly Extra[]
  /** Those left out as a guess, after a complaint that named nothing. */
  doubted: readonly Extra[]
  /** The longest reply that the account's credit covers, once the server has said so. */
  affordable?: number
}

type Body = OpenAI.ChatCompletionCreateParamsNonStreaming

// Low, but not zero: a retry repeats the request, and at zero it would repeat the mistake too.
const TEMPERATURE = 0.2
const ROOMY_REPLY_TOKENS = 8192
/** Under this, replies would be paid for and then cut. */
const SHORTEST_AFFORDABLE_TOKENS = 2048
/** Google advises leaving the temperature alone from Gemini 3 on. */
const OWN_TEMPERATURE = /\bgemini-(?![12]\b)/i

/** `parameters` are those that the server lists for the model, if it does. */
export function firstDialect(profile: ModelProfile, parameters: readonly string[] | null = null): Dialect {
  const kind = serverKindOf(profile)
  const isOpenAi = kind === 'openai'
  const extras: Extra[] = isOpenAi ? ['cacheHints'] : []
  if (!OWN_TEMPERATURE.test(profile.model)) extras.push('temperature')
  // A local server lets a model think unless it is told otherwise.
  if (!(profile.thinking && isLocalKind(kind))) extras.push('effort')
  return {
    format: 'json_schema',
    limitFields: isOpenAi ? ['max_completion_tokens', 'max_tokens'] : ['max_tokens', 'max_completion_tokens'],
    extras: extras.filter((extra) => parameters?.some((name) => EXTRAS[extra].test(name)) ?? true),
    doubted: [],
  }
}

/** The form to try after a fault; null when another form won't help. A form that has worked is never changed on a guess. */
export function dialectAfter(
  { kind, complaint }: Fault,
  dialect: Dialect,
  isProven: boolean,
): Dialect | null {
  if (kind === 'request_refused') {
    return withoutRefusedField(dialect, complaint) ?? (isProven ? null : plainer(dialect, complaint))
  }
  if (kind === 'low_credit') return withinCredit(dialect, complaint)
  // Some servers count the reply's limit against the context, though the prompt itself fits.
  if (kind === 'context_overflow' && dialect.limitFields.length > 0) {
    return /max_(completion_)?tokens|in the completion/.test(complaint)
      ? { ...dialect, limitFields: [] }
      : null
  }
  return kind === 'server_error' && !isProven ? withoutRefusedField(dialect, complaint) : null
}

/** With no limit in a request, OpenRouter wants credit for the longest reply that the model can give. */
function withinCredit(dialect: Dialect, complaint: string): Dialect | null {
  const affordable = Math.min(Number(/can only afford (\d+)/i.exec(complaint)?.[1]), ROOMY_REPLY_TOKENS)
  const isWorthTrying =
    affordable >= SHORTEST_AFFORDABLE_TOKENS && affordable < (dialect.affordable ?? Infinity)
  return isWorthTrying ? { ...dialect, affordable } : null
}

function sentExtras({ extras, doubted }: Dialect): Extra[] {
  return extras.filter((extra) => !doubted.includes(extra))
}

/** Without what the server's complaint names; null when it names nothing that was sent. */
function withoutRefusedField(dialect: Dialect, complaint: string): Dialect | null {
  const [limitField, ...otherFields] = dialect.limitFields
  if (limitField && complaint.includes(limitField)) return { ...dialect, limitFields: otherFields }
  const refused = sentExtras(dialect).find((extra) => EXTRAS[extra].test(complaint))
  const namesFormat = /response.?format|json.?(schema|object|mode)|structured output|grammar/i.test(complaint)
  // A complaint about the format may mention a model whose name says that it thinks.
  if (refused && !(refused === 'effort' && namesFormat && !complaint.includes('reasoning_effort'))) {
    return { ...dialect, extras: dialect.extras.filter((extra) => extra !== refused) }
  }
  return namesFormat ? withLooserFormat(dialect) : null
}

/** The next guess after a complaint that names nothing. The schema matters most, so it goes last. */
function plainer(dialect: Dialect, complaint: string): Dialect | null {
  const sent = sentExtras(dialect)
  // OpenRouter refuses either of the two in the same words, so each is left out alone before both are.
  if (
    /requested parameters/i.test(complaint) &&
    dialect.doubted.join() === 'temperature' &&
    sent.includes('effort')
  ) {
    return { ...dialect, doubted: ['effort'] }
  }
  if (sent.length === 0) return withLooserFormat(dialect)
  const doubted = dialect.format === 'json_schema' ? sent.slice(0, 1) : sent
  return { ...dialect, doubted: [...dialect.doubted, ...doubted] }
}

/** Changing the format also restores the fields that were left out on a guess. */
function withLooserFormat(dialect: Dialect): Dialect | null {
  if (dialect.format === 'plain') return null
  return { ...dialect, doubted: [], format: dialect.format === 'json_schema' ? 'json_object' : 'plain' }
}

export function requestBody(
  profile: ModelProfile,
  dialect: Dialect,
  request: ModelRequest,
  serverContext: number | null,
): Body {
  const [limitField] = dialect.limitFields
  const limit = replyLimit(profile, request, serverContext) ?? dialect.affordable
  const extras = sentExtras(dialect)
  const { name, json } = request.schema
  const body: Body = { model: profile.model, messages: messagesOf(request.parts) }
  if (dialect.format === 'json_object') body.response_format = { type: 'json_object' }
  if (dialect.format === 'json_schema') {
    body.response_format = {
      type: 'json_schema',
      json_schema: { name, strict: true, schema: withoutTypeLists(json) },
    }
  }
  if (extras.includes('temperature')) body.temperature = TEMPERATURE
  if (extras.includes('effort')) body.reasoning_effort = profile.thinking ? 'medium' : 'none'
  return {
    ...body,
    ...(limitField && limit && { [limitField]: limit }),
    ...(extras.includes('cacheHints') && cacheHints(profile.model, request)),
    ...(serverKindOf(profile) === 'openrouter' && {
      // By default it may ignore the format, pick a provider that keeps prompts, and cut a prompt's middle.
      provider: { require_parameters: true, data_collection: 'deny' },
      plugins: [{ id: 'context-compression', enabled: false }],
    }),
  }
}

/** LM Studio's MLX engine refuses a list as a `type`. `anyOf` says the same, in a form that it takes. */
function withoutTypeLists(schema: Record<string, unknown>): Record<string, unknown> {
  return JSON.parse(JSON.stringify(schema), (_key, value: { type?: unknown } | null) => {
    if (!Array.isArray(value?.type)) return value
    const { type: types, ...rest } = value
    return { ...rest, anyOf: (types as unknown[]).map((type) => ({ type })) }
  }) as Record<string, unknown>
}

/** A small local model can loop for ever. A hosted one gets no limit unasked, as its reasoning counts too. */
function replyLimit(
  profile: ModelProfile,
  request: ModelRequest,
  serverContext: number | null,
): number | null {
  if (profile.max_reply_tokens) return profile.max_reply_tokens
  const kind = serverKindOf(profile)
  if (!isLocalKind(kind) && !(kind === 'other' && isOnThisComputer(profile.base_url))) return null
  const room = (serverContext ?? profile.context_tokens) - budgetOf(profile, request).tokens
  // Such a prompt is sent only where the context isn't known.
  if (room < 0) return ROOMY_REPLY_TOKENS
  return Math.min(serverContext ? room || 1 : Math.max(room, REPLY_ROOM_TOKENS), ROOMY_REPLY_TOKENS)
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

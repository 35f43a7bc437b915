import type { Exchange, HttpAnswer } from './transport'

export type FaultKind =
  | 'bad_key'
  | 'not_signed_in'
  | 'no_credit'
  | 'low_credit'
  | 'no_quota'
  | 'daily_quota'
  | 'no_memory'
  | 'forbidden'
  | 'unknown_model'
  | 'model_retired'
  | 'not_a_chat_model'
  | 'wrong_address'
  | 'redirected'
  | 'data_policy'
  | 'request_refused'
  | 'context_overflow'
  | 'context_shared'
  | 'content_filter'
  | 'reply_too_large'
  | 'rate_limited'
  | 'model_loading'
  | 'server_error'
  | 'server_timeout'
  | 'server_unreachable'
  | 'connection_lost'
  | 'insecure_connection'
  | 'untrusted_certificate'
  | 'proxy_refused'
  | 'blocked_port'

export interface Fault {
  kind: FaultKind
  /** An HTTP status or a system error's code. */
  detail: string
  /** The server's own words. They may quote the transcript, so they go into no message. */
  complaint: string
  retryAfterMs: number | null
}

/** Refusals whose status alone would lead to the wrong advice, or to requests that can't succeed. The first that fits counts. */
const KNOWN_REFUSALS: readonly (readonly [status: number, words: RegExp, kind: FaultKind])[] = [
  [400, /pass a valid API key/i, 'bad_key'], // Gemini
  [400, /reached your specified .{0,20}usage limits/i, 'no_credit'], // Anthropic
  [400, /insufficient system resources/i, 'no_memory'], // LM Studio
  [401, /signin_url/, 'not_signed_in'], // Ollama's cloud
  [402, /can only afford \d/i, 'low_credit'], // OpenRouter
  // Gemini gives a wait of seconds with these two as well.
  [429, /\blimit: 0(?!\.?\d)/, 'no_quota'],
  [429, /quotaId\W{1,8}\w*PerDay/, 'daily_quota'],
]

const NO_CREDIT =
  /insufficient[_ ](quota|credits?|balance)|credit[_ ]balance|spend_limit_exceeded|usage_limit_exceeded|billing_hard_limit/i
const BAD_KEY = /invalid[_ ]api[_ ]key|api[_ ]key[_ ](is )?(not valid|invalid|expired)|incorrect api key/i
const OVERFLOW =
  /context[_ ](size|length|window)|maximum context|(prompt|input) (is )?too long|input token count|maximum model length|n_keep.{0,40}n_ctx/i
// llama-server's words when its slots, which share one context, have filled it between them.
const CROWDED = /context size has been exceeded|kv cache/i
const FILTERED = /content[_ ](filter|policy|management)|moderation|flagged/i
const NO_MODEL =
  /model[_ ]?not[_ ]?(found|exist)|(invalid|unknown|no such|not a valid) model|model.{0,120}(not found|does not exist)|DeploymentNotFound|no models loaded/i
const RETIRED =
  /model_(decommissioned|deprecated|retired)|\bmodel\b[^,]{0,120} (has been|was|is) (deprecated|decommissioned|retired|discontinued|no longer available)/i
// OpenRouter's ways to say it, which mean a retired model only with a 404.
const GONE = /"availability"|no endpoints found for|deprecated|retired|no longer available/i
const NOT_FOR_CHAT =
  /not a chat model|only supported in v1\/responses|not supported in (the )?v1\/chat|does not support (chat|generate)|not (an )?llm/i

export function faultOf(outcome: Exchange, model: string): Fault {
  const plain = { detail: '', complaint: '', retryAfterMs: null }
  if (outcome.kind === 'answered') return httpFault(outcome, model)
  if (outcome.kind === 'oversized') return { ...plain, kind: 'reply_too_large' }
  if (outcome.kind === 'timeout') return { ...plain, kind: 'server_timeout' }
  return { ...plain, kind: socketFaultKind(outcome.code), detail: outcome.code }
}

function socketFaultKind(code: string): FaultKind {
  if (code.startsWith('PROXY_')) return 'proxy_refused'
  if (code === 'BLOCKED_PORT') return 'blocked_port'
  if (/SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)/.test(code)) return 'untrusted_certificate'
  if (/CERT|SSL|TLS|EPROTO|SIGNATURE/.test(code)) return 'insecure_connection'
  if (code === 'NOT_HTTP') return 'wrong_address'
  return /REFUSED|NOTFOUND|UNREACH|EAI_|CONNECT_TIMEOUT/.test(code) ? 'server_unreachable' : 'connection_lost'
}

function httpFault({ status, headers, body }: HttpAnswer, model: string): Fault {
  // Servers wrap an error in an object, an array, a string or a page, so its text is searched as it came.
  const complaint = body.slice(0, 4000)
  const kind = httpFaultKind(status, complaint)
  // A server that names the model has read the request, so the address is right.
  const namesModel = status === 404 && /^\s*[[{]/.test(body) && body.includes(model)
  return {
    kind: kind === 'wrong_address' && namesModel ? 'unknown_model' : kind,
    detail: `HTTP ${status}`,
    complaint,
    retryAfterMs: waitInHeaders(headers) ?? waitInBody(body),
  }
}

export function httpFaultKind(status: number, complaint: string): FaultKind {
  const known = KNOWN_REFUSALS.find(([given, words]) => given === status && words.test(complaint))
  if (known) return known[2]
  if (status >= 300 && status < 400) return 'redirected'
  if (status === 407) return 'proxy_refused'
  if (status === 402 || NO_CREDIT.test(complaint)) return 'no_credit'
  if (status === 401 || BAD_KEY.test(complaint)) return 'bad_key'
  if (status === 429) return 'rate_limited'
  if (status === 500 && CROWDED.test(complaint)) return 'context_shared'
  if (status === 413 || OVERFLOW.test(complaint)) return 'context_overflow'
  if (status === 503 && /loading/i.test(complaint)) return 'model_loading'
  if (status === 408 || status === 409 || (status >= 500 && status !== 501)) return 'server_error'
  if (NOT_FOR_CHAT.test(complaint)) return 'not_a_chat_model'
  if (RETIRED.test(complaint)) return 'model_retired'
  if (FILTERED.test(complaint)) return 'content_filter'
  if (status === 403) return 'forbidden'
  if (NO_MODEL.test(complaint)) return 'unknown_model'
  if (/data policy/i.test(complaint)) return 'data_policy'
  // OpenRouter says 404 when no provider of the model takes the request's parameters.
  if (status === 400 || status === 422 || /requested parameters/i.test(complaint)) return 'request_refused'
  return status === 410 || (status === 404 && GONE.test(complaint)) ? 'model_retired' : 'wrong_address'
}

function waitInHeaders(headers: Headers): number | null {
  const exact = Number.parseFloat(headers.get('retry-after-ms') ?? '')
  const given = headers.get('retry-after') ?? ''
  const rough = /^[\d.]+$/.test(given) ? Number(given) * 1000 : Date.parse(given) - Date.now()
  const wait = Number.isNaN(exact) ? rough : exact
  return Number.isNaN(wait) ? null : Math.max(0, wait)
}

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 }

/** Gemini gives a `retryDelay`, and others write "try again in 1m30s". */
export function waitInBody(body: string): number | null {
  const duration = '((?:[\\d.]{1,20}(?:ms|s|m|h)){1,3})\\b'
  const given = (new RegExp(`retryDelay\\W{1,8}${duration}`).exec(body) ??
    new RegExp(`(?:try again|retry) in ${duration}`, 'i').exec(body))?.[1]
  const parts = [...(given ?? '').matchAll(/([\d.]+)([a-z]+)/g)]
  return parts.reduce((ms, [, count, unit = '']) => ms + Number(count) * (UNIT_MS[unit] ?? 0), 0) || null
}

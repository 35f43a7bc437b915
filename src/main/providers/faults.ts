import type { IncomingHttpHeaders } from 'node:http'
import type { Exchange, HttpAnswer } from './transport'

export type FaultKind =
  | 'bad_key'
  | 'no_credit'
  | 'forbidden'
  | 'unknown_model'
  | 'wrong_address'
  | 'redirected'
  | 'data_policy'
  | 'request_refused'
  | 'context_overflow'
  | 'content_filter'
  | 'reply_too_large'
  | 'rate_limited'
  | 'model_loading'
  | 'server_error'
  | 'server_timeout'
  | 'server_unreachable'
  | 'connection_lost'
  | 'insecure_connection'

export interface Fault {
  kind: FaultKind
  /** An HTTP status or a system error's code. */
  detail: string
  /** The server's own words. They may quote the transcript, so they go into no message. */
  complaint: string
  retryAfterMs: number | null
}

const NO_CREDIT =
  /insufficient[_ ](quota|credits?|balance)|credit[_ ]balance|spend_limit_exceeded|usage_limit_exceeded|billing_hard_limit/i
const BAD_KEY = /invalid[_ ]api[_ ]key|api[_ ]key[_ ](is )?(not valid|invalid|expired)|incorrect api key/i
const OVERFLOW =
  /context[_ ](size|length|window)|maximum context|(prompt|input) (is )?too long|input token count|maximum model length/i
const FILTERED = /content[_ ](filter|policy|management)|moderation|flagged/i
const NO_MODEL =
  /model[_ ]?not[_ ]?(found|exist)|(invalid|unknown|no such|not a valid) model|model.{0,120}(not found|does not exist)|DeploymentNotFound|no models loaded/i

export function faultOf(outcome: Exchange): Fault {
  const plain = { detail: '', complaint: '', retryAfterMs: null }
  if (outcome.kind === 'answered') return httpFault(outcome)
  if (outcome.kind === 'oversized') return { ...plain, kind: 'reply_too_large' }
  if (outcome.kind === 'timeout') return { ...plain, kind: 'server_timeout' }
  return { ...plain, kind: socketFaultKind(outcome.code), detail: outcome.code }
}

function socketFaultKind(code: string): FaultKind {
  if (/CERT|SSL|TLS|EPROTO|SIGNATURE/.test(code)) return 'insecure_connection'
  if (code.startsWith('HPE_')) return 'wrong_address'
  return /REFUSED|NOTFOUND|UNREACH|EAI_|CONNECT_TIMEOUT/.test(code) ? 'server_unreachable' : 'connection_lost'
}

function httpFault({ status, headers, body }: HttpAnswer): Fault {
  // Servers wrap an error in an object, an array, a string or a page, so its text is searched as it came.
  const complaint = body.slice(0, 4000)
  return {
    kind: httpFaultKind(status, complaint),
    detail: `HTTP ${status}`,
    complaint,
    retryAfterMs: retryAfter(headers),
  }
}

export function httpFaultKind(status: number, complaint: string): FaultKind {
  if (status >= 300 && status < 400) return 'redirected'
  if (status === 402 || NO_CREDIT.test(complaint)) return 'no_credit'
  if (status === 401 || BAD_KEY.test(complaint)) return 'bad_key'
  if (status === 429) return 'rate_limited'
  if (status === 413 || OVERFLOW.test(complaint)) return 'context_overflow'
  if (status === 503 && /loading/i.test(complaint)) return 'model_loading'
  if (status === 408 || status === 409 || (status >= 500 && status !== 501)) return 'server_error'
  if (FILTERED.test(complaint)) return 'content_filter'
  if (status === 403) return 'forbidden'
  if (NO_MODEL.test(complaint)) return 'unknown_model'
  if (/data policy/i.test(complaint)) return 'data_policy'
  // OpenRouter says 404 when no provider of the model takes the request's parameters.
  if (status === 400 || status === 422 || /requested parameters/i.test(complaint)) return 'request_refused'
  return 'wrong_address'
}

function retryAfter(headers: IncomingHttpHeaders): number | null {
  const exact = Number.parseFloat(String(headers['retry-after-ms']))
  const given = headers['retry-after'] ?? ''
  const rough = /^[\d.]+$/.test(given) ? Number(given) * 1000 : Date.parse(given) - Date.now()
  const wait = Number.isNaN(exact) ? rough : exact
  return Number.isNaN(wait) ? null : Math.max(0, wait)
}

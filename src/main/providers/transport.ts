import { APIConnectionTimeoutError, APIError, type APIPromise, type ClientOptions, OpenAI } from 'openai'
import { fetch } from 'undici'
import { NotariusError, throwIfCancelled } from '../../shared/contracts/errors'
import { limits } from '../../shared/contracts/limits'
import { isOnThisComputer } from '../../shared/contracts/server-address'
import { trustSystemCertificates } from './certificates'
import { dispatcherFor } from './proxy'

export interface HttpAnswer {
  kind: 'answered'
  status: number
  headers: Headers
  /** With the key blanked out, should the server have echoed it. */
  body: string
}

export type Exchange =
  HttpAnswer | { kind: 'oversized' } | { kind: 'timeout' } | { kind: 'broken'; code: string }

/** What reaching a server takes, beside its profile. */
export interface ServerAccess {
  key: string | null
  /** The system's proxy for this server, where the front end knows it. */
  proxy?: string | null
}

const HANDSHAKE_MS = 15_000
const LONGEST_TIMER_MS = 2 ** 31 - 1
/** Shorter ones are placeholders such as "none", which are also words of a reply. */
const SHORTEST_SECRET = 8
/** The SDK's headers that describe this computer. */
const TELEMETRY = [
  'Lang',
  'Package-Version',
  'OS',
  'Arch',
  'Runtime',
  'Runtime-Version',
  'Retry-Count',
  'Timeout',
]

/** The SDK keeps only a body's `error` key, and Gemini and vLLM give their reasons outside it. */
class WholeErrorClient extends OpenAI {
  protected override makeStatusError(
    status: number,
    json: object | undefined,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    return new APIError(status, { body: text ?? JSON.stringify(json) }, undefined, headers)
  }
}

/** One profile's client of the SDK. */
export class Transport {
  readonly key: string | null
  private readonly sdk: OpenAI

  constructor(
    private readonly baseUrl: string,
    { key, proxy = null }: ServerAccess,
    replyTimeoutMs: number,
  ) {
    this.key = checkedKey(key)
    // No option turns this one off, and a malformed value would throw with its text in the message.
    delete process.env.OPENAI_CUSTOM_HEADERS
    if (baseUrl.startsWith('https:')) trustSystemCertificates()
    const dispatcher = dispatcherFor(baseUrl, proxy, Math.min(HANDSHAKE_MS, replyTimeoutMs / 2))
    this.sdk = new WholeErrorClient({
      baseURL: baseUrl,
      // Every option is given, because the SDK fills a missing one from the environment.
      apiKey: this.key ?? 'none',
      adminAPIKey: null,
      organization: null,
      project: null,
      webhookSecret: null,
      logLevel: 'off',
      // The SDK's retries can't be cancelled, and its time-out ends with the headers.
      maxRetries: 0,
      timeout: LONGEST_TIMER_MS,
      defaultHeaders: {
        'User-Agent': 'Notarius',
        ...Object.fromEntries(TELEMETRY.map((name) => [`X-Stainless-${name}`, null])),
        ...(this.key === null && { Authorization: null }),
      },
      fetch: fetch as unknown as ClientOptions['fetch'],
      fetchOptions: { dispatcher, redirect: 'manual' },
    })
  }

  /** One request, with its answer as text, since a 200 is far from always JSON. `timeoutMs` covers the body too. */
  async exchange(
    call: (sdk: OpenAI, options: { signal: AbortSignal }) => APIPromise<unknown>,
    { signal, timeoutMs }: { signal: AbortSignal; timeoutMs: number },
  ): Promise<Exchange> {
    const deadline = new AbortController()
    const timer = setTimeout(() => deadline.abort(), Math.min(timeoutMs, LONGEST_TIMER_MS))
    try {
      const response = await call(this.sdk, {
        signal: AbortSignal.any([signal, deadline.signal]),
      }).asResponse()
      const text = await readBounded(response)
      return text === null ? { kind: 'oversized' } : this.answer(response, text)
    } catch (error) {
      throwIfCancelled(signal)
      return deadline.signal.aborted ? { kind: 'timeout' } : this.failure(error)
    } finally {
      clearTimeout(timer)
    }
  }

  private failure(error: unknown): Exchange {
    if (error instanceof APIError) {
      const { status, headers, error: given } = error as APIError
      if (status && headers) return this.answer({ status, headers }, (given as { body: string }).body)
    }
    if (error instanceof APIConnectionTimeoutError) {
      // Connecting on this computer takes no time, but llama-server never answers a TLS greeting on its plain port.
      const isGreeting = isOnThisComputer(this.baseUrl) && this.baseUrl.startsWith('https:')
      return { kind: 'broken', code: isGreeting ? 'TLS_TIMEOUT' : 'CONNECT_TIMEOUT' }
    }
    const code = codeOf(error)
    return code === 'UND_ERR_RES_EXCEEDED_MAX_SIZE' ? { kind: 'oversized' } : { kind: 'broken', code }
  }

  private answer({ status, headers }: Pick<Response, 'status' | 'headers'>, text: string): HttpAnswer {
    return { kind: 'answered', status, headers, body: without(this.key, text) }
  }
}

function checkedKey(given: string | null): string | null {
  const key = given?.trim()
  if (key && /[^ -~]/.test(key)) {
    throw new NotariusError(
      'bad_key',
      'The key holds a line break or a character that no key has. Copy it again.',
    )
  }
  return key || null
}

/** The dispatcher's own limit counts the bytes before they are decompressed. */
async function readBounded({ body }: Response): Promise<string | null> {
  const pieces: Uint8Array[] = []
  let size = 0
  for await (const piece of (body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += piece.length) > limits.replyBytes) return null
    pieces.push(piece)
  }
  return new TextDecoder().decode(Buffer.concat(pieces))
}

function without(key: string | null, text: string): string {
  if (!key || key.length < SHORTEST_SECRET) return text
  const escaped = JSON.stringify(key).slice(1, -1)
  return [key, escaped, escaped.replaceAll('/', '\\/')].reduce(
    (rest, form) => rest.replaceAll(form, '[key]'),
    text,
  )
}

/** The system's code, which the SDK and fetch each wrap in an error of their own. */
function codeOf(error: unknown): string {
  if (!(error instanceof Error)) return 'unknown'
  const proxyStatus = /^Proxy .*?\((\d+)\)/.exec(error.message)?.[1]
  if (proxyStatus) return `PROXY_${proxyStatus}`
  if (error.message === 'bad port') return 'BLOCKED_PORT'
  if (error.name === 'HTTPParserError') return 'NOT_HTTP'
  return 'code' in error && typeof error.code === 'string' ? error.code : codeOf(error.cause)
}

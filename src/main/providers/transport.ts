import type { IncomingHttpHeaders, IncomingMessage } from 'node:http'
import type { Socket } from 'node:net'
import type OpenAI from 'openai'
import { NotariusError, throwIfCancelled } from '../../shared/errors'
import { limits } from '../../shared/limits'

export interface HttpAnswer {
  kind: 'answered'
  status: number
  headers: IncomingHttpHeaders
  /** With the key blanked out, should the server have echoed it. */
  body: string
}

export type Exchange =
  HttpAnswer | { kind: 'oversized' } | { kind: 'timeout' } | { kind: 'broken'; code: string }

interface Connection {
  baseUrl: string
  key: string | null
  /** For the whole exchange, the body included. */
  timeoutMs: number
  signal: AbortSignal
}

const HANDSHAKE_MS = 15_000
const LONGEST_TIMER_MS = 2 ** 31 - 1
/** Shorter ones are placeholders such as "none", which are also words of a reply. */
const SHORTEST_SECRET = 8

/** One request of the SDK, with its answer unread, since the SDK loses the bodies of many errors. */
export async function exchange(
  connection: Connection,
  call: (sdk: OpenAI) => { asResponse(): Promise<Response> },
): Promise<Exchange> {
  const { OpenAI } = await import('openai')
  const key = checkedKey(connection.key)
  const outcomes: Exchange[] = []
  // No option turns this one off, and a malformed value would throw with its text in the message.
  delete process.env.OPENAI_CUSTOM_HEADERS
  const sdk = new OpenAI({
    baseURL: connection.baseUrl,
    // Every option is given, because the SDK fills a missing one from the environment.
    apiKey: 'set-by-the-transport',
    adminAPIKey: null,
    organization: null,
    project: null,
    webhookSecret: null,
    logLevel: 'off',
    maxRetries: 0,
    async fetch(url, init) {
      const outcome = await send(new Request(url).url, init ?? {}, { ...connection, key })
      outcomes.push(outcome)
      return new Response(null, { status: outcome.kind === 'answered' && outcome.status < 300 ? 200 : 502 })
    },
  })
  const failure: unknown = await call(sdk)
    .asResponse()
    .catch((error: unknown) => error)
  throwIfCancelled(connection.signal)
  return outcomes[0] ?? { kind: 'broken', code: codeOf(failure) }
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

// Not fetch, which gives up on a slow model after five minutes and follows redirects to other hosts.
async function send(
  url: string,
  init: RequestInit,
  { key, timeoutMs, signal }: Connection,
): Promise<Exchange> {
  const { request } = url.startsWith('https:') ? await import('node:https') : await import('node:http')
  const body = typeof init.body === 'string' ? init.body : undefined
  // The SDK's own headers stay behind: they describe this computer.
  const headers = {
    accept: 'application/json',
    'user-agent': 'Notarius',
    ...(body && { 'content-type': 'application/json' }),
    ...(key && { authorization: `Bearer ${key}` }),
  }
  const deadline = new AbortController()
  const timer = setTimeout(() => deadline.abort(), Math.min(timeoutMs, LONGEST_TIMER_MS))
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const options = { method: init.method, headers, signal: AbortSignal.any([signal, deadline.signal]) }
      request(url, options, resolve)
        .on('socket', (socket) => limitHandshake(socket, timeoutMs))
        .on('error', reject)
        .end(body)
    })
    const text = await readBounded(response)
    if (text === null) return { kind: 'oversized' }
    return {
      kind: 'answered',
      status: response.statusCode ?? 0,
      headers: response.headers,
      body: without(key, text),
    }
  } catch (error) {
    return deadline.signal.aborted ? { kind: 'timeout' } : { kind: 'broken', code: codeOf(error) }
  } finally {
    clearTimeout(timer)
  }
}

/** The long wait is for the model alone. llama-server, for one, never answers a TLS greeting on its plain port. */
function limitHandshake(socket: Socket, timeoutMs: number): void {
  if (!socket.connecting) return
  const timer = setTimeout(
    () => {
      const code = socket.connecting ? 'CONNECT_TIMEOUT' : 'TLS_TIMEOUT'
      socket.destroy(Object.assign(new Error(code), { code }))
    },
    Math.min(HANDSHAKE_MS, timeoutMs / 2),
  )
  const settled = (): void => clearTimeout(timer)
  socket.once('encrypted' in socket ? 'secureConnect' : 'connect', settled).once('close', settled)
}

async function readBounded(response: AsyncIterable<Buffer>): Promise<string | null> {
  const pieces: Buffer[] = []
  let size = 0
  for await (const piece of response) {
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

function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : 'unknown'
}

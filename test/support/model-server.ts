import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'

export interface PromptLine {
  id: number
  speaker: string | null
  text: string
}

export interface RecordedRequest {
  method: string
  path: string
  headers: IncomingHttpHeaders
  rawBody: string
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- tests look anywhere in it
  body: any
  /** Every message's text, joined. */
  prompt: string
  lines: PromptLine[]
  asksFor: 'spells' | 'scenes'
  /** Counts from 1, among the requests that ask the same of the same lines. */
  attempt: number
}

export type Reply =
  /** A completion. `content` that isn't a string or null is sent as JSON; `usage: null` leaves usage out. */
  | { content: unknown; finishReason?: string | null; message?: object; usage?: object | null }
  /** Any response. A `body` that isn't a string is sent as JSON. */
  | { status: number; body?: unknown; headers?: Record<string, string> }
  | { fault: 'reset' | 'no-headers' | 'stalled-body' | 'cut-body' | 'endless-whitespace' }

/** Undefined stands for the default answer. */
export type Step =
  Reply | undefined | ((request: RecordedRequest) => Reply | undefined | Promise<Reply | undefined>)

export interface ModelServerOptions {
  latencyMs?: number
  /** For requests that no script covers. */
  answer?: Step
  /** What `/v1/models` lists; null makes it a 404. */
  models?: string[] | null
  /** The whole reply of `/v1/models`, in place of that list. */
  listing?: Reply
}

export interface ModelServer {
  /** A profile's `base_url`. */
  url: string
  /** The chat requests, in order of arrival. */
  requests: RecordedRequest[]
  otherRequests: RecordedRequest[]
  /** Can be changed at any time. */
  options: ModelServerOptions
  inFlight: number
  mostInFlight: number
  /** One step for each request, whatever its chunk; then back to the usual answer. */
  script(...steps: Step[]): void
  /** The same, for the requests that show this unit. */
  scriptUnit(unitId: number, ...steps: Step[]): void
  /** From now on requests, or those that match, get no answer until they are released. */
  hold(matches?: (request: RecordedRequest) => boolean): void
  /** Answers the oldest `count` held requests. Without a count it answers all, and holds no more. */
  release(count?: number): void
  /** Resolves once this many chat requests have arrived in all. */
  received(count: number): Promise<void>
  close(): Promise<void>
}

/** An OpenAI-compatible server on loopback that does as it is told. */
export async function startModelServer(options: ModelServerOptions = {}): Promise<ModelServer> {
  const scripts: { unitId: number | null; steps: Step[] }[] = []
  const held: (() => void)[] = []
  const watchers: (() => void)[] = []
  const attempts = new Map<string, number>()
  const closing = new AbortController()
  let holds: ((request: RecordedRequest) => boolean) | null = null

  async function chat(request: RecordedRequest, response: ServerResponse): Promise<void> {
    const key = `${request.asksFor} ${request.lines[0]?.id} ${request.lines.at(-1)?.id}`
    attempts.set(key, (request.attempt = (attempts.get(key) ?? 0) + 1))
    server.requests.push(request)
    server.mostInFlight = Math.max(server.mostInFlight, ++server.inFlight)
    response.once('close', () => server.inFlight--)
    const script = scripts.find(
      ({ unitId, steps }) =>
        steps.length > 0 && (unitId === null || request.lines.some(({ id }) => id === unitId)),
    )
    const step = script ? script.steps.shift() : options.answer
    const released = holds?.(request) ? new Promise<void>((resolve) => held.push(resolve)) : null
    for (const watcher of watchers) watcher()
    await released
    if (options.latencyMs) await sleep(options.latencyMs, null, { ref: false })
    const reply = typeof step === 'function' ? await step(request) : step
    if (!closing.signal.aborted) send(response, reply ?? { content: defaultAnswer(request) }, request)
  }

  const http = createServer({ requestTimeout: 0 }, (incoming, response) => {
    const pieces: Buffer[] = []
    incoming.on('data', (piece: Buffer) => pieces.push(piece))
    incoming.on('end', () => {
      const { method = '', url: path = '', headers } = incoming
      const request = { method, path, headers, ...readBody(Buffer.concat(pieces).toString()), attempt: 0 }
      if (path.split('?')[0] === '/v1/chat/completions') return void chat(request, response)
      server.otherRequests.push(request)
      if (options.listing && path === '/v1/models') return send(response, options.listing, request)
      const { models = ['scripted'] } = options
      const listing = path === '/v1/models' &&
        models && { object: 'list', data: models.map((id) => ({ id })) }
      send(response, listing ? { status: 200, body: listing } : { status: 404, body: 'Not Found' }, request)
    })
  })
  await new Promise<void>((resolve) => http.listen(0, '127.0.0.1', resolve))

  const server: ModelServer = {
    url: `http://127.0.0.1:${(http.address() as AddressInfo).port}/v1`,
    requests: [],
    otherRequests: [],
    options,
    inFlight: 0,
    mostInFlight: 0,
    script: (...steps) => void scripts.push({ unitId: null, steps }),
    scriptUnit: (unitId, ...steps) => void scripts.push({ unitId, steps }),
    hold: (matches = () => true) => void (holds = matches),
    release(count) {
      if (count === undefined) holds = null
      for (const resolve of held.splice(0, count ?? held.length)) resolve()
    },
    received: (count) =>
      new Promise((resolve) => {
        const check = (): void => void (server.requests.length >= count && resolve())
        watchers.push(check)
        check()
      }),
    close: () =>
      new Promise((resolve) => {
        closing.abort()
        http.close(() => resolve())
        http.closeAllConnections()
      }),
  }
  return server
}

/** One item of a model's `spell_casts`. */
export function modelCast(spell: string, unitId: number, caster: string | null = null): object {
  const source_refs = [{ start_unit_id: unitId, end_unit_id: unitId }]
  return { caster, spell, level: null, effect: null, source_refs }
}

/**
 * A cast for each line in which "cast" or "casts" comes before one of the prompt's spell names, with the
 * line's speaker as its caster. Asked for scenes, it starts one at the first line and at ids 1, 21, 41...
 */
function defaultAnswer({ asksFor, lines, prompt }: RecordedRequest): object {
  if (asksFor === 'scenes') {
    const starts = lines.filter(({ id }, index) => index === 0 || id % 20 === 1)
    return { scenes: starts.map(({ id }) => ({ start_unit_id: id, title: `Scene from line ${id}` })) }
  }
  const names: string[] = JSON.parse(/\{"spell_names": ?(\[.*?"\])\}/s.exec(prompt)?.[1] ?? '[]')
  names.sort((a, b) => b.length - a.length)
  return {
    spell_casts: lines.flatMap(({ id, speaker, text }) => {
      const said = /\bcasts? (.*)/i.exec(text)?.[1]?.toLowerCase()
      const spell = said && names.find((name) => said.startsWith(name.toLowerCase()))
      return spell ? [modelCast(spell, id, speaker)] : []
    }),
  }
}

function readBody(
  rawBody: string,
): Pick<RecordedRequest, 'rawBody' | 'body' | 'prompt' | 'lines' | 'asksFor'> {
  const body = rawBody ? JSON.parse(rawBody) : null
  const messages: { content: string | { text: string }[] }[] = body?.messages ?? []
  const texts = messages.map(({ content }) =>
    typeof content === 'string' ? content : content.map(({ text }) => text).join(''),
  )
  const lines = [...(texts.at(-1) ?? '').matchAll(/^\[(\d+)\] (?:([^:\n]{1,60}): )?(.*)$/gm)].map(
    ([, id, speaker, text = '']) => ({ id: Number(id), speaker: speaker ?? null, text }),
  )
  const asksFor = texts[0]?.includes('{"scenes"') ? 'scenes' : 'spells'
  return { rawBody, body, prompt: texts.join('\n'), lines, asksFor }
}

function send(response: ServerResponse, reply: Reply, request: RecordedRequest): void {
  if ('fault' in reply) return misbehave(response, reply.fault)
  const { status, body = '', headers = {} } = 'status' in reply ? reply : completion(reply, request)
  const isText = typeof body === 'string'
  response.writeHead(status, { 'content-type': isText ? 'text/html' : 'application/json', ...headers })
  response.end(isText ? body : JSON.stringify(body))
}

function completion(
  reply: Extract<Reply, { content: unknown }>,
  request: RecordedRequest,
): Extract<Reply, { status: number }> {
  const { content: given, finishReason = 'stop', message } = reply
  const content = typeof given === 'string' || given === null ? given : JSON.stringify(given)
  const prompt_tokens = Math.ceil(request.prompt.length / 4)
  const completion_tokens = Math.ceil((content?.length ?? 0) / 4)
  const { usage = { prompt_tokens, completion_tokens, total_tokens: prompt_tokens + completion_tokens } } =
    reply
  const choice = {
    index: 0,
    finish_reason: finishReason,
    message: { role: 'assistant', content, ...message },
  }
  const envelope = { id: 'scripted', object: 'chat.completion', created: 0, model: request.body.model }
  return { status: 200, body: { ...envelope, choices: [choice], usage: usage ?? undefined } }
}

function misbehave(response: ServerResponse, fault: Extract<Reply, { fault: string }>['fault']): void {
  if (fault === 'no-headers') return
  if (fault === 'reset') return void response.socket?.resetAndDestroy()
  response.writeHead(200, { 'content-type': 'application/json' })
  if (fault === 'stalled-body') return void response.write('{"choices":')
  if (fault === 'cut-body') return void response.write('{"choices":', () => response.destroy())
  const pour = (): void =>
    void (response.destroyed || response.write(' '.repeat(65_536), () => setTimeout(pour, 1)))
  pour()
}

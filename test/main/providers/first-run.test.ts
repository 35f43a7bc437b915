import { createServer, type IncomingHttpHeaders } from 'node:http'
import type { AddressInfo } from 'node:net'
import { expect, onTestFinished, test } from 'vitest'
import { forwardedTo, listModels, testConnection } from '../../../src/main/app/runs/model-check'
import { isUnderFixedPassword } from '../../../src/main/desktop/key-protection'
import { waitInBody } from '../../../src/main/providers/faults'
import { modelProfileSchema } from '../../../src/shared/contracts/model'
import { chatter, MODEL, SCENE, withSession } from '../../support/archivist'
import { connect, refusal, requestFor } from './client-setup'

const answer = (content: string, finish_reason = 'stop') => ({
  choices: [{ finish_reason, message: { content } }],
})

/** A server with pages of its own beside the chat. */
async function serving(
  pages: Record<string, unknown>,
  chat: (body: Record<string, unknown>) => unknown = () => answer('{"spell_casts":[]}'),
) {
  const seen: { url: string; headers: IncomingHttpHeaders; text: string }[] = []
  const http = createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString()
    seen.push({ url: request.url!, headers: request.headers, text })
    const page = text === '' ? pages[request.url!.split('?')[0]] : chat(JSON.parse(text))
    response
      .writeHead(page ? 200 : 404, { 'content-type': 'application/json', connection: 'close' })
      .end(JSON.stringify(page ?? {}))
  })
  await new Promise<void>((resolve) => http.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => void http.close())
  const origin = `http://127.0.0.1:${(http.address() as AddressInfo).port}`
  return { origin, base_url: `${origin}/v1`, seen }
}

const CONTEXT_PAGES = {
  ollama: (size: number) => ({ '/api/ps': { models: [{ name: 'scripted:latest', context_length: size }] } }),
  'llama.cpp': (size: number) => ({ '/props': { default_generation_settings: { n_ctx: size } } }),
  'lm-studio': (size: number) => ({
    '/api/v1/models': {
      models: [{ key: 'scripted', loaded_instances: [{ config: { context_length: size } }] }],
    },
  }),
}

test.each(Object.entries(CONTEXT_PAGES))(
  'a thinking model on %s reads a whole session within the server’s own context',
  async (server, pages) => {
    const { base_url, seen } = await serving(pages(4096), (body) =>
      body.reasoning_effort === 'none' ? answer('{"spell_casts":[]}') : answer('<think>Hmm', 'length'),
    )
    const { campaign, id } = await withSession([...chatter(200), ...SCENE])
    await campaign.useModel({ base_url, server })
    await campaign.run(id, MODEL)
    expect((await campaign.ask('session.view', { id })).unread).toEqual([])
    const asked = seen.filter(({ text }) => text !== '')
    expect(asked.length).toBeGreaterThan(2)
    for (const { text } of asked) expect(JSON.parse(text).max_tokens).toBeLessThan(4096 - 2000)
  },
)

test('a context with no room for the transcript stops the run before any of it is sent', async () => {
  const { base_url, seen } = await serving(CONTEXT_PAGES['llama.cpp'](2048))
  const { campaign, id } = await withSession()
  await campaign.useModel({ base_url, server: 'llama.cpp' })
  await expect(campaign.run(id, MODEL)).rejects.toThrow(/only 2,048 tokens.*\(-c\)/)
  expect(seen.map(({ url }) => url)).toEqual(['/props'])
})

test('a run stops once different requests have all overflowed', async () => {
  const { campaign, id } = await withSession(chatter(1500))
  const server = await campaign.useModel()
  server.options.answer = refusal(400, 'Cannot truncate prompt with n_keep (5000) >= n_ctx (4096)')
  await expect(campaign.run(id, MODEL)).rejects.toMatchObject({ code: 'context_overflow' })
  expect(server.requests.length).toBeLessThan(4)
})

test('thinking is left to a local server once it is chosen, and a field that is refused is dropped', async () => {
  const thinking = await connect({ server: 'ollama', thinking: true })
  await thinking.ask()
  expect(thinking.model.requests[0].body).not.toHaveProperty('reasoning_effort')
  const { model, ask } = await connect()
  model.script(refusal(400, "Unsupported parameter: 'reasoning_effort'"))
  await ask()
  expect(model.requests.map(({ body }) => body.reasoning_effort)).toEqual(['none', undefined])
})

test('no schema has a list as a type', async () => {
  const { model, ask } = await connect()
  await ask({
    ...requestFor(),
    schema: { name: 'x', json: { properties: { spell_casts: { type: ['array', 'null'] } } } },
  })
  expect(JSON.stringify(model.requests[0].body.response_format)).toContain(
    '"anyOf":[{"type":"array"},{"type":"null"}]',
  )
})

test('slots that share one context are asked one at a time', async () => {
  const { model, ask } = await connect()
  model.script(refusal(500, 'Context size has been exceeded.'))
  expect(await ask()).toMatchObject({ kind: 'json' })
  model.options.latencyMs = 20
  model.mostInFlight = 0
  await Promise.all([ask(), ask(), ask()])
  expect(model.mostInFlight).toBe(1)
})

test.each([
  ['model_retired', refusal(404, 'Gone', { availability: { code: 'retired' } })],
  ['not_a_chat_model', refusal(404, 'This is not a chat model')],
  ['not_a_chat_model', refusal(404, 'This model is only supported in v1/responses')],
])('a 404 can mean %s, and not a wrong address', async (code, reply) => {
  const { model, ask } = await connect()
  model.options.answer = reply
  await expect(ask()).rejects.toMatchObject({ code })
})

test('a wait that is given in the body is honoured', async () => {
  expect(waitInBody('Please try again in 1m30s.')).toBe(90_000)
  const { model, ask, waits, firstWait, cancel } = await connect()
  model.script({ status: 429, body: [{ error: { details: [{ retryDelay: '37s' }] } }] })
  const asking = ask()
  await firstWait
  cancel.abort()
  await expect(asking).rejects.toMatchObject({ code: 'cancelled' })
  expect(waits[0]).toMatch(/in 3[78] s/)
})

test('a cloud model behind Ollama is known by where it really goes', async () => {
  const { base_url } = await serving({
    '/api/tags': {
      models: [{ name: 'big:latest', remote_host: 'https://cloud.example:443' }, { name: 'small:latest' }],
    },
  })
  const hostOf = (model: string) =>
    forwardedTo(modelProfileSchema.parse({ base_url, server: 'ollama', model }))
  expect([await hostOf('big'), await hostOf('small')]).toEqual(['cloud.example', null])
})

test('Anthropic’s list is asked for with its own header', async () => {
  const { base_url, seen } = await serving({ '/v1/models': { data: [{ id: 'one' }] } })
  expect(
    await listModels(modelProfileSchema.parse({ base_url, server: 'anthropic', model: 'any' }), 'secret-key'),
  ).toEqual(['one'])
  expect([seen[0].headers['x-api-key'], seen[0].headers.authorization]).toEqual(['secret-key', undefined])
})

test('a hosted server is reached through the system’s proxy', async () => {
  const { origin, seen } = await serving({}, () => answer('{"ready":true}'))
  const profile = modelProfileSchema.parse({ base_url: 'http://models.invalid/v1', model: 'any' })
  expect(await testConnection(profile, null, origin)).toMatchObject({ ok: true })
  expect(seen[0].url).toBe('http://models.invalid/v1/chat/completions')
})

test('an address needs no scheme', () => {
  const addressOf = (base_url: string) => modelProfileSchema.parse({ base_url, model: 'any' }).base_url
  expect([addressOf('localhost:11434/v1'), addressOf('api.example.com/v1')]).toEqual([
    'http://localhost:11434/v1',
    'https://api.example.com/v1',
  ])
})

test('what Linux encrypted under Chromium’s fixed password isn’t called protected', () => {
  const under = (mark: string, platform: string) =>
    isUnderFixedPassword(Buffer.from(`${mark}abcdef`), platform)
  expect([under('v10', 'linux'), under('v11', 'linux'), under('v10', 'darwin')]).toEqual([true, false, false])
})

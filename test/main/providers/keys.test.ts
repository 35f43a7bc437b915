import { inspect } from 'node:util'
import { afterEach, expect, test, vi } from 'vitest'
import { createModelClient } from '../../../src/main/providers'
import { connect, KEY, refusal, requestFor, server } from './client-setup'

afterEach(() => vi.unstubAllEnvs())

test('the key is sent as a bearer token, without the space it was pasted with', async () => {
  const { model, ask } = await connect({}, ` ${KEY}\n`)
  await ask()
  expect(model.requests[0].headers.authorization).toBe(`Bearer ${KEY}`)
})

test("nothing of the environment's OpenAI settings is sent or followed", async () => {
  const elsewhere = await server()
  for (const name of ['API_KEY', 'ADMIN_KEY', 'ORG_ID', 'PROJECT_ID'])
    vi.stubEnv(`OPENAI_${name}`, 'from-env')
  vi.stubEnv('OPENAI_CUSTOM_HEADERS', 'x-secret: from-env\nnot a name: from-env')
  vi.stubEnv('OPENAI_BASE_URL', elsewhere.url)
  const { model, ask } = await connect({}, null)
  await ask()
  expect(Object.keys(model.requests[0].headers).sort()).toEqual([
    'accept',
    'accept-encoding',
    'accept-language',
    'connection',
    'content-length',
    'content-type',
    'host',
    'sec-fetch-mode',
    'user-agent',
  ])
  expect(elsewhere.requests).toEqual([])
})

test.each([301, 302, 307, 308])('a %i takes neither key nor transcript to another server', async (status) => {
  const elsewhere = await server()
  const { model, ask } = await connect()
  model.script({ status, headers: { location: `${elsewhere.url}/chat/completions` } })
  await expect(ask()).rejects.toMatchObject({ code: 'redirected' })
  expect([...elsewhere.requests, ...elsewhere.otherRequests]).toEqual([])
})

test.each([
  refusal(401, `Incorrect API key provided: ${KEY}`),
  refusal(400, `Context length passed for ${KEY}`),
  { status: 200, body: `{"error":"${KEY.replace('/', '\\/')}"}` },
  { content: { spell_casts: [{ spell: KEY }] } },
])('a key that the server echoes goes no further (%#)', async (reply) => {
  const { model, ask } = await connect()
  model.script(reply)
  expect(inspect(await Promise.allSettled([ask()]), { depth: null })).not.toContain('0123456789abcdef')
})

test('a key that cannot be a header is refused without being shown', async () => {
  const { model, ask } = await connect({}, 'sk-first\nsk-second')
  await expect(ask()).rejects.toMatchObject({ code: 'bad_key', message: expect.not.stringContaining('sk-') })
  expect(model.requests).toEqual([])
})

test('a message never quotes the server, which may quote the transcript', async () => {
  const { model, ask } = await connect()
  model.script(refusal(400, 'content_filter: I cast Fireball.'))
  expect(await ask()).toMatchObject({ message: expect.not.stringContaining('Fireball') })
})

test('a budget needs no key and calls nothing', async () => {
  const { model, profile } = await connect({ context_tokens: 1024, prices: { input: 1e6, output: 0 } })
  const apiKey = vi.fn(() => KEY)
  const client = createModelClient(profile, { name: 'local', apiKey })
  const budget = await client.budget(requestFor())
  expect(budget).toMatchObject({ fits: true, cost: budget.tokens })
  expect(await client.budget(requestFor(1, 'word '.repeat(500)))).toMatchObject({ fits: false })
  expect(apiKey).not.toHaveBeenCalled()
  expect(model.requests).toEqual([])
})

import { expect, test } from 'vitest'
import { connect, refusal, requestFor } from './client-setup'
import type { ModelServer } from '../../support/model-server'

const formats = ({ requests }: ModelServer) =>
  requests.map(({ body }) => body.response_format?.type ?? 'plain')

test('the format falls back from json_schema to json_object to plain, and what worked is remembered', async () => {
  const { model, ask } = await connect()
  model.script(refusal(422, 'This response_format type is unavailable now'), {
    status: 400,
    body: { error: "'response_format.type' must be 'json_schema' or 'text'" },
  })
  expect(await ask()).toMatchObject({ kind: 'json', usage: { requests: 1 } })
  await ask()
  expect(formats(model)).toEqual(['json_schema', 'json_object', 'plain', 'plain'])
})

test.each([
  ['names nothing', { status: 400 }],
  ['comes as a 404', refusal(404, 'No endpoints found that can handle the requested parameters.')],
])('when a complaint %s, the temperature goes before the schema', async (_, reply) => {
  const { model, ask } = await connect()
  model.script(reply)
  await ask()
  expect(formats(model)).toEqual(['json_schema', 'json_schema'])
  expect(model.requests.map(({ body }) => 'temperature' in body)).toEqual([true, false])
})

test('the format falls back when a 500 names it', async () => {
  const { model, ask } = await connect()
  model.script(refusal(500, 'failed to parse grammar'))
  await ask()
  expect(formats(model)).toEqual(['json_schema', 'json_object'])
})

test('a refused max_tokens is renamed and a refused temperature dropped, with the schema kept', async () => {
  const { model, ask } = await connect({ max_reply_tokens: 500 })
  model.script(
    refusal(400, "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."),
    refusal(400, "'temperature' does not support 0.2 with this model."),
  )
  await ask()
  const { messages, ...rest } = model.requests[2].body
  expect(rest).toEqual({
    model: 'scripted',
    max_completion_tokens: 500,
    reasoning_effort: 'none',
    response_format: {
      type: 'json_schema',
      json_schema: { name: 'casts', strict: true, schema: requestFor().schema.json },
    },
  })
})

test('an unknown field, refused inside an array, is dropped', async () => {
  const { model, ask } = await connect({ server: 'openai' })
  model.script({
    status: 400,
    body: [{ error: { message: 'Unknown name "prompt_cache_key": Cannot find field.' } }],
  })
  await ask()
  expect(model.requests.map(({ body }) => 'prompt_cache_key' in body)).toEqual([true, false])
})

test('a server that refuses every form stops the run', async () => {
  const { model, ask } = await connect()
  model.options.answer = { status: 400, body: 'Bad Request' }
  await expect(ask()).rejects.toMatchObject({ code: 'request_refused' })
  expect(model.requests).toHaveLength(7)
})

test('once a form has worked, a refusal fails only its chunk and keeps the form', async () => {
  const { model, ask } = await connect()
  model.script(undefined, { status: 400 })
  await ask()
  expect(await ask()).toMatchObject({ kind: 'unusable', reasonCode: 'request_refused' })
  await ask()
  expect(formats(model)).toEqual(['json_schema', 'json_schema', 'json_schema'])
})

test.each([
  ['OpenAI', refusal(400, 'Too long.', { code: 'context_length_exceeded' }), 'context_overflow'],
  [
    'llama-server',
    refusal(400, 'Too long.', { type: 'exceed_context_size_error', n_ctx: 4096 }),
    'context_overflow',
  ],
  [
    'vLLM',
    { status: 400, body: { object: 'error', message: 'The maximum context length is 4096' } },
    'context_overflow',
  ],
  [
    'Ollama',
    { status: 400, body: { error: 'the input length exceeds the context length' } },
    'context_overflow',
  ],
  ['a proxy', { status: 413, body: '<html>Too Large</html>' }, 'context_overflow'],
  ['Azure', refusal(400, 'Filtered.', { code: 'content_filter' }), 'content_filter'],
  ['OpenRouter', refusal(403, 'Your input was flagged by moderation'), 'content_filter'],
])("%s's complaint about one chunk fails that chunk alone", async (_, reply, reasonCode) => {
  const { model, ask } = await connect()
  model.script(reply)
  expect(await ask()).toMatchObject({ kind: 'unusable', reasonCode })
  expect(model.requests).toHaveLength(1)
})

test("a reply limit that overflows the server's context is left out", async () => {
  const { model, ask } = await connect()
  model.script(
    refusal(400, 'The maximum context length is 4096 (30 in the messages, 8000 in the completion).'),
  )
  expect(await ask()).toMatchObject({ kind: 'json' })
  expect(model.requests.map(({ body }) => 'max_tokens' in body)).toEqual([true, false])
})

test('OpenAI gets one cache key for a run, and from GPT-5.6 on a mark at the end of the prefix', async () => {
  const older = await connect({ server: 'openai', model: 'gpt-4.1' })
  await Promise.all([older.ask(requestFor(1)), older.ask(requestFor(2))])
  const [first, second] = older.model.requests.map(({ body }) => body)
  expect(first.prompt_cache_key).toMatch(/^\w{32}$/)
  expect(second.prompt_cache_key).toBe(first.prompt_cache_key)
  expect(older.model.requests[0].rawBody).not.toMatch(/breakpoint|max_/)

  const newer = await connect({ server: 'openai', model: 'gpt-5.6' })
  await newer.ask()
  expect(newer.model.requests[0].body.messages[0].content).toEqual([
    { type: 'text', text: 'Reply in JSON.', prompt_cache_breakpoint: { mode: 'explicit' } },
  ])
})

test('OpenRouter is told, in every form, to keep nothing and cut nothing', async () => {
  const { model, ask } = await connect({ server: 'openrouter' })
  model.script({ status: 400 }, { status: 400 }, { status: 400 })
  await ask()
  expect(model.requests).toHaveLength(4)
  for (const { body } of model.requests) {
    expect(body.provider).toEqual({ require_parameters: true, data_collection: 'deny' })
    expect(body.plugins).toEqual([{ id: 'context-compression', enabled: false }])
  }
})

test('another server gets no field that only one provider knows', async () => {
  const { model, ask } = await connect()
  await ask()
  expect(Object.keys(model.requests[0].body).sort()).toEqual([
    'max_tokens',
    'messages',
    'model',
    'reasoning_effort',
    'response_format',
    'temperature',
  ])
})

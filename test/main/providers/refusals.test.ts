import { spawnSync } from 'node:child_process'
import { type AddressInfo, connect as connectSocket } from 'node:net'
import { createServer } from 'node:tls'
import { expect, onTestFinished, test } from 'vitest'
import { listModels } from '../../../src/main/app/runs/model-check'
import type { RecordedRequest } from '../../support/model-server'
import { connect, KEY, refusal, server } from './client-setup'

const WRONG_GEMINI_KEY = {
  status: 400,
  body: [{ error: { code: 400, message: 'Please pass a valid API key' } }],
}
const NO_PROVIDER = refusal(404, 'No endpoints found that can handle the requested parameters.')

const quota = (quotaId: string, limit: number) => ({
  status: 429,
  body: [
    {
      error: {
        message: `You exceeded your current quota. Quota exceeded for metric: requests, limit: ${limit}`,
        details: [{ violations: [{ quotaId }] }, { retryDelay: '0.01s' }],
      },
    },
  ],
})
const affording = (tokens: number) =>
  refusal(402, `This request requires more credits, or fewer max_tokens. You can only afford ${tokens}.`)

test.each([
  ['a wrong Gemini key', WRONG_GEMINI_KEY, 'bad_key', /didn't accept the key/],
  ['a spent daily quota', quota('GenerateRequestsPerDayPerProjectPerModel', 20), 'daily_quota', /tomorrow/],
  ['a model outside the plan', quota('GenerateRequestsPerDayPerProject', 0), 'no_quota', /billing/],
  ['credit for a few tokens', affording(300), 'low_credit', /Add credit/],
  [
    'a model too large to load',
    refusal(400, 'Stopped due to insufficient system resources.'),
    'no_memory',
    /smaller model/,
  ],
  [
    'a usage limit',
    refusal(400, 'You have reached your specified API usage limits.'),
    'no_credit',
    /raise the limit/,
  ],
  [
    'a signed-out Ollama',
    { status: 401, body: { error: 'unauthorized', signin_url: 'x' } },
    'not_signed_in',
    /ollama signin/,
  ],
])('%s gets one request, and its own advice', async (_, reply, code, advice) => {
  const { model, ask } = await connect()
  model.options.answer = reply
  await expect(ask()).rejects.toMatchObject({ code, message: expect.stringMatching(advice) })
  expect(model.requests).toHaveLength(1)
})

test('a wrong Gemini key is not taken for a server without a list of models', async () => {
  const { model, profile } = await connect({ server: 'gemini' })
  model.options.listing = WRONG_GEMINI_KEY
  await expect(listModels(profile, KEY)).rejects.toMatchObject({ code: 'bad_key' })
})

test('a quota for the minute is still waited out', async () => {
  const { model, ask } = await connect()
  model.script(quota('GenerateRequestsPerMinutePerProjectPerModel', 10))
  expect(await ask()).toMatchObject({ kind: 'json' })
})

test.each([
  ['gemini-3-flash-preview', undefined],
  ['google/gemini-3.1-pro', undefined],
  ['gemini-2.5-flash', 0.2],
])('%s is sent the temperature %s', async (name, temperature) => {
  const { model, ask } = await connect({ model: name })
  await ask()
  expect(model.requests[0].body.temperature).toBe(temperature)
})

test('credit that covers a reply, though not the longest, is enough', async () => {
  const { model, ask } = await connect({ server: 'openrouter' })
  model.options.answer = ({ body }) => (body.max_tokens <= 5000 ? undefined : affording(5000))
  await ask()
  await ask()
  expect(model.requests.map(({ body }) => body.max_tokens)).toEqual([undefined, 5000, 5000])
})

test('a longest reply that the user set is not lowered for them', async () => {
  const { model, ask } = await connect({ server: 'openrouter', max_reply_tokens: 9000 })
  model.options.answer = affording(5000)
  await expect(ask()).rejects.toThrow(/lower the longest reply/)
  expect(model.requests.map(({ body }) => body.max_tokens)).toEqual([9000, 9000])
})

test.each([
  [['temperature', 'response_format'], 1],
  [undefined, 3],
])(
  'a model without reasoning keeps its temperature, when its list says %j',
  async (supported_parameters, requests) => {
    const { model, client, ask, cancel } = await connect({ server: 'openrouter' })
    model.options.listing = { status: 200, body: { data: [{ id: 'scripted', supported_parameters }] } }
    model.options.answer = ({ body }: RecordedRequest) => (body.reasoning_effort ? NO_PROVIDER : undefined)
    await client.survey({ load: false, signal: cancel.signal, onWait: () => undefined })
    await ask()
    expect(model.requests).toHaveLength(requests)
    expect(model.requests.at(-1)!.body).toMatchObject({
      temperature: 0.2,
      response_format: { type: 'json_schema' },
    })
  },
)

test('a scanner with a certificate of its own is named, and is sent nothing', async ({ skip }) => {
  const request = 'req -x509 -newkey rsa:2048 -nodes -keyout - -subj /CN=scanner'
  const { status, stdout: pem } = spawnSync('openssl', request.split(' '))
  if (status !== 0) skip('There is no openssl to make a certificate with.')
  const behind = await server()
  const scanner = createServer({ key: pem, cert: pem }, (socket) => {
    socket.on('error', () => undefined)
    socket.pipe(connectSocket(Number(new URL(behind.url).port), '127.0.0.1')).pipe(socket)
  })
  await new Promise<void>((resolve) => scanner.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => void scanner.close())
  const { ask } = await connect({
    base_url: `https://127.0.0.1:${(scanner.address() as AddressInfo).port}/v1`,
  })
  await expect(ask()).rejects.toMatchObject({
    code: 'untrusted_certificate',
    message: expect.stringContaining('antivirus'),
  })
  expect(behind.requests).toEqual([])
})

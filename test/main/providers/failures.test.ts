import { type AddressInfo, createServer } from 'node:net'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import type { Reply } from '../../support/model-server'
import { connect, refusal, requestFor } from './client-setup'

test.each<[string, Reply, string]>([
  ['a bad key', refusal(401, 'Incorrect API key'), 'bad_key'],
  [
    'a bad key told as a 400',
    { status: 400, body: [{ error: { message: 'API key not valid.' } }] },
    'bad_key',
  ],
  ['a 402', { status: 402 }, 'no_credit'],
  ['a 402 inside a 200', { status: 200, body: { error: { code: 402, message: 'Pay' } } }, 'no_credit'],
  ['a used-up quota', refusal(429, 'Quota', { type: 'insufficient_quota' }), 'no_credit'],
  ['a used-up balance', refusal(429, 'Quota', { code: 'credit_balance_exhausted' }), 'no_credit'],
  ['a spending limit', refusal(429, 'Quota', { code: 'project_spend_limit_exceeded' }), 'no_credit'],
  ['a usage limit', refusal(429, 'Quota', { code: 'organization_usage_limit_exceeded' }), 'no_credit'],
  ['a 403', { status: 403, body: '<html>Forbidden</html>' }, 'forbidden'],
  ['an unknown model', refusal(404, 'model "scripted" not found, try pulling it first'), 'unknown_model'],
  ['a wrong path', { status: 404, body: '404 page not found' }, 'wrong_address'],
  ['a wait of an hour', { status: 429, headers: { 'retry-after': '3600' } }, 'rate_limited'],
])('%s stops the queue at once', async (_, reply, code) => {
  const { model, ask } = await connect({ concurrency: 1 })
  model.script(reply)
  const outcomes = await Promise.allSettled([1, 2, 3].map((id) => ask(requestFor(id))))
  expect(outcomes).toMatchObject(
    Array(3).fill({ reason: { code, message: expect.stringContaining('"local"') } }),
  )
  expect(model.requests).toHaveLength(1)
})

test('a reply that is on its way still arrives after another call has stopped the queue', async () => {
  const { model, ask } = await connect()
  model.hold(({ lines }) => lines[0].id === 1)
  model.scriptUnit(2, { status: 402 })
  const slow = ask(requestFor(1))
  await model.received(1)
  await expect(ask(requestFor(2))).rejects.toMatchObject({ code: 'no_credit' })
  model.release()
  expect(await slow).toMatchObject({ kind: 'json' })
})

test.each<[string, Reply]>([
  ...[408, 409, 429, 500, 502].map((status): [string, Reply] => [`a ${status}`, refusal(status, 'Later')]),
  ['a model that is loading', refusal(503, 'Loading model')],
  ['a 429 that names no wait', { status: 429 }],
  ['a 429 inside a 200', { status: 200, body: { error: { code: 429 } } }],
  ['a reset', { fault: 'reset' }],
  ['a cut body', { fault: 'cut-body' }],
])('%s is waited out within one attempt, with the same request', async (_, reply) => {
  const { model, ask, waits } = await connect()
  model.script(reply)
  expect(await ask()).toMatchObject({ kind: 'json', usage: { requests: 1 } })
  expect(model.requests.map(({ rawBody }) => rawBody)).toEqual(Array(2).fill(model.requests[0].rawBody))
  expect(waits).toHaveLength(1)
})

test('a loading model is waited for longer than a failing server', async () => {
  const { model, ask } = await connect()
  model.script(...Array(20).fill(refusal(503, 'Loading model')))
  expect(await ask()).toMatchObject({ kind: 'json' })
  model.options.answer = refusal(500, 'Broken')
  await expect(ask()).rejects.toMatchObject({ code: 'server_error' })
  expect(model.requests).toHaveLength(21 + 5)
})

test.each<[string, () => Record<string, string>, RegExp]>([
  ['in seconds', () => ({ 'retry-after': '90' }), /in 90 s/],
  ['as a date', () => ({ 'retry-after': new Date(Date.now() + 200_000).toUTCString() }), /in (1\d\d|200) s/],
  ['in milliseconds, which win', () => ({ 'retry-after': '3600', 'retry-after-ms': '70000' }), /in 70 s/],
])('Retry-After %s sets the wait, and a cancel ends it', async (_, headers, wait) => {
  const { model, ask, cancel, waits, firstWait } = await connect()
  model.script({ status: 429, headers: headers() })
  const reply = ask()
  await firstWait
  cancel.abort()
  await expect(reply).rejects.toMatchObject({ code: 'cancelled' })
  expect(waits).toEqual([expect.stringMatching(wait)])
  expect(model.requests).toHaveLength(1)
})

test('a server that is not running is named, with what to do', async () => {
  const { model, ask } = await connect()
  await model.close()
  await expect(ask()).rejects.toMatchObject({
    code: 'server_unreachable',
    message: expect.stringMatching(/127\.0\.0\.1:\d+.*Start the model server/),
  })
})

test.each(['no-headers', 'stalled-body'] as const)('the deadline covers %s', async (fault) => {
  const { model, ask } = await connect({ timeout_seconds: 0.6 })
  model.options.answer = { fault }
  await expect(ask()).rejects.toMatchObject({
    code: 'server_timeout',
    message: expect.stringContaining('timeout_seconds'),
  })
})

test('https to a port that never answers the greeting is reported as that, not as a slow model', async () => {
  const silent = createServer((socket) => socket.resume())
  await new Promise<void>((resolve) => silent.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => void silent.close())
  const base_url = `https://127.0.0.1:${(silent.address() as AddressInfo).port}/v1`
  const { ask } = await connect({ base_url, timeout_seconds: 2 })
  await expect(ask()).rejects.toMatchObject({
    code: 'insecure_connection',
    message: expect.stringContaining('http://'),
  })
})

describe('a cancel', () => {
  test.each(['no-headers', 'stalled-body', 'endless-whitespace', 'reset', 'cut-body'] as const)(
    'during %s hangs up, and nothing queued is sent',
    async (fault) => {
      const { model, ask, cancel } = await connect({ concurrency: 1 })
      model.options.answer = { fault }
      const outcomes = Promise.allSettled([ask(), ask()])
      await model.received(1)
      await new Promise((resolve) => setImmediate(resolve))
      cancel.abort()
      expect(await outcomes).toMatchObject(Array(2).fill({ reason: { code: 'cancelled' } }))
      await vi.waitFor(() => expect(model.inFlight).toBe(0), { timeout: 30_000 })
      expect(model.requests).toHaveLength(1)
    },
  )

  test('after a refused connection ends the wait', async () => {
    const { model, ask, cancel, firstWait } = await connect()
    await model.close()
    const reply = ask()
    await firstWait
    cancel.abort()
    await expect(reply).rejects.toMatchObject({ code: 'cancelled' })
  })
})

test('a free slot is filled at once, first in first out, and each reply finds its caller', async () => {
  const { model, ask } = await connect({ concurrency: 2 })
  model.options.answer = ({ lines }) => ({ content: { id: lines[0].id } })
  model.hold(({ lines }) => lines[0].id === 1)
  const ids = Array.from({ length: 30 }, (_, index) => index + 1)
  const replies = ids.map((id) => ask(requestFor(id)))
  await Promise.all([...replies.slice(1), model.received(30)])
  model.release()
  expect(await Promise.all(replies)).toMatchObject(ids.map((id) => ({ value: { id } })))
  expect(model.requests.map(({ lines }) => lines[0].id).filter((id) => id > 1)).toEqual(ids.slice(1))
  expect(model.mostInFlight).toBe(2)
})

test.runIf(process.env.NOTARIUS_SLOW_TESTS)(
  'a model that takes over five minutes is waited for',
  { timeout: 400_000 },
  async () => {
    const { model, ask } = await connect()
    model.options.latencyMs = 315_000
    expect(await ask()).toMatchObject({ kind: 'json' })
    expect(model.requests).toHaveLength(1)
  },
)

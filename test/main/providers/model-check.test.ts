import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { expect, onTestFinished, test } from 'vitest'
import { listModels, testConnection } from '../../../src/main/app/runs/model-check'
import { modelProfileSchema } from '../../../src/shared/contracts/model'
import { modelPresets, serverKindOf } from '../../../src/shared/contracts/model-presets'
import type { Reply } from '../../support/model-server'
import { connect, KEY, refusal } from './client-setup'

test.each([
  [
    ['qwen3', 'gemma3'],
    ['gemma3', 'qwen3'],
  ],
  [[], []],
  [null, []],
])('a server that lists %j gives %j, and still passes the test', async (models, listed) => {
  const { model, profile } = await connect()
  model.options.models = models
  expect(await listModels(profile, KEY)).toEqual(listed)
  expect(model.otherRequests[0].headers.authorization).toBe(`Bearer ${KEY}`)
  expect(await testConnection(profile, KEY)).toMatchObject({ ok: true })
})

test('with no server, both say to start it', async () => {
  const { model, profile } = await connect()
  await model.close()
  await expect(listModels(profile, null)).rejects.toThrow('Start the model server')
  expect(await testConnection(profile, null)).toEqual({
    ok: false,
    message: expect.stringContaining('Start the model server'),
  })
})

test.each<[Reply, string | null, string]>([
  [{ status: 401 }, null, 'needs a key'],
  [{ status: 401 }, KEY, "didn't accept the key"],
  [{ status: 402 }, KEY, 'Add credit'],
  [refusal(404, 'model not found'), KEY, 'Choose one from its list'],
  [refusal(503, 'Loading model'), KEY, 'still loading'],
  [{ status: 200, body: '<html></html>' }, KEY, 'ends in /v1'],
  [{ content: 'Hello!' }, KEY, 'larger model'],
])('a failed test says what to do, without waiting (%#)', async (reply, key, advice) => {
  const { model, profile } = await connect()
  model.script(reply)
  expect(await testConnection(profile, key)).toEqual({ ok: false, message: expect.stringContaining(advice) })
  expect(model.requests).toHaveLength(1)
})

test.each([
  ['ollama', '/api/ps', { models: [{ name: 'qwen3:latest', context_length: 4096 }] }],
  ['llama.cpp', '/props', { default_generation_settings: { n_ctx: 4096 } }],
])("the test finds that %s's context is smaller than the profile's", async (server, path, report) => {
  const http = createServer((request, response) =>
    response.end(
      JSON.stringify(request.url === path ? report : { choices: [{ message: { content: '{}' } }] }),
    ),
  )
  await new Promise<void>((resolve) => http.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => void http.close())
  const base_url = `http://127.0.0.1:${(http.address() as AddressInfo).port}/v1`
  const profile = modelProfileSchema.parse({ base_url, server, model: 'qwen3' })
  expect(await testConnection(profile, null)).toEqual({
    ok: true,
    message: expect.stringContaining('only 4,096 tokens'),
  })
  expect(await testConnection({ ...profile, context_tokens: 4096 }, null)).toEqual({
    ok: true,
    message: expect.stringMatching(/is ready\.$/),
  })
})

test('every preset with an address makes a valid profile, and a hosted one is known by it', () => {
  for (const { profile, needsKey } of modelPresets.filter(({ profile }) => profile.base_url)) {
    expect(modelProfileSchema.safeParse({ ...profile, model: 'any' }).success).toBe(true)
    expect(serverKindOf({ base_url: profile.base_url })).toBe(needsKey ? profile.server : 'other')
  }
})

import { onTestFinished } from 'vitest'
import type { ModelRequest } from '../../../src/main/engine/contracts/model'
import { createModelClient } from '../../../src/main/providers'
import { modelProfileSchema } from '../../../src/shared/contracts/model'
import { type ModelServerOptions, startModelServer } from '../../support/model-server'

export const KEY = 'sk-test/0123456789abcdef'
export const ANSWER = { spell_casts: [{ spell: 'Fireball', effect: 'a "}" of {flame}' }] }

export async function server(options: ModelServerOptions = {}) {
  const started = await startModelServer(options)
  onTestFinished(() => started.close())
  return started
}

export function requestFor(id = 1, text = 'I cast Fireball.'): ModelRequest {
  return {
    parts: [
      { label: 'Instructions', role: 'system', text: 'Reply in JSON.' },
      { label: 'Transcript', role: 'user', text: `[${id}] Zoë: ${text}` },
    ],
    schema: { name: 'casts', json: { type: 'object', properties: { spell_casts: { type: 'array' } } } },
  }
}

/** A client and the server that it talks to. */
export async function connect(settings: object = {}, key: string | null = KEY) {
  const model = await server({ answer: { content: ANSWER } })
  const profile = modelProfileSchema.parse({ base_url: model.url, model: 'scripted', ...settings })
  const client = createModelClient(profile, { name: 'local', apiKey: () => key })
  const cancel = new AbortController()
  const waits: string[] = []
  const waiting = deferred()
  const onWait = (message: string) => {
    waits.push(message)
    waiting.resolve()
  }
  const ask = (request = requestFor()) => client.complete(request, { signal: cancel.signal, onWait })
  return { model, profile, client, ask, cancel, waits, firstWait: waiting.promise }
}

function deferred() {
  let resolve = () => {}
  const promise = new Promise<void>((done) => (resolve = done))
  return { promise, resolve }
}

export function refusal(status: number, message: string, fields: object = {}) {
  return { status, body: { error: { message, ...fields } }, headers: { 'retry-after-ms': '1' } }
}

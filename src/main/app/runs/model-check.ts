import { NotariusError } from '../../../shared/contracts/errors'
import type { ModelProfile } from '../../../shared/contracts/model'
import { cloudHostByName } from '../../../shared/contracts/model-presets'
import { counted } from '../../../shared/text/names'
import { isOnThisComputer } from '../../../shared/contracts/server-address'
import type { ModelCall, ModelRequest } from '../../engine/contracts/model'
import { closedObject } from '../../modules/dnd/extract/model/closed-object'
import { createModelClient } from '../../providers'
import { contextAdvice } from '../../providers/advice'
import { fetchModelList } from '../../providers/model-list'

interface ConnectionTest {
  ok: boolean
  message: string
}

/** Long enough for a local server to load its model. */
const TEST_TIMEOUT_SECONDS = 120

const testRequest: ModelRequest = {
  parts: [{ label: 'Test', role: 'user', text: 'Reply with this JSON and nothing else: {"ready":true}' }],
  schema: { name: 'connection_test', json: closedObject({ ready: { type: 'boolean' } }) },
}

/** Sorted, and empty when the server lists none. The profile's `model` plays no part. */
export async function listModels(
  profile: ModelProfile,
  key: string | null,
  proxy?: string | null,
): Promise<string[]> {
  return (await fetchModelList(profile, { key, proxy })) ?? []
}

const unwatched = (): ModelCall => ({ signal: new AbortController().signal, onWait: () => undefined })

/** The host that a server on this computer passes requests on to, as Ollama does for a cloud model. */
export async function forwardedTo(profile: ModelProfile): Promise<string | null> {
  if (!isOnThisComputer(profile.base_url)) return cloudHostByName(profile)
  const client = createModelClient(profile, { name: '', apiKey: () => null, patient: false })
  return (await client.survey({ load: false, ...unwatched() })).remote_host
}

/** Sends one tiny request, which holds nothing of the user's. */
export async function testConnection(
  profile: ModelProfile,
  apiKey: string | null,
  proxy?: string | null,
): Promise<ConnectionTest> {
  const { host } = new URL(profile.base_url)
  const client = createModelClient(
    { ...profile, timeout_seconds: profile.timeout_seconds ?? TEST_TIMEOUT_SECONDS },
    { name: '', apiKey: () => apiKey, proxy, patient: false },
  )
  try {
    const reply = await client.complete(testRequest, unwatched())
    if (reply.kind === 'unusable') {
      return { ok: false, message: `${host} was reached, but the test failed. ${reply.message}` }
    }
    const { context_tokens: context, remote_host } = await client.survey({ load: false, ...unwatched() })
    const remarks = [
      `Connected. "${profile.model}" at ${host} is ready.`,
      context !== null &&
        context < profile.context_tokens &&
        `It reads only ${counted(context, 'token')} at a time, so a session is sent in smaller pieces. ${contextAdvice(profile)}`,
      remote_host !== null && `It is a cloud model: a transcript is passed on to ${remote_host}.`,
    ]
    return { ok: true, message: remarks.filter(Boolean).join(' ') }
  } catch (error) {
    if (!(error instanceof NotariusError)) throw error
    return { ok: false, message: error.message }
  }
}

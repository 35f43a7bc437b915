import * as z from 'zod'
import { NotariusError } from '../../shared/contracts/errors'
import type { ModelProfile } from '../../shared/contracts/model'
import { serverKindOf } from '../../shared/contracts/model-presets'
import { compareText } from '../../shared/text/names'
import { adviceFor } from './advice'
import { openTransport } from './connection'
import { type FaultKind, faultOf } from './faults'
import { jsonIn } from './find-json'
import type { ServerAccess } from './transport'

const TIMEOUT_MS = 15_000

const NO_LIST = new Set<FaultKind>([
  'wrong_address',
  'request_refused',
  'forbidden',
  'unknown_model',
  'model_retired',
])

const models = z.array(z.object({ id: z.string() }))
// Ollama with no model gives null, and some hosts give the bare array.
const listingSchema = z.union([
  models,
  z.object({ data: models.nullable() }).transform(({ data }) => data ?? []),
])

/** Null when the server has no such list, which a chat server can do without. */
export async function fetchModelList(profile: ModelProfile, access: ServerAccess): Promise<string[] | null> {
  const transport = await openTransport(profile, access)
  // Anthropic's list is a part of its own API, which takes the key in another header and gives 20 models a page.
  const isAnthropic = serverKindOf(profile) === 'anthropic'
  const native = isAnthropic && {
    headers: { Authorization: null, 'x-api-key': transport.key, 'anthropic-version': '2023-06-01' },
    query: { limit: 1000 },
  }
  const outcome = await transport.exchange((sdk, options) => sdk.models.list({ ...options, ...native }), {
    timeoutMs: TIMEOUT_MS,
    signal: new AbortController().signal,
  })
  if (outcome.kind === 'answered' && outcome.status < 300) {
    const listed = listingSchema.safeParse(jsonIn(outcome.body)?.value).data
    return listed ? [...new Set(listed.map(({ id }) => id))].sort(compareText) : null
  }
  const fault = faultOf(outcome, profile.model)
  if (outcome.kind === 'answered' && NO_LIST.has(fault.kind)) return null
  throw new NotariusError(fault.kind, adviceFor(fault, profile, transport.key !== null))
}

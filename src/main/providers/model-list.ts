import * as z from 'zod'
import { NotariusError } from '../../shared/errors'
import type { ModelProfile } from '../../shared/model'
import { compareText } from '../../shared/names'
import { adviceFor } from './advice'
import { faultOf } from './faults'
import { jsonIn } from './find-json'
import { exchange } from './transport'

const TIMEOUT_MS = 15_000

const models = z.array(z.object({ id: z.string() }))
// Ollama with no model gives null, and some hosts give the bare array.
const listingSchema = z.union([
  models,
  z.object({ data: models.nullable() }).transform(({ data }) => data ?? []),
])

/** Null when the server has no such list, which a chat server can do without. */
export async function fetchModelList(profile: ModelProfile, key: string | null): Promise<string[] | null> {
  const connection = {
    baseUrl: profile.base_url,
    key,
    timeoutMs: TIMEOUT_MS,
    signal: new AbortController().signal,
  }
  const outcome = await exchange(connection, (sdk) => sdk.models.list())
  if (outcome.kind === 'answered' && outcome.status < 300) {
    const listed = listingSchema.safeParse(jsonIn(outcome.body)?.value).data
    return listed ? [...new Set(listed.map(({ id }) => id))].sort(compareText) : null
  }
  const fault = faultOf(outcome)
  if (outcome.kind === 'answered' && ['wrong_address', 'request_refused', 'forbidden'].includes(fault.kind))
    return null
  throw new NotariusError(fault.kind, adviceFor(fault, profile, Boolean(key)))
}

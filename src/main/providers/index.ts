import { setTimeout as sleep } from 'node:timers/promises'
import PQueue from 'p-queue'
import { NotariusError, throwIfCancelled } from '../../shared/errors'
import type { ModelProfile } from '../../shared/model'
import { isOnThisComputer } from '../../shared/model-presets'
import type { ModelClient, ModelReply, ModelRequest } from '../engine/contracts/model'
import { adviceFor } from './advice'
import { backoff } from './backoff'
import { budgetOf } from './budget'
import { readCompletion } from './completion'
import { type Dialect, firstDialect, plainer, requestBody, withoutRefusedField } from './dialect'
import { type Fault, type FaultKind, faultOf } from './faults'
import { exchange } from './transport'
import { usageOf } from './usage'

const LOCAL_TIMEOUT_SECONDS = 60 * 60
const REMOTE_TIMEOUT_SECONDS = 15 * 60

/** Faults that come of one chunk's text, so the other chunks may still be read. */
const OF_THE_CHUNK = new Set<FaultKind>(['context_overflow', 'content_filter', 'reply_too_large'])

interface ClientOptions {
  /** The profile's name, for messages. */
  name: string
  /** Called only when something is sent. */
  apiKey: () => string | null
  /** False reports a passing fault at once, instead of waiting it out. */
  patient?: boolean
}

interface Call {
  signal: AbortSignal
  /** Also aborts when another call finds that the run can't go on. */
  giveUp: AbortSignal
  onWait: (message: string) => void
}

export function createModelClient(
  profile: ModelProfile,
  { name, apiKey, patient = true }: ClientOptions,
): ModelClient {
  const queue = new PQueue({ concurrency: profile.concurrency })
  const usualTimeout = isOnThisComputer(profile.base_url) ? LOCAL_TIMEOUT_SECONDS : REMOTE_TIMEOUT_SECONDS
  const timeoutMs = (profile.timeout_seconds ?? usualTimeout) * 1000
  let provenDialect: Dialect | null = null
  let failure = new AbortController()

  async function send(
    request: ModelRequest,
    dialect: Dialect,
    key: string | null,
    signal: AbortSignal,
  ): Promise<ModelReply | Fault> {
    const outcome = await exchange({ baseUrl: profile.base_url, key, timeoutMs, signal }, (sdk) =>
      sdk.chat.completions.create(requestBody(profile, dialect, request)),
    )
    if (outcome.kind !== 'answered' || outcome.status >= 300) return faultOf(outcome)
    provenDialect = dialect
    return readCompletion(outcome.body, request, profile)
  }

  async function attempt(request: ModelRequest, { signal, giveUp, onWait }: Call): Promise<ModelReply> {
    const faults: FaultKind[] = []
    let dialect = provenDialect ?? firstDialect(profile)
    for (;;) {
      giveUp.throwIfAborted()
      const key = apiKey()
      const result = await send(request, dialect, key, signal)
      if ('usage' in result) return result

      const adapted = adapt(dialect, result, provenDialect !== null)
      if (adapted) {
        dialect = adapted
        continue
      }
      const wait = patient && backoff(result, faults.filter((kind) => kind === result.kind).length)
      if (!wait) return conclude(result, Boolean(key))
      faults.push(result.kind)
      onWait(
        `${new URL(profile.base_url).host} ${wait.state}. Trying again in ${Math.ceil(wait.ms / 1000)} s.`,
      )
      // The slot stays taken: handing it on would only press a struggling server harder.
      await sleep(wait.ms, null, { signal: giveUp }).catch(() => giveUp.throwIfAborted())
    }
  }

  function conclude(fault: Fault, sentKey: boolean): ModelReply {
    const message = adviceFor(fault, profile, sentKey)
    if (!OF_THE_CHUNK.has(fault.kind) && !(fault.kind === 'request_refused' && provenDialect)) {
      throw new NotariusError(fault.kind, name ? `Model profile "${name}": ${message}` : message)
    }
    const usage = usageOf(null, profile.prices)
    return { kind: 'unusable', reasonCode: fault.kind, message, usage, raw: fault.complaint || null }
  }

  return {
    profile,
    budget: (request) => Promise.resolve(budgetOf(profile, request)),
    async complete(request, { signal, onWait }) {
      const shared = failure
      const giveUp = AbortSignal.any([signal, shared.signal])
      const task = (): Promise<ModelReply> =>
        attempt(request, { signal, giveUp, onWait }).catch((error: unknown) => {
          // Inside the task, so that the calls behind it know before its slot is free. Replies that are
          // on their way are paid for, and may still arrive.
          if (!giveUp.aborted) {
            failure = new AbortController()
            shared.abort(error)
          }
          throw error
        })
      try {
        // A signal of its own, as Node warns when one has more than ten listeners.
        return await queue.add(task, { signal: AbortSignal.any([signal]) })
      } catch (error) {
        throwIfCancelled(signal)
        throw error
      }
    },
  }
}

function adapt(dialect: Dialect, { kind, complaint }: Fault, isProven: boolean): Dialect | null {
  if (kind === 'request_refused') {
    return withoutRefusedField(dialect, complaint) ?? (isProven ? null : plainer(dialect))
  }
  // Some servers count the reply's limit against the context, though the prompt itself fits.
  if (kind === 'context_overflow' && dialect.limitFields.length > 0) {
    return /max_(completion_)?tokens|in the completion/.test(complaint)
      ? { ...dialect, limitFields: [] }
      : null
  }
  return kind === 'server_error' && !isProven ? withoutRefusedField(dialect, complaint) : null
}

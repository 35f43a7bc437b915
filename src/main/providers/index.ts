import { setTimeout as sleep } from 'node:timers/promises'
import PQueue from 'p-queue'
import type { ErrorCode } from '../../shared/contracts/error-codes'
import { NotariusError, throwIfCancelled } from '../../shared/contracts/errors'
import type { ModelProfile } from '../../shared/contracts/model'
import type { ModelCall, ModelClient, ModelReply, ModelRequest } from '../engine/contracts/model'
import { adviceFor, contextAdvice } from './advice'
import { backoff } from './backoff'
import { budgetOf } from './budget'
import { readCompletion } from './completion'
import { openTransport, replyTimeoutMs } from './connection'
import { type Dialect, dialectAfter, firstDialect, requestBody } from './dialect'
import { type Fault, type FaultKind, faultOf } from './faults'
import { type JudgedReply, SetUpWatch } from './set-up-faults'
import { surveyServer } from './survey'
import type { Transport } from './transport'
import { usageOf } from './usage'

const QUESTION_TIMEOUT_MS = 10_000

/** Faults that can come of one chunk's text, so the other chunks may still be read. */
const OF_THE_CHUNK = new Set<FaultKind>(['context_overflow', 'content_filter', 'reply_too_large'])

interface ClientOptions {
  /** The profile's name, for messages. */
  name: string
  /** Called only when something is sent. */
  apiKey: () => string | null
  /** The system's proxy for this server. Without one, the environment's applies. */
  proxy?: string | null
  /** False reports a passing fault at once, instead of waiting it out. */
  patient?: boolean
}

export function createModelClient(
  profile: ModelProfile,
  { name, apiKey, proxy, patient = true }: ClientOptions,
): ModelClient {
  const attempts = new PQueue({ concurrency: profile.concurrency })
  // Its concurrency drops to 1 if the server's slots turn out to share one context.
  const wire = new PQueue({ concurrency: profile.concurrency })
  const timeoutMs = replyTimeoutMs(profile)
  let opening: Promise<Transport> | undefined
  let provenDialect: Dialect | null = null
  let serverContext: number | null = null
  let listedParameters: string[] | null = null
  let watch = new SetUpWatch()
  let failure = new AbortController()

  const transport = (): Promise<Transport> => (opening ??= openTransport(profile, { key: apiKey(), proxy }))
  const stop = (code: ErrorCode, message: string): NotariusError =>
    new NotariusError(code, name ? `Model profile "${name}": ${message}` : message)

  async function send(
    request: ModelRequest,
    dialect: Dialect,
    signal: AbortSignal,
  ): Promise<JudgedReply | Fault> {
    const wasAlone = wire.concurrency === 1
    const body = requestBody(profile, dialect, request, serverContext)
    const outcome = await (
      await transport()
    ).exchange((sdk, options) => sdk.chat.completions.create(body, options), { signal, timeoutMs })
    if (outcome.kind === 'answered' && outcome.status < 300) {
      provenDialect = dialect
      return readCompletion(outcome.body, request, profile)
    }
    const fault = faultOf(outcome, profile.model)
    if (fault.kind !== 'context_shared') return fault
    wire.concurrency = 1
    return wasAlone ? { ...fault, kind: 'context_overflow' } : fault
  }

  /** False when waiting won't help. `earlier` holds the faults that this call has waited out. */
  async function waitOut(
    fault: Fault,
    earlier: FaultKind[],
    { signal, onWait }: ModelCall,
  ): Promise<boolean> {
    const wait = patient && backoff(fault, earlier.filter((kind) => kind === fault.kind).length)
    if (!wait) return false
    earlier.push(fault.kind)
    onWait(`${new URL(profile.base_url).host} ${wait.state}. Trying again in ${Math.ceil(wait.ms / 1000)} s.`)
    await sleep(wait.ms, null, { signal }).catch(() => undefined)
    return true
  }

  /** `giveUp` also aborts when another call finds that the run can't go on. */
  async function attempt(request: ModelRequest, call: ModelCall, giveUp: AbortSignal): Promise<JudgedReply> {
    const faults: FaultKind[] = []
    let dialect = provenDialect ?? firstDialect(profile, listedParameters)
    for (;;) {
      const result = await wire.add(() => {
        giveUp.throwIfAborted()
        return send(request, dialect, call.signal)
      })
      if ('usage' in result) return result
      const adapted = dialectAfter(result, dialect, provenDialect !== null)
      if (adapted) dialect = adapted
      // The slot stays taken: handing it on would only press a struggling server harder.
      else if (!(await waitOut(result, faults, { ...call, signal: giveUp }))) return conclude(result)
    }
  }

  async function conclude(fault: Fault): Promise<JudgedReply> {
    const { kind, complaint } = fault
    const message = adviceFor(fault, profile, (await transport()).key !== null)
    if (!OF_THE_CHUNK.has(kind) && !(kind === 'request_refused' && provenDialect)) throw stop(kind, message)
    const usage = usageOf(null, profile.prices)
    const suspect = kind === 'context_overflow' ? kind : undefined
    return { kind: 'unusable', reasonCode: kind, message, usage, raw: complaint || null, suspect }
  }

  /** A question that fails is left unanswered: the run's first request will say what is wrong. */
  async function get(url: string, call: ModelCall): Promise<string | null> {
    for (const faults: FaultKind[] = []; ;) {
      const outcome = await (
        await transport()
      ).exchange((sdk, options) => sdk.get(url, options), {
        signal: call.signal,
        timeoutMs: Math.min(QUESTION_TIMEOUT_MS, timeoutMs),
      })
      if (outcome.kind === 'answered' && outcome.status < 300) return outcome.body
      const fault = faultOf(outcome, profile.model)
      if (fault.kind !== 'model_loading' || !(await waitOut(fault, faults, call))) return null
    }
  }

  async function loadModel({ signal, onWait }: ModelCall): Promise<void> {
    onWait(`${new URL(profile.base_url).host} is loading its model.`)
    const body = { model: profile.model, messages: [{ role: 'user' as const, content: 'Hi' }], max_tokens: 1 }
    await (
      await transport()
    ).exchange((sdk, options) => sdk.chat.completions.create(body, options), {
      signal,
      timeoutMs,
    })
  }

  return {
    profile,
    contextAdvice: contextAdvice(profile),
    budget: (request) => Promise.resolve(budgetOf(profile, request, serverContext)),
    async survey({ load, ...call }) {
      watch = new SetUpWatch()
      const { parameters = null, ...facts } = await surveyServer(profile, {
        get: (url) => get(url, call),
        load: load ? () => loadModel(call) : null,
      })
      listedParameters = parameters
      serverContext = facts.context_tokens
      return facts
    },
    async complete(request, call) {
      const shared = failure
      const giveUp = AbortSignal.any([call.signal, shared.signal])
      // Called inside the task, so that the calls behind it know before its slot is free. Replies that are
      // on their way are paid for, and may still arrive.
      const stopOthers = (error: unknown): void => {
        if (giveUp.aborted) return
        failure = new AbortController()
        shared.abort(error)
      }
      async function task(): Promise<ModelReply> {
        try {
          if (!giveUp.aborted) call.beforeSend?.()
          const judged = await attempt(request, call, giveUp)
          const { suspect, ...reply } = judged
          const certain = watch.note(request, judged, call.hasAnswered)
          if (!certain || reply.kind === 'json') return reply
          // The reply is still returned, so that its tokens are counted.
          const fatal = stop(
            certain,
            `${reply.message} Every part would fail like this, so the run was stopped.`,
          )
          stopOthers(fatal)
          return { ...reply, fatal }
        } catch (error) {
          stopOthers(error)
          throw error
        }
      }
      try {
        // A signal of its own, as Node warns when one has more than ten listeners.
        return await attempts.add(task, { signal: AbortSignal.any([call.signal]) })
      } catch (error) {
        throwIfCancelled(call.signal)
        throw error
      }
    },
  }
}

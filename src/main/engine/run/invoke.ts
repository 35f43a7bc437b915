import { throwIfCancelled, toFailure } from '../../../shared/contracts/errors'
import type { GlossaryObservations } from '../../../shared/contracts/glossary'
import type { Usage } from '../../../shared/contracts/model'
import type { Unit, Warning } from '../../../shared/contracts/source'
import { messagesOf, type Model, type ModelCall } from '../contracts/model'
import type { Chunk } from '../contracts/modules'
import type { Stage } from '../prepare'
import { openTrail } from '../workspace/trail'
import type { Run } from './context'

interface StageCall {
  stage: Stage<unknown>
  /** Both are null for the chunker. */
  lane: string | null
  chunk: number | null
  /** Counts from 1, for a chunk that is asked in pieces. */
  piece?: number
  attempt: number
  units: readonly Unit[]
}

function invocationId({ lane, chunk, piece, attempt }: StageCall): string {
  return lane === null
    ? 'chunk'
    : `${lane}-${String(chunk).padStart(4, '0')}${piece ? `.${piece}` : ''}-${attempt}`
}

/** Attempts at a chunk, and lanes that share a glossary, share one check. */
function checkGlossary(run: Run, invocation: StageCall): Promise<GlossaryObservations> {
  const { stage, chunk, units } = invocation
  const key = `${stage.glossary.bound?.provenance.digest} ${chunk}`
  const check =
    run.glossaryChecks.get(key) ??
    stage.glossary.chokepoint.run(
      { text: units.map((unit) => unit.text).join('\n'), units },
      invocationId(invocation),
    )
  run.glossaryChecks.set(key, check)
  return check
}

/** Covers the chunks that needed no invocation too, so that a resumed run observes what a fresh one does. */
export async function observeGlossary(run: Run, chunks: readonly Chunk[]): Promise<GlossaryObservations> {
  const seen = new Set<GlossaryObservations>()
  for (const { id: lane, extract: stage } of run.pipeline.lanes) {
    for (const { index, units } of chunks)
      seen.add(await checkGlossary(run, { stage, lane, chunk: index, attempt: 0, units }))
  }
  return run.pipeline.glossaryCheck.combine([...seen])
}

/**
 * The one way to an extractor or a model: it checks the glossary, leaves the trail and the trace, and adds
 * each reply's tokens to `usages` as it comes. The replies' warnings are for the caller to pass on or drop.
 */
export async function invoke<T>(
  run: Run,
  invocation: StageCall,
  usages: Usage[],
  work: (model: Model | null) => Promise<{ outcome: string; value: T }>,
): Promise<{ value: T; warnings: Warning[] }> {
  throwIfCancelled(run.signal)
  const { stage, lane, chunk, attempt } = invocation
  const id = invocationId(invocation)
  const observations = await checkGlossary(run, invocation)
  const trail = run.diagnostics && openTrail(run.diagnostics.path, id)
  trail?.record('started', { run_id: run.id, module: stage.key, lane, chunk, attempt })
  trail?.append(run.pipeline.glossaryCheck.trailEvent(id, observations))

  const warnings: Warning[] = []
  const exchanges: object[] = []
  const client = stage.model?.client
  const model: Model | undefined = client && {
    budget: (request) => client.budget(request),
    async complete(request) {
      const exchange = { messages: messagesOf(request.parts), schema: request.schema }
      if (run.debug) exchanges.push(exchange)
      const call: ModelCall = {
        signal: run.signal,
        onWait: (message) => run.emit({ kind: 'waiting', message }),
      }
      const reply = await (run.options.account?.complete(client, request, call) ??
        client.complete(request, call))
      if (reply.warning) warnings.push(reply.warning)
      usages.push(reply.usage)
      run.spent.push(reply.usage)
      Object.assign(exchange, { reply })
      if (reply.kind === 'unusable' && reply.fatal) throw reply.fatal
      return reply
    },
  }

  let ending: { outcome: string; value?: T } = { outcome: 'failed' }
  try {
    const done = await work(model ?? null)
    ending = done
    return { value: done.value, warnings }
  } catch (error) {
    ending = { outcome: run.signal.aborted ? 'cancelled' : toFailure(error).code }
    throw error
  } finally {
    trail?.record('completed', { outcome: ending.outcome })
    if (run.debug)
      run.pendingWrites.push(
        run.debug.json(`invocations/${id}.json`, { module: stage.key, exchanges, ...ending }),
      )
  }
}

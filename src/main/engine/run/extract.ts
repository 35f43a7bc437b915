import { setImmediate as nextTurn } from 'node:timers/promises'
import { throwIfCancelled } from '../../../shared/errors'
import { sumUsage, type Usage } from '../../../shared/model'
import type { FailedAttempt } from '../../../shared/run'
import type { Source } from '../../../shared/source'
import { digestOf } from '../../encoding/digest'
import type { Chunk } from '../contracts/modules'
import type { Lane } from '../prepare'
import { writeOutcome, writeStageManifest } from '../workspace/checkpoints'
import { millisecondsSince, type Run } from './context'
import { invoke } from './invoke'
import type { Outcome } from './outcome'
import { firstObjection } from './validate'
import type { LaneWork } from './work'

/** Fills in every lane's outcomes. */
export async function extractAll(run: Run, source: Source, work: readonly LaneWork[]): Promise<void> {
  const failures: unknown[] = []
  const fail = (error: unknown): void => {
    failures.push(error)
    run.halt()
  }
  await Promise.all(work.map((laneWork) => extractLane(run, source, laneWork, fail)))
  if (failures.length > 0) throw failures[0]
  throwIfCancelled(run.signal)
}

/** Ends only when each chunk has, so that a failure elsewhere loses no reply that already came. */
async function extractLane(
  run: Run,
  source: Source,
  { lane, chunks, outcomes, reused, checkpoint }: LaneWork,
  fail: (error: unknown) => void,
): Promise<void> {
  const folder = checkpoint && run.folder('checkpoint', checkpoint.folder)

  async function settle(chunk: Chunk): Promise<void> {
    const { index } = chunk
    let outcome = outcomes.get(index)
    if (!outcome) {
      outcome = await extractChunk(run, source, lane, chunk)
      outcomes.set(index, outcome)
      if (folder) await writeOutcome(folder, checkpoint, index, outcome)
    }
    const place = { lane: lane.id, chunk: index, reused: reused.has(index) }
    run.emit(
      outcome.status === 'accepted'
        ? { kind: 'accepted', ...place, artifact: outcome.artifact }
        : { kind: 'rejected', ...place, reason_code: outcome.failures.at(-1)?.reason_code ?? '' },
    )
  }

  if (folder) await writeStageManifest(folder, checkpoint, 'extract', { run_id: run.id, status: 'running' })
  const settling: Promise<void>[] = []
  for (const chunk of chunks) {
    if (run.halted || run.signal.aborted) break
    const settled = settle(chunk).catch(fail)
    settling.push(settled)
    // A model's client gets every chunk, and bounds its own concurrency.
    if (!lane.extract.model || outcomes.has(chunk.index)) await settled
    // Lets a cancel in, and the first requests out.
    await nextTurn()
  }
  await Promise.all(settling)

  if (folder) {
    const settled = [...outcomes].sort(([a], [b]) => a - b)
    const rejections = settled
      .filter(([, { status }]) => status === 'rejected')
      .map(([chunk, { failures }]) => ({
        chunk,
        reason_codes: failures.map(({ reason_code }) => reason_code),
      }))
    const ending = rejections.length > 0 ? 'succeeded_with_rejections' : 'succeeded'
    await writeStageManifest(folder, checkpoint, 'extract', {
      run_id: run.id,
      status: outcomes.size === chunks.length ? ending : run.options.signal?.aborted ? 'cancelled' : 'failed',
      outputs: settled.map(([chunk, { artifact }]) => ({
        chunk,
        digest: digestOf(JSON.stringify(artifact)),
      })),
      rejections,
    })
  }
}

/** Every attempt is the same request: a model is told nothing of why the last one failed. */
async function extractChunk(
  run: Run,
  source: Source,
  { id: lane, extract: stage }: Lane,
  chunk: Chunk,
): Promise<Outcome> {
  const start = performance.now()
  const failures: FailedAttempt[] = []
  const usages: Usage[] = []
  let candidate: unknown = null
  for (let attempt = 1; ; attempt++) {
    const invocation = { stage, lane, chunk: chunk.index, attempt, units: chunk.units }
    const invoked = await invoke(run, invocation, async (model) => {
      const extraction = await stage.built.extract({ source, chunk, model, signal: run.signal })
      const failure =
        extraction.kind === 'failed'
          ? { validator: null, reason_code: extraction.reasonCode, message: extraction.message }
          : firstObjection(stage, extraction.artifact, { source, chunk })
      return { outcome: failure?.reason_code ?? 'accepted', value: { extraction, failure } }
    })
    usages.push(...invoked.usages)
    const { extraction, failure } = invoked.value
    if (extraction.kind === 'candidate') candidate = extraction.artifact ?? null
    if (failure) failures.push(failure)
    if (failure && attempt <= stage.retries) {
      if (run.halted) throw new Error('The run has failed elsewhere.')
      run.emit({
        kind: 'retrying',
        lane,
        chunk: chunk.index,
        attempt: attempt + 1,
        reason_code: failure.reason_code,
      })
      continue
    }
    const accepted = !failure && extraction.kind === 'candidate' ? extraction : null
    return {
      status: accepted ? 'accepted' : 'rejected',
      artifact: candidate,
      suggestions: (accepted?.suggestions ?? []).map((suggestion) => ({ ...suggestion })),
      warnings: accepted?.warnings ?? [],
      attempts: attempt,
      failures,
      usage: sumUsage(usages),
      duration_ms: millisecondsSince(start),
    }
  }
}

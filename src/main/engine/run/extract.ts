import { setImmediate as nextTurn } from 'node:timers/promises'
import { throwIfCancelled } from '../../../shared/contracts/errors'
import { sumUsage, type Usage } from '../../../shared/contracts/model'
import type { Source } from '../../../shared/contracts/source'
import type { Chunk } from '../contracts/modules'
import { digestOfOutput, writeOutcome, writeStageManifest } from '../workspace/checkpoints'
import { extractChunk, suggestAgain } from './attempts'
import type { Run } from './context'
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
  work: LaneWork,
  fail: (error: unknown) => void,
): Promise<void> {
  const { lane, chunks, outcomes, reused, adopted, checkpoint } = work
  const folder = checkpoint && run.folder('checkpoint', checkpoint.folder)

  async function settle(chunk: Chunk): Promise<void> {
    const { index } = chunk
    let outcome = outcomes.get(index)
    if (!outcome) {
      const usages: Usage[] = []
      work.underWay.set(index, usages)
      outcome = await extractChunk({ run, source, lane, chunk, usages }, work.pieces.get(index))
      work.underWay.delete(index)
      outcomes.set(index, outcome)
      if (folder) await writeOutcome(folder, checkpoint, index, outcome)
    } else if (outcome.suggestions_withheld) {
      outcomes.set(index, { ...outcome, suggestions: await suggestAgain(run, source, lane, chunk) })
    }
    const place = { lane: lane.id, chunk: index, reused: reused.has(index) }
    run.emit(
      outcome.status === 'accepted'
        ? { kind: 'accepted', ...place, artifact: outcome.artifact }
        : { kind: 'rejected', ...place, reason_code: outcome.failures.at(-1)?.reason_code ?? '' },
    )
  }

  if (folder) {
    if (run.options.afresh) await folder.remove()
    // Answers that were taken over are recorded here too, so that a second stop doesn't lose them.
    for (const [index, outcome] of outcomes)
      if (adopted.has(index)) await writeOutcome(folder, checkpoint, index, outcome)
    await writeStageManifest(folder, checkpoint, 'extract', stageState(run, work, 'running'))
  }
  const settling: Promise<void>[] = []
  for (const chunk of chunks) {
    if (run.halted || run.signal.aborted) break
    const settled = settle(chunk).catch(fail)
    settling.push(settled)
    // A model's client gets every chunk, and bounds its own concurrency.
    if (!lane.extract.model || outcomes.has(chunk.index)) await settled
    // Yields to the event loop, so that a cancel is noticed and the first requests are sent.
    await nextTurn()
  }
  await Promise.all(settling)

  if (folder) {
    const hasRejections = [...outcomes.values()].some(({ status }) => status === 'rejected')
    const ending = hasRejections ? 'succeeded_with_rejections' : 'succeeded'
    const status =
      outcomes.size === chunks.length ? ending : run.options.signal?.aborted ? 'cancelled' : 'failed'
    await writeStageManifest(folder, checkpoint, 'extract', stageState(run, work, status))
  }
}

function stageState(run: Run, work: LaneWork, status: string): Parameters<typeof writeStageManifest>[3] {
  const settled = [...work.outcomes].sort(([a], [b]) => a - b)
  // The chunker's usage is recorded with the first lane only, so that it is counted once.
  const planning = work.lane === run.pipeline.lanes[0] ? run.spentOnPlan : []
  return {
    run_id: run.id,
    status,
    outputs: settled.map(([chunk, outcome]) => ({ chunk, digest: digestOfOutput(outcome) })),
    rejections: settled
      .filter(([, outcome]) => outcome.status === 'rejected')
      .map(([chunk, { failures }]) => ({
        chunk,
        reason_codes: failures.map(({ reason_code }) => reason_code),
      })),
    other_usage: sumUsage([...work.otherUsage, ...planning, ...[...work.underWay.values()].flat()]),
  }
}

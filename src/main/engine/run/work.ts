import { NotariusError } from '../../../shared/contracts/errors'
import { sumUsage, type Usage } from '../../../shared/contracts/model'
import type { Source } from '../../../shared/contracts/source'
import type { Chunk } from '../contracts/modules'
import type { Chunking } from './chunking'
import { faultInRanges } from '../plan/plan'
import type { Lane, Pipeline } from '../prepare'
import { type LaneCheckpoint, laneCheckpoint, sourceFolderOf } from '../workspace/checkpoints'
import type { ParentRun } from '../workspace/parent-run'
import { nothingRecorded, readRecordedWork, type RecordedWork } from '../workspace/reuse'
import type { Run, RunOptions } from './context'
import { RequestFitter } from './fit'
import { firstObjection } from './validate'

/** One lane's share of a run. Its outcomes fill as the run goes. */
export interface LaneWork extends RecordedWork {
  lane: Lane
  /** The chunks that this run must extract: all of them, or those that its parent rejected. */
  chunks: Chunk[]
  /** The chunks whose outcomes came from checkpoints. */
  reused: Set<number>
  /** For the chunks that are too long for one request. */
  pieces: Map<number, Chunk[]>
  /** What has been spent on each chunk that has no outcome yet. */
  underWay: Map<number, Usage[]>
  checkpoint: LaneCheckpoint | null
}

export function pendingChunks({ chunks, outcomes }: LaneWork): Chunk[] {
  return chunks.filter(({ index }) => !outcomes.has(index))
}

export function refuseResumeWithoutCheckpoints({ workspace }: Pipeline, { resume }: RunOptions): void {
  if (!resume || workspace.checkpoints) return
  throw new NotariusError(
    'resume_disabled',
    'Resuming needs checkpoints, and this config keeps none. Set workspace.directory, and workspace.resume.enabled to true.',
  )
}

export function refuseStrangeParent(pipeline: Pipeline, source: Source, parent: ParentRun): void {
  const refuse = (cause: string): never => {
    throw new NotariusError(
      'bad_parent',
      `Run ${parent.run_id} ${cause}, so its rejections can't be tried again here.`,
    )
  }
  if (parent.manifest.source.digest !== source.digest) refuse('read another transcript')
  if (faultInRanges(parent.chunks, source.units.length)) refuse('has a damaged list of chunks')
  if (!parent.manifest.lanes.some(({ id }) => pipeline.lanes.some((lane) => lane.id === id))) {
    refuse("had none of this pipeline's lanes")
  }
}

/** Works out what is left to extract. It writes nothing, so a preview and a run agree. */
export async function workOf(
  pipeline: Pipeline,
  source: Source,
  chunking: Chunking,
  options: RunOptions,
): Promise<LaneWork[]> {
  const { resume, retryRejected: parent } = options
  const sourceFolder = sourceFolderOf(pipeline, source)
  const input = { source, planDigest: chunking.provenance.plan_digest, parentRunId: parent?.run_id ?? null }
  const work: LaneWork[] = []
  for (const lane of pipeline.lanes) {
    if (parent && !parent.manifest.lanes.some(({ id }) => id === lane.id)) continue
    const rejected = parent && new Set(parent.rejected.filter((r) => r.lane === lane.id).map((r) => r.chunk))
    // A rejection of chunk 0 is one of the whole lane.
    const chunks = chunking.chunks.filter(({ index }) => !rejected || rejected.has(index) || rejected.has(0))
    if (chunks.length === 0) continue

    const checkpoint = sourceFolder ? laneCheckpoint(sourceFolder, lane, input) : null
    const readable = chunks.filter(({ index }) => !chunking.refused.has(index))
    const recorded =
      resume && checkpoint
        ? await readRecordedWork(
            checkpoint,
            readable,
            options,
            ({ artifact }, chunk) => !firstObjection(lane.extract, artifact, { source, chunk }),
          )
        : nothingRecorded()
    const { outcomes } = recorded
    const reused = new Set(outcomes.keys())
    for (const { index } of chunks) {
      const refusal = chunking.refused.get(index)
      if (!refusal) continue
      outcomes.set(index, {
        status: 'rejected',
        artifact: null,
        suggestions: [],
        warnings: [],
        attempts: 0,
        failures: [refusal],
        usage: sumUsage([]),
        duration_ms: 0,
      })
    }
    work.push({ ...recorded, lane, chunks, reused, checkpoint, pieces: new Map(), underWay: new Map() })
  }
  return work
}

/**
 * Some servers cut an overlong prompt in silence, so nothing is sent unless everything fits. Where a profile
 * states no context the model's may well be larger, and the run goes on with a warning.
 */
export async function fitRequests(run: Run, work: readonly LaneWork[], chunking: Chunking): Promise<void> {
  const { retryRejected: parent, splitToFit } = run.options
  const reusedPlan = chunking.provenance.action === 'reused' && !parent
  const remedy = parent
    ? 'These are the chunks of the earlier run, so run the whole transcript with smaller ones'
    : reusedPlan
      ? 'These chunks come from the stored plan. Refresh it to make them again'
      : "Lower the chunker's max_chars and refresh the chunk plan"
  for (const laneWork of work) {
    const { model } = laneWork.lane.extract
    const fitter = RequestFitter.of(run.pipeline, laneWork.lane)
    const pending = pendingChunks(laneWork)
    if (!model || !fitter || pending.length === 0) continue
    await run.survey(model.client)
    for (const chunk of pending) {
      const excess = splitToFit ? null : await fitter.excess(chunk)
      if (excess?.isStated) {
        throw new NotariusError(
          'context_too_small',
          `${excess.sentence} No chunk was sent. ${remedy}, or raise context_tokens if the model allows it.`,
          { reusedPlan, refreshHelps: !parent },
        )
      }
      if (excess)
        run.warnOnce({
          code: 'context_assumed',
          message: `${excess.sentence} ${remedy}, or set context_tokens.`,
        })
      const pieces = await fitter.piecesOf(chunk)
      if (pieces.length > 1) laneWork.pieces.set(chunk.index, pieces)
    }
    if (laneWork.pieces.size > 0) {
      const requests = pending.reduce(
        (total, { index }) => total + (laneWork.pieces.get(index)?.length ?? 1),
        0,
      )
      run.warnOnce({
        code: 'chunks_split',
        message: `The context of "${model.identity.model}" is too small for a whole part, so the transcript is sent in ${requests} requests in place of ${pending.length}. A larger context would need fewer.`,
      })
    }
  }
}

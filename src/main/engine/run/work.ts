import { NotariusError } from '../../../shared/errors'
import { sumUsage } from '../../../shared/model'
import { counted } from '../../../shared/names'
import type { RunResult } from '../../../shared/run'
import type { Source } from '../../../shared/source'
import type { Chunk } from '../contracts/modules'
import type { Chunking } from '../plan'
import { faultInRanges } from '../plan/plan'
import type { Lane, Pipeline } from '../prepare'
import { type LaneCheckpoint, laneCheckpoint, readOutcomes, sourceFolderOf } from '../workspace/checkpoints'
import type { Run, RunOptions } from './context'
import type { Outcome } from './outcome'

/** One lane's share of a run. */
export interface LaneWork {
  lane: Lane
  /** The chunks that this run answers for: all of them, or those that its parent rejected. */
  chunks: Chunk[]
  /** By the chunk's index. It fills as the run goes. */
  outcomes: Map<number, Outcome>
  /** The chunks whose outcomes came from checkpoints. */
  reused: Set<number>
  invalidated: string[]
  checkpoint: LaneCheckpoint | null
}

export function pendingChunks({ chunks, outcomes }: LaneWork): Chunk[] {
  return chunks.filter(({ index }) => !outcomes.has(index))
}

export function refuseResumeWithoutCheckpoints({ workspace }: Pipeline, { resume }: RunOptions): void {
  if (!resume || workspace.checkpoints) return
  throw new NotariusError(
    'resume_disabled',
    '--resume needs checkpoints, and this config keeps none. Set workspace.directory, and workspace.resume.enabled to true.',
  )
}

export function refuseStrangeParent(pipeline: Pipeline, source: Source, parent: RunResult): void {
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
  { resume, retryRejected: parent }: RunOptions,
): Promise<LaneWork[]> {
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
    const { outcomes, invalidated } =
      resume && checkpoint
        ? await readOutcomes(checkpoint, readable)
        : { outcomes: new Map<number, Outcome>(), invalidated: [] }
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
    work.push({ lane, chunks, outcomes, reused, invalidated, checkpoint })
  }
  return work
}

/**
 * Some servers cut an overlong prompt in silence, so nothing is sent unless everything fits. Where a profile
 * states no context the model's may well be larger, and the run goes on with a warning.
 */
export async function checkChunksFit(run: Run, work: readonly LaneWork[], chunking: Chunking): Promise<void> {
  const { retryRejected: parent } = run.options
  for (const laneWork of work) {
    const { model, built: extractor } = laneWork.lane.extract
    if (!model || !extractor.request) continue
    for (const chunk of pendingChunks(laneWork)) {
      const { fits, tokens } = await model.client.budget(extractor.request(chunk))
      if (fits) continue
      const reusedPlan = chunking.provenance.action === 'reused' && !parent
      const remedy = parent
        ? 'These are the chunks of the earlier run, so run the whole transcript with smaller ones'
        : reusedPlan
          ? 'These chunks come from the stored plan. Run with --chunk_cache refresh to make them again'
          : "Lower the chunker's max_chars and run with --chunk_cache refresh"
      const { name } = model.identity
      const request = `Chunk ${chunk.index} makes a request of about ${counted(tokens, 'token')}, which with its reply`
      const context = counted(model.client.profile.context_tokens, 'token')
      if (!run.pipeline.config.assumedContexts?.includes(name)) {
        throw new NotariusError(
          'context_too_small',
          `${request} doesn't fit the context of ${context} in the profile ${name}. No chunk was sent. ${remedy}, or raise context_tokens if the model allows it.`,
          { reusedPlan },
        )
      }
      const message = `${request} needs a context of more than ${context}, and the profile ${name} doesn't say what its model has. ${remedy}, or set context_tokens.`
      run.warnOnce({ code: 'context_assumed', message })
      break
    }
  }
}

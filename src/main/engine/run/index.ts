import { version } from '../../../../package.json'
import { NotariusError, toFailure } from '../../../shared/contracts/errors'
import { type LaneRecord, type Manifest, MANIFEST_VERSION } from '../../../shared/contracts/manifest'
import { sumUsage, type Usage } from '../../../shared/contracts/model'
import { counted } from '../../../shared/text/names'
import type { RunResult } from '../../../shared/contracts/run'
import type { Source } from '../../../shared/contracts/source'
import { type Chunking, chunkingOfParent, obtainChunks } from './chunking'
import { rangeOf } from '../plan/plan'
import { type Pipeline, provenanceOf } from '../prepare'
import { sourceFolderOf } from '../workspace/checkpoints'
import { recordFailure, recordStart, recordSuccess } from './diagnostics'
import { writeLatestRun } from '../workspace/parent-run'
import { assembleLane, inheritedLane, laneRecordOf, type LaneResult } from './assemble'
import { Run, type RunOptions } from './context'
import { extractAll } from './extract'
import { observeGlossary } from './invoke'
import {
  fitRequests,
  type LaneWork,
  refuseResumeWithoutCheckpoints,
  refuseStrangeParent,
  workOf,
} from './work'

export type { RunOptions }

interface PlannedChunks {
  source: Source
  chunking: Chunking
  work: LaneWork[]
}

/** A rejected chunk is a part of the result. Only what stops the whole run is thrown. */
export async function runPipeline(
  pipeline: Pipeline,
  source: Source | (() => Promise<Source>),
  options: RunOptions = {},
): Promise<RunResult> {
  refuseResumeWithoutCheckpoints(pipeline, options)
  const run = new Run(pipeline, options)
  await recordStart(run)
  let planned: PlannedChunks | null = null
  try {
    planned = await plan(
      run,
      await run.during('source', () => (typeof source === 'function' ? source() : source)),
    )
    return await finish(run, planned)
  } catch (thrown) {
    await options.account?.close()
    // A chunker that failed may have left requests waiting.
    run.abort()
    const error = options.signal?.aborted ? new NotariusError('cancelled', 'The run was cancelled.') : thrown
    const status = options.signal?.aborted ? 'cancelled' : 'failed'
    await recordFailure(
      run,
      planned && manifestOf(run, planned, status, planned.work.map(laneRecordOf)),
      toFailure(error),
    )
    throw error
  }
}

async function plan(run: Run, source: Source): Promise<PlannedChunks> {
  const { pipeline, options } = run
  const { retryRejected: parent } = options
  for (const warning of source.warnings) run.contentWarnings.push(warning)
  await run.debug?.json('source.json', source)
  if (parent) refuseStrangeParent(pipeline, source, parent)
  if (parent && pipeline.planCache.mode === 'refresh') {
    run.warn(
      'refresh_ignored',
      "The chunk plan wasn't refreshed: trying rejections again keeps the earlier run's chunks. Run the whole transcript to cut it anew.",
    )
  }
  const chunking = await run.during('chunk', () =>
    parent ? chunkingOfParent(pipeline, source, parent) : obtainChunks(run, source),
  )
  const work = await workOf(pipeline, source, chunking, options)
  for (const { lane, invalidated, earlier } of work) {
    for (const reason of invalidated) run.warn('checkpoint_invalidated', reason, lane.id)
    if (options.keepAnswers && earlier?.keepable) {
      const message = `Lane ${lane.id} keeps ${counted(earlier.count, 'answer')} from before a change in ${earlier.changes.join(', ')}.`
      run.warn('answers_kept', message, lane.id)
    }
  }
  return { source, chunking, work }
}

async function finish(run: Run, planned: PlannedChunks): Promise<RunResult> {
  const { source, chunking, work } = planned
  const { retryRejected: parent } = run.options
  const observations = await run.during('extract', async () => {
    await fitRequests(run, work, chunking)
    run.emit({ kind: 'planned', total: work.reduce((total, { chunks }) => total + chunks.length, 0) })
    await extractAll(run, source, work)
    return observeGlossary(run, chunking.chunks)
  })
  if (observations.error_msg) {
    run.contentWarnings.push({
      code: 'glossary_failed',
      message: `The glossary wasn't checked. ${observations.error_msg}`,
    })
  }

  const lanes = await run.during('merge', async () => {
    const byId = new Map<string, LaneResult>()
    for (const record of parent?.manifest.lanes ?? []) {
      if (parent) byId.set(record.id, await inheritedLane(run, source, chunking.chunks, parent, record))
    }
    for (const laneWork of work) {
      const { id } = laneWork.lane
      byId.set(id, await assembleLane(run, source, laneWork, byId.get(id) ?? null))
    }
    return [...byId.values()]
  })

  return run.during('output', async () => {
    for (const warning of lanes.flatMap(({ warnings }) => warnings)) run.contentWarnings.push(warning)
    const rejected = lanes.flatMap((lane) => lane.rejected)
    const status = rejected.length > 0 ? 'succeeded_with_rejections' : 'succeeded'
    const result: RunResult = {
      run_id: run.id,
      artifacts: Object.fromEntries(
        lanes.flatMap(({ record, artifact }) => (artifact === undefined ? [] : [[record.id, artifact]])),
      ),
      rejected,
      suggestions: lanes.flatMap(({ suggestions }) => suggestions),
      warnings: [...run.contentWarnings, ...run.warnings],
      glossary_observations: observations,
      chunks: chunking.chunks.map((chunk) => ({
        chunk: chunk.index,
        ...rangeOf(chunk),
        annotations: chunk.annotations,
      })),
      manifest: manifestOf(
        run,
        planned,
        status,
        lanes.map(({ record }) => record),
      ),
    }
    const checkpoints = sourceFolderOf(run.pipeline, source)
    if (checkpoints) await writeLatestRun(run.folder('checkpoint', checkpoints), result)
    await recordSuccess(run, result)
    // These last writes may have warned too.
    return { ...result, warnings: [...run.contentWarnings, ...run.warnings] }
  })
}

function manifestOf(
  run: Run,
  { source, chunking, work }: PlannedChunks,
  status: Manifest['status'],
  lanes: LaneRecord[],
): Manifest {
  const { pipeline, options } = run
  const finishedAt = new Date()
  return {
    schema_version: MANIFEST_VERSION,
    run_id: run.id,
    parent_run_id: options.retryRejected?.run_id ?? null,
    notarius_version: version,
    status,
    started_at: run.startedAt.toISOString(),
    finished_at: finishedAt.toISOString(),
    timings_ms: { ...run.timings, total: finishedAt.getTime() - run.startedAt.getTime() },
    pipeline: { id: pipeline.id, digest: pipeline.digest },
    source: { digest: source.digest, format: source.format, unit_count: source.units.length },
    references: provenanceOf(pipeline.references),
    chunk_plan: chunking.provenance,
    lanes,
    usage: sumUsage(run.spent),
    total_usage: sumUsage([...run.spent, ...earlierUsage(run, work)]),
    resume: {
      requested: options.resume ?? false,
      reused_chunks: work.reduce((total, { reused }) => total + reused.size, 0),
      invalidated: work.flatMap(({ invalidated }) => invalidated),
    },
  }
}

function earlierUsage({ options: { retryRejected: parent } }: Run, work: readonly LaneWork[]): Usage[] {
  return [
    ...(parent ? [parent.manifest.total_usage ?? parent.manifest.usage] : []),
    ...work.flatMap(({ otherUsage, reused, outcomes }) => [
      ...otherUsage,
      ...[...reused].flatMap((index) => outcomes.get(index)?.usage ?? []),
    ]),
  ]
}

import type { ChunkRecord, LaneRecord } from '../../../shared/contracts/manifest'
import type { FailedAttempt, Rejection, RunResult } from '../../../shared/contracts/run'
import type { Source, Warning } from '../../../shared/contracts/source'
import { digestOf } from '../../encoding/digest'
import type { Chunk } from '../contracts/modules'
import { rangeOf } from '../plan/plan'
import { writeStageManifest } from '../workspace/checkpoints'
import type { ChunkOutcome } from '../workspace/outcome'
import type { ParentRun } from '../workspace/parent-run'
import { suggestAgain } from './attempts'
import type { Run } from './context'
import { firstObjection } from './validate'
import type { LaneWork } from './work'

/** One lane's part of a result. */
export interface LaneResult {
  record: LaneRecord
  /** Undefined when a merge or normalize validator rejected the whole lane. */
  artifact: unknown
  rejected: Rejection[]
  suggestions: RunResult['suggestions']
  warnings: Warning[]
}

function settledChunks({ chunks, outcomes }: LaneWork): { chunk: Chunk; outcome: ChunkOutcome }[] {
  return chunks.flatMap((chunk) => {
    const outcome = outcomes.get(chunk.index)
    return outcome ? [{ chunk, outcome }] : []
  })
}

/** The manifest's record of a lane, as far as it has come. */
export function laneRecordOf(work: LaneWork): LaneRecord {
  const { id, extract } = work.lane
  return {
    id,
    module: extract.key,
    llm_profile: extract.model?.identity ?? null,
    retries: extract.retries,
    validators: extract.validators.map(({ key }) => key),
    metadata: extract.built.metadata,
    chunks: settledChunks(work).map(({ chunk, outcome }): ChunkRecord => ({
      chunk: chunk.index,
      ...rangeOf(chunk),
      status: outcome.status,
      reused: work.reused.has(chunk.index),
      attempts: outcome.attempts,
      reason_codes: outcome.failures.map(({ reason_code }) => reason_code),
      usage: outcome.usage,
      duration_ms: outcome.duration_ms,
    })),
    output_digest: null,
  }
}

/** A lane as an earlier run left it. */
export async function inheritedLane(
  run: Run,
  source: Source,
  chunks: readonly Chunk[],
  parent: ParentRun,
  record: LaneRecord,
): Promise<LaneResult> {
  const ofLane = <T extends { lane?: string }>(items: T[]): T[] =>
    items.filter(({ lane }) => lane === record.id)
  const suggestions = ofLane(parent.suggestions)
  const lane = run.pipeline.lanes.find(({ id }) => id === record.id)
  if (lane && !lane.extract.model && parent.withheld_suggestions?.includes(lane.id)) {
    for (const chunk of chunks) {
      if (!record.chunks.some(({ chunk: index, status }) => index === chunk.index && status === 'accepted'))
        continue
      for (const found of await suggestAgain(run, source, lane, chunk))
        suggestions.push({ lane: lane.id, ...found })
    }
  }
  return {
    record: { ...record, chunks: record.chunks.map((chunk) => ({ ...chunk, reused: true })) },
    artifact: parent.artifacts[record.id],
    rejected: ofLane(parent.rejected),
    suggestions,
    warnings: ofLane(parent.warnings).filter(({ chunk }) => chunk !== undefined),
  }
}

/** Merges and normalizes what was accepted, in this run and in the lane that it inherited. */
export async function assembleLane(
  run: Run,
  source: Source,
  work: LaneWork,
  inherited: LaneResult | null,
): Promise<LaneResult> {
  const { id: lane } = work.lane
  const settled = settledChunks(work)
  const earlier = inherited?.artifact === undefined ? null : inherited
  const whole: Chunk = {
    index: 0,
    start_unit_id: 1,
    end_unit_id: source.units.length,
    units: source.units,
    annotations: {},
  }
  const accepted = [
    ...(earlier ? [{ chunk: whole, artifact: earlier.artifact }] : []),
    ...settled.flatMap(({ chunk, outcome: { status, artifact } }) =>
      status === 'accepted' ? [{ chunk, artifact }] : [],
    ),
  ]
  const rejected = settled.flatMap(({ chunk, outcome }) => {
    const last = outcome.failures.at(-1)
    return outcome.status === 'rejected' && last ? [rejectionOf(lane, chunk, last, outcome)] : []
  })

  let artifact: unknown = accepted
  let digest = ''
  let objection: FailedAttempt | null = null
  for (const stage of ['merge', 'normalize'] as const) {
    artifact = stage === 'merge' ? work.lane.merge.built(accepted) : work.lane.normalize.built(artifact)
    digest = digestOf(JSON.stringify(artifact))
    objection = firstObjection(work.lane[stage], artifact, { source, chunk: null })
    await run.debug?.json(`${stage}/${lane}.json`, { artifact, objection })
    if (work.checkpoint) {
      await writeStageManifest(run.folder('checkpoint', work.checkpoint.folder), work.checkpoint, stage, {
        run_id: run.id,
        status: objection ? 'succeeded_with_rejections' : 'succeeded',
        output_digest: digest,
      })
    }
    if (!objection) continue
    rejected.push(rejectionOf(lane, whole, objection, { attempts: 1, failures: [objection], artifact }))
    break
  }

  const record = laneRecordOf(work)
  const untouched = earlier?.record.chunks.filter(({ chunk }) => !work.outcomes.has(chunk)) ?? []
  return {
    record: {
      ...record,
      chunks: [...untouched, ...record.chunks].sort((a, b) => a.chunk - b.chunk),
      output_digest: objection ? null : digest,
    },
    artifact: objection ? undefined : artifact,
    rejected,
    suggestions: [
      ...(earlier?.suggestions ?? []),
      ...settled.flatMap(({ outcome }) => outcome.suggestions.map((suggestion) => ({ lane, ...suggestion }))),
    ],
    warnings: [
      ...(earlier?.warnings ?? []),
      ...settled.flatMap(({ chunk, outcome }) =>
        outcome.warnings.map((warning) => ({ ...warning, lane, chunk: chunk.index })),
      ),
    ],
  }
}

function rejectionOf(
  lane: string,
  chunk: Chunk,
  last: FailedAttempt,
  { attempts, failures, artifact }: Pick<ChunkOutcome, 'attempts' | 'failures' | 'artifact'>,
): Rejection {
  return {
    lane,
    chunk: chunk.index,
    ...rangeOf(chunk),
    ...last,
    attempts,
    history: failures,
    candidate: artifact,
  }
}

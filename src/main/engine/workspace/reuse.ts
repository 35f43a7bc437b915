import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import * as z from 'zod'
import { type EarlierAnswers, type Usage, usageSchema } from '../../../shared/contracts/model'
import { compareText, counted } from '../../../shared/text/names'
import type { Chunk } from '../contracts/modules'
import { chunkName, digestOfOutput, type LaneCheckpoint, manifestName } from './checkpoints'
import { type ChunkOutcome, outcomeSchema } from './outcome'
import { readRecord } from './records'
import { readSealed } from './sealed'
import { WORKSPACE_VERSION } from '../prepare/workspace-settings'

const stageManifestSchema = z.object({
  identity: z.string(),
  dependencies: z.record(z.string(), z.string()),
  answered_by: z.string().optional(),
  updated_at: z.string(),
  status: z.enum(['running', 'cancelled', 'failed', 'succeeded', 'succeeded_with_rejections']),
  outputs: z.array(z.object({ chunk: z.int(), digest: z.string() })).default([]),
  /** Paid for, and in no outcome: a chunker's requests, and attempts that a stop cut short. */
  other_usage: usageSchema.optional(),
})
type StageManifest = z.infer<typeof stageManifestSchema>

interface StoredStage {
  folder: string
  manifest: StageManifest
}

export interface ReuseOptions {
  /** Takes over the answers that the same model gave before a reference or a setting changed. */
  keepAnswers?: boolean
  /** A recorded rejection counts as not yet asked. */
  askRejectedAgain?: boolean
}

export interface RecordedWork {
  outcomes: Map<number, ChunkOutcome>
  /** The chunks whose outcomes were recorded under another identity. */
  adopted: Set<number>
  /** What earlier runs spent on this work, beside the outcomes' own usage. */
  otherUsage: Usage[]
  /** Why earlier work isn't reused, in sentences. */
  invalidated: string[]
  earlier: EarlierAnswers | null
}

export function nothingRecorded(): RecordedWork {
  return { outcomes: new Map(), adopted: new Set(), otherUsage: [], invalidated: [], earlier: null }
}

/** The code that a front end gets for each key of a manifest's dependencies. */
const CHANGE_CODES: Record<string, EarlierAnswers['changes'][number]> = {
  'the spell_catalog reference': 'catalog',
  "the extractor's catalog_digest": 'catalog',
  "the extractor's base_catalog_id": 'catalog',
  "the extractor's overlay_ids": 'catalog',
  'the party reference': 'party',
  'the chunk plan': 'chunks',
  'the model': 'model',
  'the kind of server': 'model',
  'the thinking setting': 'model',
}

const PARENT = 'the parent run'
const isFinished = ({ status }: StageManifest): boolean => status.startsWith('succeeded')

/** `stillPasses` runs today's validators on an answer that was recorded under another identity. */
export async function readRecordedWork(
  checkpoint: LaneCheckpoint,
  chunks: readonly Chunk[],
  { keepAnswers = false, askRejectedAgain = false }: ReuseOptions,
  stillPasses: (outcome: ChunkOutcome, chunk: Chunk) => boolean,
): Promise<RecordedWork> {
  const { lane, folder, identity } = checkpoint
  const work = nothingRecorded()
  const own = await readRecord(
    join(folder, manifestName('extract', lane)),
    WORKSPACE_VERSION,
    stageManifestSchema,
  )
  if (own.ok ? own.value.identity !== identity : own.fault !== 'absent') {
    const cause = !own.ok && own.fault === 'other_schema' ? 'from another version of Notarius' : 'damaged'
    return { ...work, invalidated: [`Lane ${lane.id} starts again: its checkpoint manifest is ${cause}.`] }
  }
  if (own.ok) {
    const { outcomes, damaged } = await readOutcomes(checkpoint, { folder, manifest: own.value }, chunks)
    if (own.value.other_usage) work.otherUsage.push(own.value.other_usage)
    for (const [index, outcome] of outcomes) {
      if (askRejectedAgain && outcome.status === 'rejected') work.otherUsage.push(outcome.usage)
      else work.outcomes.set(index, outcome)
    }
    if (damaged > 0)
      work.invalidated.push(
        `Lane ${lane.id} has ${counted(damaged, 'damaged checkpoint')}. That work is done again.`,
      )
  }

  const pending = (): Chunk[] => chunks.filter(({ index }) => !work.outcomes.has(index))
  async function answersOf(stage: StoredStage): Promise<[number, ChunkOutcome][]> {
    const { outcomes } = await readOutcomes(checkpoint, stage, pending())
    return pending().flatMap((chunk) => {
      const outcome = outcomes.get(chunk.index)
      return outcome?.status === 'accepted' && stillPasses(outcome, chunk) ? [[chunk.index, outcome]] : []
    })
  }
  function adopt(answers: [number, ChunkOutcome][]): void {
    for (const [index, outcome] of answers) {
      work.outcomes.set(index, outcome)
      work.adopted.add(index)
    }
  }

  if (pending().length === 0) return work
  const { stages, hasOtherLanes } = await otherStages(checkpoint)
  if (askRejectedAgain) {
    // A retry of this same work may have had the missing answers already.
    for (const stage of stages)
      if (changesSince(stage, checkpoint).length === 0) adopt(await answersOf(stage))
  }
  const latest = stages.find(
    ({ manifest }) => manifest.dependencies[PARENT] === checkpoint.dependencies[PARENT],
  )
  if (!latest || (own.ok && own.value.updated_at > latest.manifest.updated_at)) {
    if (!own.ok && hasOtherLanes)
      work.invalidated.push(`Lane ${lane.id} has no checkpoint: earlier runs had other lanes.`)
    return work
  }

  const changes = changesSince(latest, checkpoint)
  const keepable = isKeepable(latest, checkpoint)
  const answers = keepable ? await answersOf(latest) : []
  const count = keepable ? answers.length : await countAnswers(checkpoint, latest)
  if (lane.extract.model && count > 0)
    work.earlier = {
      lane: lane.id,
      count,
      changes: changes.map((key) => CHANGE_CODES[key] ?? 'request'),
      keepable,
      finished: isFinished(latest.manifest),
    }
  if (keepAnswers && work.earlier?.keepable) {
    adopt(answers)
    if (latest.manifest.other_usage) work.otherUsage.push(latest.manifest.other_usage)
  } else if (!own.ok && changes.length > 0) {
    work.invalidated.push(`Lane ${lane.id} starts again, because of a change in ${changes.join(', ')}.`)
  }
  return work
}

/**
 * A finished stage's manifest lists every outcome. One that was stopped or killed may have outcomes that it
 * never got to list, and those are checked only against their own digests.
 */
async function readOutcomes(
  { lane }: LaneCheckpoint,
  { folder, manifest }: StoredStage,
  chunks: readonly Pick<Chunk, 'index'>[],
): Promise<{ outcomes: Map<number, ChunkOutcome>; damaged: number }> {
  const listed = new Map(manifest.outputs.map(({ chunk, digest }) => [chunk, digest]))
  const outcomes = new Map<number, ChunkOutcome>()
  let damaged = 0
  for (const { index } of chunks) {
    const record = await readSealed(
      join(folder, chunkName(lane, index)),
      `${manifest.identity} ${index}`,
      outcomeSchema,
    )
    const mustMatch = listed.has(index) || isFinished(manifest)
    if (typeof record !== 'string' && (!mustMatch || listed.get(index) === digestOfOutput(record)))
      outcomes.set(index, record)
    else if (record !== 'absent' || listed.has(index)) damaged++
  }
  return { outcomes, damaged }
}

/** Counts the files in the stage's folder, since it may have had other chunks than today's plan. */
async function countAnswers(checkpoint: LaneCheckpoint, stage: StoredStage): Promise<number> {
  const names = await readdir(join(stage.folder, 'extract', checkpoint.lane.id)).catch(() => [])
  const chunks = names
    .flatMap((name) => /^chunk-(\d+)\.json$/.exec(name)?.[1] ?? [])
    .map((n) => ({ index: Number(n) }))
  const { outcomes } = await readOutcomes(checkpoint, stage, chunks)
  return [...outcomes.values()].filter(({ status }) => status === 'accepted').length
}

/** The lane's checkpoints under other identities, the latest first. */
async function otherStages({
  lane,
  sourceFolder,
  identity,
}: LaneCheckpoint): Promise<{ stages: StoredStage[]; hasOtherLanes: boolean }> {
  const names = await readdir(sourceFolder).catch(() => [])
  const stages: StoredStage[] = []
  for (const folder of names.map((name) => join(sourceFolder, name))) {
    const manifest = await readRecord(
      join(folder, manifestName('extract', lane)),
      WORKSPACE_VERSION,
      stageManifestSchema,
    )
    if (manifest.ok && manifest.value.identity !== identity) stages.push({ folder, manifest: manifest.value })
  }
  stages.sort((a, b) => compareText(b.manifest.updated_at, a.manifest.updated_at))
  return { stages, hasOtherLanes: stages.length === 0 && names.length > 0 }
}

function changesSince({ manifest }: StoredStage, { dependencies }: LaneCheckpoint): string[] {
  const before = manifest.dependencies
  return Object.keys({ ...dependencies, ...before }).filter(
    (key) => before[key] !== dependencies[key] && key !== PARENT,
  )
}

/** An answer can be kept if the same model gave it, to the same extractor, about the same lines. */
function isKeepable({ manifest }: StoredStage, { dependencies, answeredBy }: LaneCheckpoint): boolean {
  const isSame = (key: string): boolean => manifest.dependencies[key] === dependencies[key]
  return (
    ['the transcript', 'the chunk plan', 'the extractor'].every(isSame) &&
    (manifest.answered_by === answeredBy || isSame('the model'))
  )
}

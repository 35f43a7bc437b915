import { messageOf } from '../../../shared/contracts/errors'
import type { Manifest } from '../../../shared/contracts/manifest'
import type { FailedAttempt } from '../../../shared/contracts/run'
import { type Source, unitsIn } from '../../../shared/contracts/source'
import type { Model } from '../contracts/model'
import type { Chunk, FitCheck, PlanDraft } from '../contracts/modules'
import { type Pipeline, provenanceOf } from '../prepare'
import type { Run } from './context'
import { invoke } from './invoke'
import { firstObjection } from './validate'
import type { ParentRun } from '../workspace/parent-run'
import { type ChunkPlan, materialize, planFromDraft } from '../plan/plan'
import { lookUpPlan, type MissReason, type PlanLookup, publishPlan } from '../plan/store'

export interface Chunking {
  chunks: Chunk[]
  /** What the chunk validators refused, by the chunk's index. */
  refused: Map<number, FailedAttempt>
  provenance: Manifest['chunk_plan']
}

const missCauses: Record<Exclude<MissReason, 'absent'>, string> = {
  unreadable: "couldn't be read",
  malformed: 'is damaged',
  other_schema: 'is from another version of Notarius',
  digest_mismatch: "doesn't match its digest",
  invalid_ranges: "doesn't fit the transcript",
}

const actionWithoutStoredPlan = { auto: 'generated', refresh: 'refreshed', bypass: 'bypassed' } as const

/** Null in the modes that don't read the cache. */
export async function storedPlan({ planCache }: Pipeline, source: Source): Promise<PlanLookup | null> {
  return planCache.mode === 'auto' ? lookUpPlan(planCache.folder, source) : null
}

export async function obtainChunks(run: Run, source: Source): Promise<Chunking> {
  const { pipeline } = run
  const { planCache } = pipeline
  const lookup = await storedPlan(pipeline, source)
  const missReason = lookup?.kind === 'miss' ? lookup.reason : null
  if (missReason && missReason !== 'absent') {
    run.warn('chunk_plan_invalid', `The stored chunk plan ${missCauses[missReason]}, so a new one was made.`)
  }
  const reused = lookup?.kind === 'hit' ? lookup.plan : null
  const plan = reused ?? (await generate(run, source))
  const chunking = chunkingOf(pipeline, source, plan, missReason, reused !== null)
  run.contentWarnings.push(...plan.warnings)

  let published = false
  if (!reused && planCache.mode !== 'bypass' && chunking.refused.size === 0) {
    try {
      await publishPlan(planCache.folder, plan)
      published = true
    } catch (error) {
      // A refresh that left the old plan in place would be undone by the next run.
      if (planCache.mode === 'refresh') throw error
      run.warn('chunk_plan_not_stored', `The chunk plan wasn't stored. ${messageOf(error)}`)
    }
  }
  run.planDecisions = {
    lookup: lookup?.kind ?? 'skipped',
    miss_reason: missReason,
    generated: !reused,
    validation: chunking.refused.size === 0 ? 'accepted' : 'rejected',
    published,
  }
  await run.debug?.json('chunk-plan.json', plan)
  return chunking
}

async function generate(run: Run, source: Source): Promise<ChunkPlan> {
  const stage = run.pipeline.chunk
  const { signal } = run
  const { retries } = stage
  const fits = fitCheckOf(run.pipeline, source)
  const plan = (model: Model | null): Promise<PlanDraft> | PlanDraft =>
    stage.built.plan({ source, signal, model, retries, fits })
  if (!stage.model) return planOf(run.pipeline, source, await plan(null))
  await run.survey(stage.model.client)
  const invocation = { stage, lane: null, chunk: null, attempt: 1, units: source.units }
  const { value, warnings } = await invoke(run, invocation, run.spentOnPlan, async (model) => ({
    outcome: 'planned',
    value: await plan(model),
  }))
  for (const warning of warnings) run.warnOnce(warning)
  return planOf(run.pipeline, source, value)
}

export function fitCheckOf({ lanes }: Pipeline, source: Source): FitCheck {
  return async (range) => {
    const chunk = { index: 1, ...range, units: unitsIn(source.units, range), annotations: {} }
    for (const { model, built: extractor } of lanes.map(({ extract }) => extract)) {
      if (model && extractor.request && !(await model.client.budget(extractor.request(chunk))).fits)
        return false
    }
    return true
  }
}

export function planOf({ chunk: stage }: Pipeline, source: Source, draft: PlanDraft): ChunkPlan {
  return planFromDraft(draft, source, {
    module: stage.key,
    llm_profile: stage.model?.identity ?? null,
    references: provenanceOf(stage.references),
    metadata: stage.built.metadata,
  })
}

export function chunkingOf(
  pipeline: Pipeline,
  source: Source,
  plan: ChunkPlan,
  missReason: MissReason | null,
  reused: boolean,
): Chunking {
  const { mode } = pipeline.planCache
  return validatePlan(pipeline, source, plan, {
    mode,
    action: reused ? 'reused' : actionWithoutStoredPlan[mode],
    source_digest: plan.source_digest,
    plan_digest: plan.plan_digest,
    schema_version: plan.schema_version,
    requested_module: pipeline.chunk.key,
    producer: plan.producer,
    miss_reason: missReason,
  })
}

/** A run that tries another's rejections again keeps that run's chunks, whatever the cache holds by now. */
export function chunkingOfParent(pipeline: Pipeline, source: Source, parent: ParentRun): Chunking {
  return validatePlan(
    pipeline,
    source,
    { ranges: parent.chunks },
    {
      ...parent.manifest.chunk_plan,
      mode: pipeline.planCache.mode,
      action: 'reused',
      requested_module: pipeline.chunk.key,
      miss_reason: null,
    },
  )
}

function validatePlan(
  pipeline: Pipeline,
  source: Source,
  plan: PlanDraft,
  provenance: Chunking['provenance'],
): Chunking {
  const chunks = materialize(plan, source)
  const refused = new Map<number, FailedAttempt>()
  for (const chunk of chunks) {
    const objection = firstObjection(pipeline.chunk, chunk, { source, chunk })
    if (objection) refused.set(chunk.index, objection)
  }
  return { chunks, refused, provenance }
}

import * as z from 'zod'
import { NotariusError } from '../../../shared/contracts/errors'
import { type PlanProducer, planProducerSchema } from '../../../shared/contracts/manifest'
import {
  type Source,
  type UnitRange,
  unitRangeSchema,
  unitsIn,
  warningSchema,
} from '../../../shared/contracts/source'
import { digestOfValue } from '../../encoding/digest'
import { checkShape, describeProblem, listProblems } from '../../encoding/problems'
import type { Chunk, PlanDraft } from '../contracts/modules'

export const PLAN_VERSION = 'notarius.chunk-plan.v1'

const annotations = z
  .record(z.string().regex(/^[\w.-]+(\/[\w.-]+)+$/, 'needs a namespace, as in dnd/scenes'), z.json())
  .default({})

const draftSchema = z.object({
  ranges: z.array(unitRangeSchema.extend({ annotations })),
  annotations,
  warnings: z.array(warningSchema).default([]),
})

export const chunkPlanSchema = z.object({
  schema_version: z.literal(PLAN_VERSION),
  source_digest: z.string(),
  plan_digest: z.string(),
  producer: planProducerSchema,
  ...draftSchema.shape,
})
export type ChunkPlan = z.output<typeof chunkPlanSchema>

export function digestOfPlan(plan: Pick<ChunkPlan, 'source_digest' | 'ranges' | 'annotations'>): string {
  return digestOfValue([plan.source_digest, plan.ranges, plan.annotations])
}

/** Null for ranges that are in order, within the source, and leave no gap. */
export function faultInRanges(ranges: readonly UnitRange[], unitCount: number): string | null {
  let before: UnitRange = { start_unit_id: 0, end_unit_id: 0 }
  for (const [i, range] of ranges.entries()) {
    const { start_unit_id: start, end_unit_id: end } = range
    if (start < 1 || end < start || end > unitCount) return `range ${i + 1} isn't a part of the transcript`
    if (start <= before.start_unit_id || end < before.end_unit_id) return `range ${i + 1} is out of order`
    if (start > before.end_unit_id + 1) return `no range holds unit ${before.end_unit_id + 1}`
    before = range
  }
  return ranges.length > 0 && before.end_unit_id === unitCount
    ? null
    : `no range holds unit ${before.end_unit_id + 1}`
}

export function planFromDraft(draft: PlanDraft, source: Source, producer: PlanProducer): ChunkPlan {
  const place = `The chunk plan made by ${producer.module}`
  const checked = checkShape(draftSchema, draft)
  if (!checked.ok) {
    throw new NotariusError(
      'bad_plan',
      listProblems(checked.problems, (problem) => describeProblem(place, problem)),
    )
  }
  const fault = faultInRanges(checked.value.ranges, source.units.length)
  if (fault) throw new NotariusError('bad_plan', `${place} can't be used: ${fault}.`)
  const body = { source_digest: source.digest, ...checked.value }
  return { schema_version: PLAN_VERSION, plan_digest: digestOfPlan(body), producer, ...body }
}

/** A chunk carries the plan's annotations, and over them its own. */
export function materialize(plan: PlanDraft, source: Source): Chunk[] {
  return plan.ranges.map((range, i) => ({
    index: i + 1,
    ...rangeOf(range),
    units: unitsIn(source.units, range),
    annotations: { ...plan.annotations, ...range.annotations },
  }))
}

export function rangeOf({ start_unit_id, end_unit_id }: UnitRange): UnitRange {
  return { start_unit_id, end_unit_id }
}

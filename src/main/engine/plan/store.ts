import { join } from 'node:path'
import type { Source } from '../../../shared/contracts/source'
import { hexOf } from '../../encoding/digest'
import { jsonText, writeAtomically } from '../../storage/write'
import { readRecord, type RecordFault } from '../workspace/records'
import { type ChunkPlan, chunkPlanSchema, digestOfPlan, faultInRanges, PLAN_VERSION } from './plan'

export type MissReason = RecordFault | 'digest_mismatch' | 'invalid_ranges'
export type PlanLookup = { kind: 'hit'; plan: ChunkPlan } | { kind: 'miss'; reason: MissReason }

function planPath(folder: string, sourceDigest: string): string {
  return join(folder, `${hexOf(sourceDigest)}.json`)
}

export async function lookUpPlan(folder: string, source: Source): Promise<PlanLookup> {
  const read = await readRecord(planPath(folder, source.digest), PLAN_VERSION, chunkPlanSchema)
  if (!read.ok) return { kind: 'miss', reason: read.fault }
  const plan = read.value
  if (plan.source_digest !== source.digest || plan.plan_digest !== digestOfPlan(plan)) {
    return { kind: 'miss', reason: 'digest_mismatch' }
  }
  return faultInRanges(plan.ranges, source.units.length)
    ? { kind: 'miss', reason: 'invalid_ranges' }
    : { kind: 'hit', plan }
}

export async function publishPlan(folder: string, plan: ChunkPlan): Promise<void> {
  // Only a model's plan is flushed to disk. A free plan that a crash damages is simply made again.
  const durable = plan.producer.llm_profile !== null
  await writeAtomically(planPath(folder, plan.source_digest), jsonText(plan), { ownerOnly: true, durable })
}

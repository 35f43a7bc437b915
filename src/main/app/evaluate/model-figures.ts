import type { ChunkRecord } from '../../../shared/contracts/manifest'
import { sumUsage, type Usage } from '../../../shared/contracts/model'

export interface ModelFigures {
  chunks: number
  /** The chunks that each attempt got accepted, the first attempt first. */
  accepted_by_attempt: number[]
  /** Attempts that were refused for a name that the catalog lacks. */
  unknown_name_rejections: number
  /** Every refused attempt, by its reason. */
  rejections_by_reason: Record<string, number>
  usage: Usage
  /** Null unless the profile has prices. */
  cost: number | null
}

export function modelFiguresOf(chunks: readonly ChunkRecord[]): ModelFigures {
  const mostAttempts = chunks.reduce((most, { attempts }) => Math.max(most, attempts), 1)
  const reasons: Record<string, number> = {}
  for (const reason of chunks.flatMap(({ reason_codes }) => reason_codes))
    reasons[reason] = (reasons[reason] ?? 0) + 1
  const usage = sumUsage(chunks.map((chunk) => chunk.usage))
  return {
    chunks: chunks.length,
    accepted_by_attempt: Array.from(
      { length: mostAttempts },
      (_, n) => chunks.filter(({ status, attempts }) => status === 'accepted' && attempts === n + 1).length,
    ),
    unknown_name_rejections: reasons.unknown_spell ?? 0,
    rejections_by_reason: reasons,
    usage,
    cost: usage.cost,
  }
}

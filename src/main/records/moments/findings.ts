import * as z from 'zod'
import {
  missingField,
  type Moment,
  momentListSchema,
  momentSchema,
} from '../../../shared/contracts/moment-list'
import type { RunResult } from '../../../shared/contracts/run'
import { hexOf } from '../../encoding/digest'
import { type Finding, identified } from '../../review/finding'
import { MOMENT, momentClaim, type MomentFields } from './fields'

const candidateSchema = z.object({ moments: z.array(z.unknown()) })

export function momentsOf(run: RunResult): Moment[] {
  return Object.values(run.artifacts).flatMap(
    (artifact) => momentListSchema.safeParse(artifact).data?.moments ?? [],
  )
}

/** Each is only a suggestion, so that none is in the record before it is accepted. */
export function proposalsOf(run: RunResult): Finding<MomentFields>[] {
  return identified(`${MOMENT}:${hexOf(run.manifest.source.digest).slice(0, 8)}`, [
    ...momentsOf(run).map((moment) => ({ ...momentClaim(moment, null), origin: 'suggestion' as const })),
    ...salvaged(run).map((moment) => ({ ...momentClaim(moment, null), origin: 'unread_part' as const })),
  ])
}

/** One bad item rejects a whole reply. Its sound ones are still worth a look. */
function salvaged(run: RunResult): Moment[] {
  return run.rejected.flatMap((hole) =>
    (candidateSchema.safeParse(hole.candidate).data?.moments ?? [])
      .flatMap((item) => momentSchema.safeParse(item).data ?? [])
      .filter((moment) => missingField(moment) === null)
      .filter(({ source_refs }) =>
        source_refs.every(
          ({ start_unit_id: first, end_unit_id: last }) =>
            hole.start_unit_id <= first && first <= last && last <= hole.end_unit_id,
        ),
      ),
  )
}

import type { Claim } from '../../shared/contracts/decision'
import type { ReviewRow } from '../../shared/contracts/review'

/** Something that a run reported, and that a reviewer can decide on. */
export interface Finding<Fields> extends Claim<Fields> {
  /** The same in every run that finds this key on these lines. */
  id: string
  origin: Exclude<ReviewRow['origin'], 'review'>
  disagreement: string | null
  /** Two readers found it alike. */
  isAgreed?: boolean
}

/** `prefix` tells transcripts and kinds of record apart. */
export function identified<Fields>(
  prefix: string,
  claims: readonly (Claim<Fields> & Pick<Finding<Fields>, 'origin'>)[],
): Finding<Fields>[] {
  const seen = new Map<string, number>()
  return claims.map((claim) => {
    const lines = claim.source_refs.map((range) => `${range.start_unit_id}-${range.end_unit_id}`)
    const name = [prefix, claim.key, ...lines].join(':')
    seen.set(name, (seen.get(name) ?? 0) + 1)
    return { ...claim, id: `${name}:${seen.get(name)}`, disagreement: null }
  })
}

export function claimOf<Fields>({ kind, key, source_refs, speaker, fields }: Claim<Fields>): Claim<Fields> {
  return { kind, key, source_refs, speaker, fields }
}

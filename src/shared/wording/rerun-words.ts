import type { Rerun, StaleReason } from '../contracts/campaign'
import { groupBy } from '../group-by'
import { counted } from '../text/names'

const SPELLS_NAMED = 4

const causes: Record<StaleReason, string> = {
  catalog: 'the catalog has changed',
  party: 'the party has changed',
  rules: 'the edition of the rules has changed',
  extractor: 'the extractor is newer',
}

export function whyStale(reasons: readonly StaleReason[]): string {
  return new Intl.ListFormat('en').format([...new Set(reasons)].map((reason) => causes[reason]))
}

/** Such as "3 casts gained (Hex ×2, Jump), none lost". */
export function whatChanged(reruns: readonly Rerun[]): string {
  const [gained, lost] = [reruns.flatMap((each) => each.gained), reruns.flatMap((each) => each.lost)]
  const reassigned = reruns
    .flatMap(({ rows }) => rows)
    .filter(({ change }) => change === 'other_caster').length
  const hands = reassigned > 0 ? `, ${counted(reassigned, 'cast')} given to another caster` : ''
  if (gained.length + lost.length === 0) return `no cast was gained or lost${hands}`
  return `${tally(gained, 'gained')}, ${tally(lost, 'lost')}${hands}`
}

function tally(spells: string[], verb: string): string {
  if (spells.length === 0) return `none ${verb}`
  const named = [...groupBy(spells, (spell) => spell)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([spell, { length }]) => (length > 1 ? `${spell} ×${length}` : spell))
  const more = named.length > SPELLS_NAMED ? ', …' : ''
  return `${counted(spells.length, 'cast')} ${verb} (${named.slice(0, SPELLS_NAMED).join(', ')}${more})`
}

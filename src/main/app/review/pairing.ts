import { nameKey } from '../../../shared/names'
import type { UnitRange } from '../../../shared/source'
import type { EffectiveCatalog } from '../../modules/dnd/catalog'
import type { Sighting } from '../campaign/formats'

/** Two extractors may cite neighbouring lines for one cast. */
const NEARBY_UNITS = 2

export function spellKey(catalog: EffectiveCatalog, spell: string): string {
  return catalog.lookup(spell) ?? nameKey(spell)
}

export function sameLines(a: readonly UnitRange[], b: readonly UnitRange[]): boolean {
  return (
    a.length === b.length &&
    a.every(
      (range, i) => range.start_unit_id === b[i]?.start_unit_id && range.end_unit_id === b[i].end_unit_id,
    )
  )
}

/** How well two citations agree: 2 for the same lines, above 0 if they meet or nearly meet, else 0. */
export function closeness(a: readonly UnitRange[], b: readonly UnitRange[]): number {
  if (sameLines(a, b)) return 2
  let best = 0
  for (const x of a) {
    for (const y of b) {
      const gap = Math.max(x.start_unit_id, y.start_unit_id) - Math.min(x.end_unit_id, y.end_unit_id)
      const startsAlike = 1 / (2 + Math.abs(x.start_unit_id - y.start_unit_id))
      if (gap <= NEARBY_UNITS) best = Math.max(best, gap <= 0 ? 1 + startsAlike : startsAlike)
    }
  }
  return best
}

/**
 * Pairs sightings of one spell, each at most once and the closest first. `weigh` may raise a pair's
 * closeness, or forbid the pair with 0.
 */
export function pairUp<A extends Sighting, B extends Sighting>(
  left: readonly A[],
  right: readonly B[],
  catalog: EffectiveCatalog,
  weigh: (a: A, b: B, closeness: number) => number = (_a, _b, score) => score,
): Map<A, B> {
  if (left.length === 0) return new Map()
  const bySpell = new Map<string, B[]>()
  for (const b of right) {
    const key = spellKey(catalog, b.spell)
    const sightings = bySpell.get(key) ?? []
    sightings.push(b)
    bySpell.set(key, sightings)
  }
  const candidates = left.flatMap((a) =>
    (bySpell.get(spellKey(catalog, a.spell)) ?? []).flatMap((b) => {
      const near = closeness(a.source_refs, b.source_refs)
      const score = near > 0 ? weigh(a, b, near) : 0
      return score > 0 ? [{ a, b, score }] : []
    }),
  )
  const pairs = new Map<A, B>()
  const taken = new Set<B>()
  for (const { a, b } of candidates.sort((x, y) => y.score - x.score)) {
    if (pairs.has(a) || taken.has(b)) continue
    pairs.set(a, b)
    taken.add(b)
  }
  return pairs
}

import { bisect } from '../../shared/bisect'
import type { Sighting } from '../../shared/contracts/decision'
import type { UnitRange } from '../../shared/contracts/source'

/** Two extractors may cite neighbouring lines for one finding. */
const NEARBY_UNITS = 2

/** Gives one text for all the ways in which a key may be written. */
export type KeyOf = (key: string) => string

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

/** Finds the sightings of a key on or next to given lines, without going through them all. */
export function nearbyIn<T extends Sighting>(
  sightings: readonly T[],
  keyOf: KeyOf,
): (sought: Sighting) => T[] {
  const byKey = new Map<string, { range: UnitRange; sighting: T }[]>()
  let longest = 0
  for (const sighting of sightings) {
    const key = keyOf(sighting.key)
    const cited = byKey.get(key) ?? []
    byKey.set(key, cited)
    for (const range of sighting.source_refs) {
      cited.push({ range, sighting })
      longest = Math.max(longest, range.end_unit_id - range.start_unit_id)
    }
  }
  for (const cited of byKey.values()) cited.sort((a, b) => a.range.start_unit_id - b.range.start_unit_id)

  return ({ key, source_refs }) => {
    const cited = byKey.get(keyOf(key)) ?? []
    const firstFrom = (line: number): number =>
      bisect(cited.length, (i) => (cited[i]?.range.start_unit_id ?? 0) >= line)
    const around = source_refs.flatMap(({ start_unit_id: first, end_unit_id: last }) =>
      cited.slice(firstFrom(first - longest - NEARBY_UNITS), firstFrom(last + NEARBY_UNITS + 1)),
    )
    return [...new Set(around.map(({ sighting }) => sighting))].filter(
      (sighting) => closeness(source_refs, sighting.source_refs) > 0,
    )
  }
}

/**
 * Pairs sightings of one key, each at most once and the closest first. `weigh` may raise a pair's
 * closeness, or forbid the pair with 0.
 */
export function pairUp<A extends Sighting, B extends Sighting>(
  left: readonly A[],
  right: readonly B[],
  keyOf: KeyOf,
  weigh: (a: A, b: B, closeness: number) => number = (_a, _b, score) => score,
): Map<A, B> {
  if (left.length === 0) return new Map()
  const nearby = nearbyIn(right, keyOf)
  const candidates = left
    .flatMap((a) =>
      nearby(a).map((b) => ({ a, b, score: weigh(a, b, closeness(a.source_refs, b.source_refs)) })),
    )
    .filter(({ score }) => score > 0)
  const pairs = new Map<A, B>()
  const taken = new Set<B>()
  for (const { a, b } of candidates.sort((x, y) => y.score - x.score)) {
    if (pairs.has(a) || taken.has(b)) continue
    pairs.set(a, b)
    taken.add(b)
  }
  return pairs
}

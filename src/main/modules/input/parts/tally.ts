import type { Turn } from '../format'

/** How often each comes. A map, because a speaker may be called "constructor". */
export function tally(values: Iterable<string | null>): Map<string, number> {
  const counts = new Map<string, number>()
  for (const value of values) if (value !== null) counts.set(value, (counts.get(value) ?? 0) + 1)
  return counts
}

export function linesBySpeaker(turns: readonly Turn[]): Map<string, number> {
  return tally(turns.map(({ speaker }) => speaker))
}

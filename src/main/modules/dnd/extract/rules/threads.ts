import type { Candidate } from './candidates'
import { groupsOf } from './lists'

/** One caster's mentions of one spell, in order. Which of them are casts is decided for all together. */
export interface Thread {
  candidates: Candidate[]
  /** For each, its place in `all`. */
  places: number[]
  /** Everybody's mentions of the spell. */
  all: Candidate[]
}

/** Weighing a thread takes the square of its length, so a longer one is cut. */
const LONGEST_THREAD = 40

export function threadsOf(candidates: Candidate[]): Thread[] {
  return groupsOf(candidates, ({ name }) => name.spell).flatMap((all) =>
    groupsOf([...all.entries()], ([, { who }]) => who.caster ?? who.player ?? who.kind)
      .flatMap((entries) => cut(entries))
      .map((entries) => ({
        candidates: entries.map(([, candidate]) => candidate),
        places: entries.map(([place]) => place),
        all,
      })),
  )
}

/** Cuts at the widest silence, where one part says least about the other. */
function cut(entries: [number, Candidate][]): [number, Candidate][][] {
  const gapBefore = (index: number): number =>
    (entries[index]?.[1].start ?? 0) - (entries[index - 1]?.[1].start ?? 0)
  const parts: [number, Candidate][][] = []
  let from = 0
  while (entries.length - from > LONGEST_THREAD) {
    let widest = from + LONGEST_THREAD / 2
    for (let index = widest; index <= from + LONGEST_THREAD; index++) {
      if (gapBefore(index) > gapBefore(widest)) widest = index
    }
    parts.push(entries.slice(from, widest))
    from = widest
  }
  return [...parts, entries.slice(from)]
}

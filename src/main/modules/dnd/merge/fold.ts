import { rangesMeet, type UnitRange } from '../../../../shared/contracts/source'
import type { Chunk } from '../../../engine/contracts/modules'

interface Folding<T> {
  /** Of the earlier items whose lines meet this one's, the one that is the same thing. */
  twinOf(item: T, meeting: T[]): T | undefined
  merge(first: T, second: T): T
}

/** Chunks overlap, so one thing may be found twice. This lists it once. */
export function foldOverlaps<T extends { source_refs: UnitRange[] }>(
  found: readonly { chunk: Chunk; items: readonly T[] }[],
  folding: Folding<T>,
): T[] {
  const all: { item: T }[] = []
  let reachable: { item: T }[] = []
  for (const { chunk, items } of found) {
    reachable = reachable.filter(({ item }) =>
      item.source_refs.some((range) => range.end_unit_id >= chunk.start_unit_id),
    )
    // Each earlier item takes one from this chunk at most: two that one chunk told apart stay apart.
    const free = new Set(reachable)
    for (const item of items) {
      const meeting = [...free].filter((other) =>
        other.item.source_refs.some((a) => item.source_refs.some((b) => rangesMeet(a, b))),
      )
      const same = folding.twinOf(
        item,
        meeting.map((other) => other.item),
      )
      const twin = meeting.find((other) => other.item === same)
      if (twin) {
        twin.item = folding.merge(twin.item, item)
        free.delete(twin)
      } else {
        const entry = { item }
        all.push(entry)
        reachable.push(entry)
      }
    }
  }
  return all.map(({ item }) => item)
}

/** Whether one name's key is missing or a part of the other's, as "priest" is of "the priest". */
export function namesOverlap(a: string, b: string): boolean {
  return a === '' || b === '' || ` ${b} `.includes(` ${a} `) || ` ${a} `.includes(` ${b} `)
}

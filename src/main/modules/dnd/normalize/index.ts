import { rangesMeet, type UnitRange } from '../../../../shared/contracts/source'
import type { SpellList } from '../../../../shared/contracts/spell-list'
import type { Module, Normalizer } from '../../../engine/contracts/modules'

/** Orders casts and their ranges by position. Names stay as written. */
export const spellNormalizer: Module<Normalizer> = {
  key: 'dnd/spells',
  build:
    () =>
    (merged): SpellList => {
      const list = merged as SpellList
      return { ...list, spell_casts: byPosition(list.spell_casts) }
    },
}

/** In the order of their lines, each with the ranges that overlap joined. */
export function byPosition<T extends { source_refs: UnitRange[] }>(items: readonly T[]): T[] {
  const positionOf = ({ source_refs }: T): number => source_refs[0]?.start_unit_id ?? 0
  return items
    .map((item) => ({ ...item, source_refs: joinOverlaps(item.source_refs) }))
    .sort((a, b) => positionOf(a) - positionOf(b))
}

function joinOverlaps(ranges: readonly UnitRange[]): UnitRange[] {
  const result: UnitRange[] = []
  for (const range of ranges.toSorted((a, b) => a.start_unit_id - b.start_unit_id)) {
    const last = result.at(-1)
    if (last && rangesMeet(last, range)) last.end_unit_id = Math.max(last.end_unit_id, range.end_unit_id)
    else result.push({ start_unit_id: range.start_unit_id, end_unit_id: range.end_unit_id })
  }
  return result
}

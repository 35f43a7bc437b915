import { rangesMeet, type UnitRange } from '../../../../shared/source'
import type { SpellCast, SpellList } from '../../../../shared/spell-list'
import type { Module, Normalizer } from '../../../engine/contracts/modules'

/** Orders casts and their ranges by position. Names stay as written. */
export const spellNormalizer: Module<Normalizer> = {
  key: 'dnd/spells',
  build:
    () =>
    (merged): SpellList => {
      const list = merged as SpellList
      const casts = list.spell_casts.map((cast) => ({ ...cast, source_refs: joined(cast.source_refs) }))
      return { ...list, spell_casts: casts.sort((a, b) => positionOf(a) - positionOf(b)) }
    },
}

function positionOf(cast: SpellCast): number {
  return cast.source_refs[0]?.start_unit_id ?? 0
}

function joined(ranges: readonly UnitRange[]): UnitRange[] {
  const result: UnitRange[] = []
  for (const range of ranges.toSorted((a, b) => a.start_unit_id - b.start_unit_id)) {
    const last = result.at(-1)
    if (last && rangesMeet(last, range)) last.end_unit_id = Math.max(last.end_unit_id, range.end_unit_id)
    else result.push({ start_unit_id: range.start_unit_id, end_unit_id: range.end_unit_id })
  }
  return result
}

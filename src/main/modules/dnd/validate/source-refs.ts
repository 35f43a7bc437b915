import type { Module, Validator } from '../../../engine/contracts/modules'
import { checkSpellList } from './shape'
import { verdictOn } from './verdict'

export const sourceRefsValidator: Module<Validator> = {
  key: 'extract/dnd/spells/source_refs',
  build:
    () =>
    (subject, { source, chunk }) => {
      const list = checkSpellList(subject)
      if (!list.ok) return { kind: 'approved' }
      const first = chunk?.start_unit_id ?? 1
      const last = chunk?.end_unit_id ?? source.units.length
      const issues = list.value.spell_casts.flatMap(({ source_refs }, i) =>
        source_refs
          .filter(({ start_unit_id: start, end_unit_id: end }) => start < first || end > last || end < start)
          .map((range) => `spell_casts[${i}] cites ${range.start_unit_id} to ${range.end_unit_id}`),
      )
      return verdictOn('invalid_source_refs', `Not a range within units ${first} to ${last}`, issues)
    },
}

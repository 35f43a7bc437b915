import { type SpellList, spellListSchema } from '../../../../shared/contracts/spell-list'
import { type Checked, checkShape } from '../../../encoding/problems'
import { type CitingList, shapeValidatorOf, sourceRefsValidatorOf } from './list-validators'

export function checkSpellList(subject: unknown): Checked<SpellList> {
  const checked = checkShape(spellListSchema, subject)
  if (!checked.ok) return checked
  const problems = checked.value.spell_casts.flatMap(({ spell }, i) =>
    spell.trim() === '' ? [{ path: ['spell_casts', i, 'spell'], message: 'must not be empty' }] : [],
  )
  return problems.length > 0 ? { ok: false, problems } : checked
}

const spellList: CitingList<'spell_casts'> = {
  key: 'extract/dnd/spells',
  called: 'a spell list',
  field: 'spell_casts',
  check: checkSpellList,
}

export const shapeValidator = shapeValidatorOf(spellList)
export const sourceRefsValidator = sourceRefsValidatorOf(spellList)

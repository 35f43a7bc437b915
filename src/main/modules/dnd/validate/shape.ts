import { formatPath } from '../../../../shared/key-path'
import { type SpellList, spellListSchema } from '../../../../shared/spell-list'
import { type Checked, checkShape } from '../../../encoding/problems'
import type { Module, Validator } from '../../../engine/contracts/modules'
import { verdictOn } from './verdict'

export function checkSpellList(subject: unknown): Checked<SpellList> {
  const checked = checkShape(spellListSchema, subject)
  if (!checked.ok) return checked
  const problems = checked.value.spell_casts.flatMap(({ spell }, i) =>
    spell.trim() === '' ? [{ path: ['spell_casts', i, 'spell'], message: 'must not be empty' }] : [],
  )
  return problems.length > 0 ? { ok: false, problems } : checked
}

export const shapeValidator: Module<Validator> = {
  key: 'extract/dnd/spells/shape',
  build: () => (subject) => {
    const checked = checkSpellList(subject)
    const issues = checked.ok
      ? []
      : checked.problems.map(({ path, message }) => `${formatPath(path)} ${message}`.trim())
    return verdictOn('invalid_shape', 'Not a spell list', issues)
  },
}

import * as z from 'zod'
import type { Claim } from '../../../shared/contracts/decision'
import type { SpellCast } from '../../../shared/contracts/spell-list'
import { nameKey } from '../../../shared/text/names'
import type { EffectiveCatalog } from '../../modules/dnd/catalog/compose'
import type { SpellFacts } from '../../modules/dnd/catalog/facts'
import type { KeyOf } from '../../review/pairing'
import type { SessionContext } from '../kind'

/** What was heard of the caster. The person is worked out from it each time that it is read. */
const casterCluesSchema = z.object({
  /** The reviewer's choice, which goes before all else. Null is nobody. */
  chosen: z.string().nullable().optional(),
  /** The name as it was said. */
  heard: z.string().optional(),
  /** The label of the speaker who declared it, or who was told "you cast". */
  label: z.string().optional(),
  /** The name that the run had worked out. */
  named: z.string().optional(),
})
export type CasterClues = z.infer<typeof casterCluesSchema>

export const castFieldsSchema = z.object({
  caster: casterCluesSchema,
  /** The slot level, if someone said it. */
  level: z.int().nullable(),
  confidence: z.number().nullable(),
  why: z.string().nullable(),
  /** The words that were taken for the spell's name, where that is a guess. */
  heard: z.string().optional(),
})
export type CastFields = z.infer<typeof castFieldsSchema>

export const CAST = 'cast'

export function castClaim(cast: SpellCast): Claim<CastFields> {
  const { spell, source_refs, speaker, level, confidence, why, effect, heard } = cast
  const fields = {
    caster: cluesIn(cast),
    level,
    confidence,
    why: why ?? effect,
    ...(heard !== undefined && { heard }),
  }
  return { kind: CAST, key: spell, source_refs, speaker, fields }
}

function cluesIn({ caster, caster_from, speaker, addressee, caster_heard }: SpellCast): CasterClues {
  if (caster_from === 'speaker' && speaker !== null) return { label: speaker }
  return {
    ...(caster_heard !== undefined && { heard: caster_heard }),
    ...(addressee === undefined ? caster !== null && { named: caster } : { label: addressee }),
  }
}

export function spellKeyOf(catalog: EffectiveCatalog): KeyOf {
  return (spell) => catalog.lookup(spell) ?? nameKey(spell)
}

export function factsIn({ vocabulary, session }: SessionContext, spell: string): SpellFacts | null {
  return vocabulary.catalog.facts(spell, vocabulary.rulesIn(session))
}

import * as z from 'zod'
import { NotariusError } from '../../../../shared/contracts/errors'
import { nameKey } from '../../../../shared/text/names'
import { unitRangeSchema } from '../../../../shared/contracts/source'
import { SPELL_LIST_VERSION, type SpellCast, type SpellList } from '../../../../shared/contracts/spell-list'
import type { Chunk, Merger, Module } from '../../../engine/contracts/modules'
import { foldOverlaps, namesOverlap } from './fold'

// Checks the fields that merging reads, since a config may have removed the shape validator.
const mergeable = z.object({
  spell_casts: z.array(
    z.object({ spell: z.string(), caster: z.string().nullish(), source_refs: z.array(unitRangeSchema) }),
  ),
})

export const spellMerger: Module<Merger> = {
  key: 'dnd/spells',
  build:
    () =>
    (accepted): SpellList => {
      const found = accepted.map(({ chunk, artifact }) => ({ chunk, items: castsOf(artifact, chunk) }))
      return {
        schema_version: SPELL_LIST_VERSION,
        spell_casts: foldOverlaps(found, { twinOf, merge: mergeCasts }),
      }
    },
}

function castsOf(artifact: unknown, chunk: Chunk): SpellCast[] {
  if (mergeable.safeParse(artifact).success) return (artifact as SpellList).spell_casts
  throw new NotariusError(
    'merge_failed',
    `What was accepted for chunk ${chunk.index} isn't a spell list. Put extract/dnd/spells/shape among the lane's validators.`,
  )
}

function twinOf(cast: SpellCast, meeting: SpellCast[]): SpellCast | undefined {
  const sameSpell = meeting.filter(({ spell }) => nameKey(spell) === nameKey(cast.spell))
  const casterOf = ({ caster }: SpellCast): string => nameKey(caster ?? '')
  // Casts by different casters are never merged.
  return (
    sameSpell.find((other) => casterOf(other) === casterOf(cast)) ??
    sameSpell.find((other) => namesOverlap(casterOf(other), casterOf(cast)))
  )
}

function isAttributed({ caster, addressee, caster_heard }: SpellCast): boolean {
  return (caster ?? addressee ?? caster_heard ?? null) !== null
}

function mergeCasts(first: SpellCast, second: SpellCast): SpellCast {
  // The fields that say who cast it come from one of the two, since a mixture could name two people.
  const attributed = isAttributed(first) || !isAttributed(second) ? first : second
  return {
    ...attributed,
    spell: first.spell,
    ...(first.why !== undefined && { why: first.why }),
    level: first.level ?? second.level,
    effect: first.effect ?? second.effect,
    confidence: (second.confidence ?? 0) > (first.confidence ?? 0) ? second.confidence : first.confidence,
    source_refs: [...first.source_refs, ...second.source_refs],
  }
}

import * as z from 'zod'
import { unitRangeSchema } from './source'

export const SPELL_LIST_VERSION = 'notarius.dnd.spell-list.v1'

export const spellCastSchema = z.object({
  caster: z.string().nullable(),
  /** The label of whoever declared the cast. */
  speaker: z.string().nullable(),
  caster_from: z.enum(['speaker', 'named']).nullable(),
  /** The label of the speaker who casts it, where another says so: the "you" of "you cast". */
  addressee: z.string().optional(),
  /** The caster's name as it was said, where the line names one: the "Ilse" of "Ilse casts". */
  caster_heard: z.string().optional(),
  spell: z.string(),
  /** The words as the transcript has them, where they are a garbled or short form and not a name or an alias. */
  heard: z.string().optional(),
  /** The slot level, if someone said it. */
  level: z.int().min(0).max(9).nullable(),
  effect: z.string().nullable(),
  confidence: z.number().min(0).max(1).nullable(),
  /** Why it was taken, in words for the reviewer. */
  why: z.string().nullable().optional(),
  source_refs: z.array(unitRangeSchema).min(1),
})
export type SpellCast = z.infer<typeof spellCastSchema>

export const spellListSchema = z.object({
  schema_version: z.literal(SPELL_LIST_VERSION),
  spell_casts: z.array(spellCastSchema),
})
export type SpellList = z.infer<typeof spellListSchema>

/** A suspected cast. `spell` is null when no catalog has the name that was heard. */
export const suggestionSchema = spellCastSchema
  .omit({ effect: true })
  .extend({ spell: z.string().nullable(), heard: z.string() })
export type Suggestion = z.infer<typeof suggestionSchema>

import * as z from 'zod'
import { undoableSchema } from '../contracts/history'
import { homebrewFactsSchema } from '../contracts/homebrew-facts'
import { limits } from '../contracts/limits'
import { settlementSchema, spelledNameSchema } from '../contracts/spell-proposals'
import { nothing, request } from './request'

const name = z.string().trim().min(1).max(200)
// Over the overlay's limit, so that a draft which is too large is kept, and told so.
const text = z.string().max(limits.referenceBytes)

const draftSpellSchema = z.object({
  name: z.string(),
  aliases: z.array(z.string()).optional(),
  facts: homebrewFactsSchema.optional(),
})
export const spellsReadSchema = z.object({ spells: z.array(draftSpellSchema), problems: z.array(z.string()) })

const castsSchema = z.array(z.object({ session: z.string(), id: z.string() }))

const draftCheckSchema = z.object({
  problems: z.array(
    z.object({
      path: z.array(z.union([z.string(), z.int()])),
      message: z.string(),
      /** The message is a sentence of its own, and doesn't continue the name of the key. */
      standalone: z.boolean().optional(),
    }),
  ),
  /** Recorded casts whose name the draft would resolve otherwise. `becomes` is null if it is in no catalog. */
  affected: z.array(
    z.object({
      spell: z.string(),
      becomes: z.string().nullable(),
      /** The alias that goes, by which they may have been heard. */
      alias: z.string().optional(),
      casts: z.int(),
      /** Those of them that only a run holds in the record. */
      unreviewed: castsSchema,
      sessions: z.array(z.string()),
    }),
  ),
  /** Saving it would change the overlay. */
  unsaved: z.boolean(),
  /** The overlay was changed elsewhere after the draft began. */
  outdated: z.boolean(),
})
export type DraftCheck = z.infer<typeof draftCheckSchema>

/** `base` is the digest of the overlay that the text started from. */
const draftSchema = z.object({ text, base: z.string() })
export type Draft = z.infer<typeof draftSchema>
const draftViewSchema = draftSchema.extend({ check: draftCheckSchema })

const offerSchema = z.object({
  spell: draftSpellSchema,
  verdict: z.enum(['new', 'new_aliases', 'new_facts', 'known', 'collides']),
  collisions: z.array(z.string()),
})
export type Offer = z.infer<typeof offerSchema>

/** The campaign's spell catalog. */
export const catalogRequests = {
  'catalog.open': request(nothing, draftViewSchema),
  'catalog.draft': request(draftSchema, draftCheckSchema),
  'catalog.save': request(draftSchema.extend({ overwrite: z.boolean() }), draftViewSchema),
  'catalog.discard': request(nothing, draftViewSchema),
  'catalog.entries': request(
    z.object({ text }),
    z.array(
      z.object({
        name: z.string(),
        aliases: z.array(z.string()),
        sources: z.array(z.string()),
        facts: z
          .object({ level: z.int(), school: z.string(), classes: z.array(z.string()).readonly() })
          .partial()
          .nullable(),
      }),
    ),
  ),
  'catalog.books': request(
    nothing,
    z.array(
      z.object({
        rules: z.string(),
        catalog: z.looseObject({
          id: z.string(),
          source: z.looseObject({ title: z.string() }),
          spells: z.array(draftSpellSchema),
        }),
      }),
    ),
  ),
  'catalog.readNames': request(z.object({ text }), spellsReadSchema),
  'catalog.offer': request(z.object({ text, spells: z.array(draftSpellSchema) }), z.array(offerSchema)),
  'catalog.likeliest': request(z.object({ heard: name, caster: z.string().optional() }), z.array(z.string())),
  'catalog.teach': request(z.object({ heard: name, alias_of: name.nullable() }), nothing),
  'catalog.settle': request(settlementSchema, undoableSchema),
  /** The names that were settled as nothing, the latest first. */
  'catalog.dismissed': request(nothing, z.array(spelledNameSchema)),
  'catalog.restore': request(spelledNameSchema, undoableSchema),
  /** Accepts these casts, so that they outlast their name's removal from the catalog. */
  'catalog.keepCasts': request(castsSchema, nothing),
  'spells.names': request(
    nothing,
    z.array(z.object({ name: z.string(), aliases: z.array(z.string()), published: z.boolean() })),
  ),
}

import * as z from 'zod'
import { sessionLinkSchema } from '../archive'
import { sessionIdSchema } from '../campaign'
import { conflictSchema, senseSchema, termMarkSchema } from '../glossary'
import { limits } from '../limits'
import { request } from './request'

const nothing = z.void()
const name = z.string().trim().min(1).max(200)
// Over the overlay's limit, so that a draft which is too large is kept, and told so.
const text = z.string().max(limits.referenceBytes)

export const draftSpellSchema = z.object({ name: z.string(), aliases: z.array(z.string()).optional() })
export const spellsReadSchema = z.object({ spells: z.array(draftSpellSchema), problems: z.array(z.string()) })

const draftCheckSchema = z.object({
  problems: z.array(z.object({ path: z.array(z.union([z.string(), z.int()])), message: z.string() })),
  /** Recorded casts whose name the draft would resolve otherwise. `becomes` is null if it is in no catalog. */
  affected: z.array(
    z.object({
      spell: z.string(),
      becomes: z.string().nullable(),
      casts: z.int(),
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
  verdict: z.enum(['new', 'new_aliases', 'known', 'collides']),
  collisions: z.array(z.string()),
})
export type Offer = z.infer<typeof offerSchema>

/** `surface` is what the editor saw at that position, so that an edit made meanwhile isn't overwritten. */
const place = z.object({ position: z.int().min(0), surface: z.string() })
export const termEditSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('add'), sense: senseSchema }),
  z.object({ kind: z.literal('change'), place, sense: senseSchema }),
  z.object({ kind: z.literal('remove'), place }),
  z.object({ kind: z.literal('avoid'), surface: name, heard: name }),
])
export type TermEdit = z.infer<typeof termEditSchema>

/** The campaign's own words: its spell catalog and its glossary. */
export const wordRequests = {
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
  'catalog.likeliest': request(z.object({ heard: name }), z.array(z.string())),
  /** Gives the sessions that mention the name. */
  'catalog.teach': request(
    z.object({ heard: name, alias_of: name.nullable() }),
    z.array(sessionLinkSchema.extend({ by_model: z.boolean() })),
  ),
  'glossary.view': request(nothing, z.array(senseSchema)),
  'glossary.edit': request(termEditSchema, nothing),
  'glossary.uses': request(
    z.object({ surface: z.string() }),
    z.array(z.object({ session: sessionLinkSchema, lines: z.array(z.int()), example: z.string() })),
  ),
  'glossary.inSession': request(
    z.object({ id: sessionIdSchema }),
    z.object({
      marks: z.array(termMarkSchema),
      definitions: z.array(z.tuple([z.string(), z.string()])),
      conflicts: z.array(conflictSchema),
    }),
  ),
}

import * as z from 'zod'
import { sessionIdSchema } from './campaign'
import { casterSchema, castRowSchema } from './review'

export const dimensions = ['caster', 'spell', 'level', 'school', 'session'] as const
export type Dimension = (typeof dimensions)[number]

/** For each dimension, the `key` of the bar that a cast must fall in. */
export const castFilterSchema = z.object({
  creatures: z.boolean(),
  where: z.partialRecord(z.enum(dimensions), z.string()),
})
export type CastFilter = z.infer<typeof castFilterSchema>

const barSchema = z.object({
  key: z.string(),
  label: z.string(),
  count: z.int(),
  /** Holds the casts of which this isn't known. It is never ranked. */
  unknown: z.boolean(),
  caster: casterSchema.optional(),
})
export type Bar = z.infer<typeof barSchema>

export const chartsSchema = z.object({
  total: z.int(),
  bars: z.record(z.enum(dimensions), z.array(barSchema)),
})
export type Charts = z.infer<typeof chartsSchema>

export const sessionLinkSchema = z.object({
  id: sessionIdSchema,
  label: z.string(),
  date: z.string().nullable(),
})
export type SessionLink = z.infer<typeof sessionLinkSchema>

const archivedCastSchema = z.object({
  session: sessionLinkSchema,
  cast: castRowSchema,
  time: z.number().nullable(),
  quote: z.string(),
})
export type ArchivedCast = z.infer<typeof archivedCastSchema>

/** Newest first. `total` counts those beyond the page too. */
export const castPageSchema = z.object({
  total: z.int(),
  page_size: z.int(),
  casts: z.array(archivedCastSchema),
})
export type CastPage = z.infer<typeof castPageSchema>

const useSchema = z.object({ session: sessionLinkSchema, cast_id: z.string() })

export const spellbookSchema = z.object({
  caster: z.string(),
  spells: z.array(
    z.object({
      spell: z.string(),
      spell_level: z.int().nullable(),
      count: z.int(),
      first: useSchema,
      last: useSchema,
    }),
  ),
})
export type Spellbook = z.infer<typeof spellbookSchema>

/** Newest first. */
export const linePageSchema = z.object({
  lines: z.array(
    z.object({
      session: sessionLinkSchema,
      unit_id: z.int(),
      speaker: z.string().nullable(),
      time: z.number().nullable(),
      before: z.string(),
      match: z.string(),
      after: z.string(),
    }),
  ),
  more: z.boolean(),
})
export type LinePage = z.infer<typeof linePageSchema>

const memberName = z.string().trim().min(1).max(200)
const memberKind = z.enum(['character', 'creature'])

export const rosterSchema = z.array(
  z.object({
    name: z.string(),
    kind: memberKind,
    speakers: z.array(z.string()),
    aliases: z.array(z.string()),
    casts: z.int(),
  }),
)
export type Roster = z.infer<typeof rosterSchema>

/** Renaming to a name that someone else has merges the two. */
export const partyEditSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('add'), member: memberKind, name: memberName }),
  z.object({ kind: z.literal('rename'), from: memberName, to: memberName }),
  z.object({ kind: z.literal('forget_alias'), name: memberName, alias: memberName }),
])
export type PartyEdit = z.infer<typeof partyEditSchema>

import * as z from 'zod'
import { unitRangeSchema } from './source'

/** A `player` is a speaker with a name of their own whose character isn't known. */
export const casterSchema = z.object({
  name: z.string().nullable(),
  kind: z.enum(['character', 'player', 'creature', 'unknown']),
})
export type Caster = z.infer<typeof casterSchema>

export const castStatuses = ['unreviewed', 'suggested', 'accepted', 'edited', 'added', 'rejected'] as const
export type CastStatus = (typeof castStatuses)[number]

/** A cast as screens and exports show it: the run's finding with the review applied. */
export const castRowSchema = z.object({
  id: z.string(),
  status: z.enum(castStatuses),
  origin: z.enum(['run', 'suggestion', 'unread_part', 'other_extractor', 'review']),
  spell: z.string(),
  in_catalog: z.boolean(),
  caster: casterSchema,
  speaker: z.string().nullable(),
  /** The slot level, if someone said it. */
  level: z.int().nullable(),
  spell_level: z.int().nullable(),
  school: z.string().nullable(),
  confidence: z.number().nullable(),
  why: z.string().nullable(),
  note: z.string().nullable(),
  /** Empty when the decision no longer fits the transcript. */
  source_refs: z.array(unitRangeSchema),
  misfit: z
    .object({ reason: z.enum(['lost', 'ambiguous']), quote: z.string(), time: z.number().nullable() })
    .nullable(),
  /** How the other extractor differs, in words. */
  disagreement: z.string().nullable(),
})
export type CastRow = z.infer<typeof castRowSchema>

const name = z.string().trim().min(1).max(200)
const ids = z.array(z.string()).min(1)
const editable = z.object({
  spell: name,
  caster: name.nullable(),
  level: z.int().min(0).max(9).nullable(),
  source_refs: z.array(unitRangeSchema).min(1),
})

export const reviewActionSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['accept', 'reject']), ids }),
  /** The first is kept, and takes the others' lines. */
  z.object({ kind: z.literal('merge'), ids }),
  z.object({ kind: z.literal('edit'), ids, changes: editable.partial() }),
  z.object({ kind: z.literal('note'), ids, note: z.string().max(10_000) }),
  z.object({ kind: z.literal('add'), spell: name, range: unitRangeSchema }),
  z.object({ kind: z.literal('undo') }),
  z.object({ kind: z.literal('redo') }),
])
export type ReviewAction = z.infer<typeof reviewActionSchema>

export const reviewViewSchema = z.object({
  rows: z.array(castRowSchema),
  can_undo: z.boolean(),
  can_redo: z.boolean(),
  /** The rows that the last action changed. */
  touched: z.array(z.string()),
})
export type ReviewView = z.infer<typeof reviewViewSchema>

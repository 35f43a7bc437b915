import * as z from 'zod'
import { unitRangeSchema } from './source'

/** A `player` is a speaker with a name of their own whose character isn't known. */
export const casterSchema = z.object({
  name: z.string().nullable(),
  kind: z.enum(['character', 'player', 'creature', 'unknown']),
})
export type Caster = z.infer<typeof casterSchema>

export const reviewStatuses = ['unreviewed', 'suggested', 'accepted', 'edited', 'added', 'rejected'] as const
export type ReviewStatus = (typeof reviewStatuses)[number]

/** What every kind of record shows of its review. */
export const reviewRowSchema = z.object({
  id: z.string(),
  status: z.enum(reviewStatuses),
  origin: z.enum(['run', 'suggestion', 'unread_part', 'other_extractor', 'review']),
  speaker: z.string().nullable(),
  note: z.string().nullable(),
  /** Empty when the decision no longer fits the transcript. */
  source_refs: z.array(unitRangeSchema),
  misfit: z
    .object({ reason: z.enum(['lost', 'ambiguous']), quote: z.string(), time: z.number().nullable() })
    .nullable(),
  /** How the other extractor differs, in words. */
  disagreement: z.string().nullable(),
  /** Both the offline extractor and a model found it, with the same caster. */
  agreed: z.boolean(),
  /** Made of several, and so can be taken apart. */
  merged: z.boolean(),
})
export type ReviewRow = z.infer<typeof reviewRowSchema>

/** A cast as screens and exports show it: the run's finding with the review applied. */
export const castRowSchema = reviewRowSchema.extend({
  spell: z.string(),
  in_catalog: z.boolean(),
  /** The words that were taken for its name, where they are others. */
  heard: z.string().nullable(),
  caster: casterSchema,
  /** The slot level, if someone said it. */
  level: z.int().nullable(),
  spell_level: z.int().nullable(),
  school: z.string().nullable(),
  confidence: z.number().nullable(),
  why: z.string().nullable(),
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
  z.object({ kind: z.enum(['accept', 'reject', 'unmerge']), ids }),
  /** The first that is in the record is kept, and takes the others' lines. */
  z.object({ kind: z.literal('merge'), ids, despite_casters: z.boolean().optional() }),
  z.object({ kind: z.literal('edit'), ids, changes: editable.partial() }),
  z.object({ kind: z.literal('note'), ids, note: z.string().max(10_000) }),
  /** A cast that is there already is accepted instead, unless this is `another`. */
  z.object({ kind: z.literal('add'), spell: name, range: unitRangeSchema, another: z.boolean().optional() }),
  /** Makes a second cast of the range that has `line`, or else of the last. */
  z.object({ kind: z.literal('split'), ids, line: z.int().optional() }),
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

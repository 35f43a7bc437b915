import * as z from 'zod'
import { sessionLinkSchema } from './archive'
import { sessionIdSchema } from './campaign'
import { casterSchema, castRowSchema } from './review'
import { unitRangeSchema } from './source'

export const rowAddressSchema = z.object({ session: sessionIdSchema, id: z.string() })
const snippet = { before: z.string(), match: z.string(), after: z.string() }

/** One caster's undecided rows of one spell, across the campaign. */
export const queueGroupSchema = z.object({
  key: z.string(),
  caster: casterSchema,
  spell: z.string(),
  rows: z.array(rowAddressSchema),
  /** How many of the rows are only suggestions. */
  suggested: z.int(),
  /** How many such casts have been accepted already. */
  accepted: z.int(),
})
export type QueueGroup = z.infer<typeof queueGroupSchema>

export const queueRowSchema = z.object({ session: sessionLinkSchema, cast: castRowSchema, ...snippet })
export type QueueRow = z.infer<typeof queueRowSchema>

/** A line that names a spell, and that no row cites. */
export const mentionSchema = z.object({
  spell: z.string(),
  range: unitRangeSchema,
  speaker: z.string().nullable(),
  ...snippet,
})
export type LooseMention = z.infer<typeof mentionSchema>

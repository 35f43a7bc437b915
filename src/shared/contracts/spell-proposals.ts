import * as z from 'zod'
import { foundLineSchema } from './archive'

const name = z.string().trim().min(1).max(200)

/** A name that the table casts, uses or rolls for, and that no catalog has. */
const spellProposalSchema = z.object({
  heard: z.string(),
  /** The lines on which it is cast, used or rolled for, in any of its spellings. */
  count: z.int(),
  variants: z.array(z.string()),
  /** The catalog's spell that it is most like. */
  likeliest: z.string(),
  /** The first of those lines. */
  lines: z.array(foundLineSchema),
})
export type SpellProposal = z.infer<typeof spellProposalSchema>

export const spellProposalsSchema = z.object({
  spells: z.array(spellProposalSchema),
  /** The sessions that couldn't be read. */
  unread: z.array(z.string()),
})
export type SpellProposals = z.infer<typeof spellProposalsSchema>

export const spelledNameSchema = z.object({ heard: name, variants: z.array(name) })
export type SpelledName = z.infer<typeof spelledNameSchema>

export const settlementSchema = spelledNameSchema.extend({
  as: z.discriminatedUnion('kind', [
    z.object({ kind: z.enum(['spell', 'nothing']) }),
    z.object({ kind: z.literal('alias'), of: name }),
  ]),
})
export type Settlement = z.infer<typeof settlementSchema>

import * as z from 'zod'
import { castPageSchema } from './archive'
import { archivedMomentSchema } from './moments'

export const filterKinds = ['spell', 'caster', 'party', 'term', 'speaker', 'sessions', 'moment'] as const
export type FilterKind = (typeof filterKinds)[number]

/** `without` are the filters that the user has removed from what was understood. */
export const searchSchema = z.object({
  query: z.string().max(200),
  without: z.array(z.enum(filterKinds)).default([]),
})
export type Search = z.output<typeof searchSchema>

export const searchResultSchema = castPageSchema.extend({
  /** One line. Null where the question has none. */
  answer: z.string().nullable(),
  filters: z.array(z.object({ kind: z.enum(filterKinds), label: z.string() })),
  oldest_first: z.boolean(),
  moments: z.array(archivedMomentSchema),
})
export type SearchResult = z.infer<typeof searchResultSchema>

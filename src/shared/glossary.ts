import * as z from 'zod'

export const conflictSchema = z.object({
  urn: z.string(),
  term: z.string(),
  conflict_type: z.enum(['inconsistent', 'ambiguous', 'unknown']),
  severity: z.enum(['low', 'medium', 'high']),
  confidence: z.number(),
  context: z.string(),
  /** The word or spelling that the text used. */
  heard: z.string(),
  count: z.int(),
  /** Where it occurs, when the text is a transcript's. */
  unit_ids: z.array(z.int()),
})
export type Conflict = z.infer<typeof conflictSchema>

/** What the glossary saw in one invocation, or, with each conflict once, in a whole run. */
export const glossaryObservationsSchema = z.object({
  matched_urns: z.array(z.string()).readonly(),
  high_severity: z.array(conflictSchema).readonly(),
  all_conflicts: z.array(conflictSchema).readonly(),
  tokens_checked: z.int(),
  duration_ms: z.number(),
  error_msg: z.string().nullable(),
})
export type GlossaryObservations = Readonly<z.infer<typeof glossaryObservationsSchema>>

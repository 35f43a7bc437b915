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
  /** How often in each of those units, so that overlapping chunks can be counted once. */
  unit_counts: z.array(z.int()),
  /** Of the term's most confident sense. */
  definition: z.string(),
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

export const SCOPES = ['core', 'campaign'] as const
export type Scope = (typeof SCOPES)[number]
export const STATUSES = ['active', 'draft', 'deprecated'] as const
export const LONGEST_SPELLING = 200

// YAML reads a name such as 47 as a number.
const spelling = z
  .union([z.string(), z.number().transform(String)], { error: 'expected a word or phrase' })
  .pipe(z.string().trim().min(1, 'must not be empty').max(LONGEST_SPELLING))

/** One meaning of a term: an entry of the file's `terms`. Entries with the same surface are one term. */
export const senseSchema = z.strictObject({
  surface: spelling,
  definition: z
    .string()
    .nullish()
    .transform((given) => given?.trim() ?? ''),
  status: z.enum(STATUSES).default('active'),
  confidence: z
    .preprocess(
      (given) => (typeof given === 'string' && /^\d(\.\d+)?$/.test(given) ? Number(given) : given),
      z.number().min(0).max(1),
    )
    .default(1),
  scope: z.enum(SCOPES).default('campaign'),
  critical: z.boolean().default(false),
  avoid: z
    .union([z.array(spelling), spelling.transform((only) => [only])], { error: 'expected a list of words' })
    .nullish()
    .transform((given) => given ?? []),
})
export type Sense = z.output<typeof senseSchema>

export const glossarySchema = z.strictObject({
  version: z.literal(1).optional(),
  terms: z
    .array(senseSchema)
    .nullish()
    .transform((given) => given ?? []),
})

/** A term in a unit's text, from `start` up to `end`, in UTF-16 code units. */
export const termMarkSchema = z.object({
  unit_id: z.int(),
  start: z.int(),
  end: z.int(),
  /** The term as the glossary writes it. */
  surface: z.string(),
  /** The text has a spelling from the term's `avoid` list. */
  avoided: z.boolean(),
})
export type TermMark = z.infer<typeof termMarkSchema>

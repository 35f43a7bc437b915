import * as z from 'zod'
import { unitRangeSchema, unitSchema } from './source'

/** Enough of a finding to know it again in another run. */
const sightingSchema = z.object({ key: z.string(), source_refs: z.array(unitRangeSchema) })
export type Sighting = z.infer<typeof sightingSchema>

/** What a run or a reviewer says happened. `key` is what it is about, such as a spell's name. */
const claimSchema = sightingSchema.extend({
  kind: z.string(),
  /** The label of whoever said it. */
  speaker: z.string().nullable(),
  /** Only its kind of record knows what these mean. */
  fields: z.unknown(),
})
export type Claim<Fields = unknown> = Omit<z.infer<typeof claimSchema>, 'fields'> & { fields: Fields }

export const decisionSchema = z.object({
  id: z.string(),
  /** Null leaves it undecided, as a note or a corrected suggestion does. */
  verdict: z.enum(['accept', 'reject']).nullable(),
  /** Null where the claim is the run's own. */
  changed: z.enum(['edited', 'added']).nullable(),
  decided_at: z.string(),
  claim: claimSchema,
  note: z.string().nullable(),
  /** The findings that it decides: two after a merge, none for an added one. */
  answers: z.array(sightingSchema),
  /** Findings of the same key close by, which the reviewer saw as others. */
  apart_from: z.array(sightingSchema),
  /** The transcript whose lines and labels it names. */
  source_digest: z.string(),
  /** The quoted lines and their neighbours, with their times. */
  lines: z.array(unitSchema),
  /** What a merge was made of, so that it can be taken apart again. */
  get parts() {
    return z.array(decisionSchema).optional()
  },
})
export type Decision<Fields = unknown> = Omit<z.infer<typeof decisionSchema>, 'claim'> & {
  claim: Claim<Fields>
}

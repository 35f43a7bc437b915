import * as z from 'zod'
import {
  roleSchema,
  runChoiceSchema,
  runEntrySchema,
  runIdSchema,
  sessionDetailsSchema,
} from '../../../shared/campaign'
import { runResultSchema } from '../../../shared/run'
import { unitRangeSchema, unitSchema, warningSchema } from '../../../shared/source'
import { spellCastSchema } from '../../../shared/spell-list'

const digestSchema = z.string().regex(/^sha256:[0-9a-f]{64}$/)

export const campaignFormat = {
  name: 'campaign',
  version: 1,
  schema: z.object({
    /** Outlasts a rename or a move, so that an export knows its own notes again. */
    id: z.string().optional(),
    name: z.string().min(1),
  }),
}

export const draftFormat = {
  name: 'catalog-draft',
  version: 1,
  schema: z.object({ text: z.string(), base: z.string() }),
}

const transcriptSchema = z.object({
  digest: digestSchema,
  format: z.string(),
  /** The copies under `originals/`, with the names that they came with. */
  files: z.array(z.object({ name: z.string(), stored_as: z.string().regex(/^\w[^/\\]*$/) })),
  /** For joined recordings: the transcripts that it was made of, in order. */
  parts: z.array(z.object({ digest: digestSchema, first_unit_id: z.int() })),
  warnings: z.array(warningSchema),
  /** Each label, with the role that it has in this transcript if the party doesn't say. */
  speakers: z.array(z.object({ label: z.string(), role: roleSchema.nullable() })),
})
export type Transcript = z.infer<typeof transcriptSchema>

const sessionSchema = sessionDetailsSchema
  .extend({
    added_at: z.string(),
    source_digest: digestSchema,
    /** Earlier ones stay, because decisions and runs rest on them. */
    transcripts: z.array(transcriptSchema),
    runs: z.array(runEntrySchema),
    current_run: runIdSchema.nullable(),
    unfinished: runChoiceSchema.nullable(),
  })
  .refine((session) => session.transcripts.some(({ digest }) => digest === session.source_digest), {
    path: ['source_digest'],
    error: 'names none of its transcripts',
  })
export type Session = z.infer<typeof sessionSchema>
export const sessionFormat = { name: 'session', version: 1, schema: sessionSchema }

export const unitsFormat = { name: 'units', version: 1, schema: z.object({ units: z.array(unitSchema) }) }

export const runFormat = { name: 'run', version: 1, schema: runResultSchema }

const sightingSchema = z.object({ spell: z.string(), source_refs: z.array(unitRangeSchema) })
/** Enough of a finding to know it again in another run. */
export type Sighting = z.infer<typeof sightingSchema>

const decisionSchema = z.object({
  id: z.string(),
  /** A `note` leaves the cast undecided. */
  kind: z.enum(['accept', 'reject', 'edit', 'add', 'note']),
  decided_at: z.string(),
  cast: spellCastSchema,
  note: z.string().nullable(),
  /** The findings that it decides: two after a merge, none for an added cast. */
  answers: z.array(sightingSchema),
  /** Findings of the same spell close by, which the reviewer saw as other casts. */
  apart_from: z.array(sightingSchema),
  source_digest: digestSchema,
  /** The quoted lines and their neighbours, with their times. */
  lines: z.array(unitSchema),
})
export type Decision = z.infer<typeof decisionSchema>

export const reviewFormat = {
  name: 'review',
  version: 1,
  schema: z.object({ decisions: z.array(decisionSchema) }),
}

export function transcriptOf(session: Session, digest: string = session.source_digest): Transcript {
  const transcript = session.transcripts.find((candidate) => candidate.digest === digest)
  return transcript ?? { digest, format: 'unknown', files: [], parts: [], warnings: [], speakers: [] }
}

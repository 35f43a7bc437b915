import * as z from 'zod'
import { glossaryObservationsSchema } from './glossary'
import { manifestSchema } from './manifest'
import { unitRangeSchema, warningSchema } from './source'

export const failedAttemptSchema = z.object({
  /** Null when the reply couldn't be read, so no validator saw it. */
  validator: z.string().nullable(),
  reason_code: z.string(),
  message: z.string(),
})
export type FailedAttempt = z.infer<typeof failedAttemptSchema>

/** A chunk whose every attempt failed: a hole in the record. */
export const rejectionSchema = unitRangeSchema.extend({
  ...failedAttemptSchema.shape,
  lane: z.string(),
  chunk: z.int(),
  attempts: z.int(),
  history: z.array(failedAttemptSchema),
  /** The last candidate that could be read, or null. */
  candidate: z.unknown(),
})
export type Rejection = z.infer<typeof rejectionSchema>

export const annotationsSchema = z.record(z.string(), z.unknown())
export type Annotations = z.infer<typeof annotationsSchema>

export const runResultSchema = z.object({
  run_id: z.string(),
  artifacts: z.record(z.string(), z.unknown()),
  rejected: z.array(rejectionSchema),
  suggestions: z.array(z.looseObject({ lane: z.string() })),
  warnings: z.array(warningSchema),
  glossary_observations: glossaryObservationsSchema,
  /** The plan's ranges. Annotations, such as scene titles, are content and so stay out of the manifest. */
  chunks: z.array(unitRangeSchema.extend({ chunk: z.int(), annotations: annotationsSchema })),
  manifest: manifestSchema,
})
export type RunResult = z.infer<typeof runResultSchema>

export type RunEvent =
  | { kind: 'stage'; stage: 'source' | 'chunk' | 'extract' | 'merge' | 'output' }
  /** `total` counts each lane's chunks. */
  | { kind: 'planned'; total: number }
  | { kind: 'accepted'; lane: string; chunk: number; reused: boolean; artifact: unknown }
  | { kind: 'rejected'; lane: string; chunk: number; reused: boolean; reason_code: string }
  | { kind: 'retrying'; lane: string; chunk: number; attempt: number; reason_code: string }
  /** The server is busy or still loading, and the request will be sent again. */
  | { kind: 'waiting'; message: string }

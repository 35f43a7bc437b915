import * as z from 'zod'
import { usageSchema } from '../../../shared/contracts/model'
import { failedAttemptSchema } from '../../../shared/contracts/run'
import { warningSchema } from '../../../shared/contracts/source'

/** What became of one chunk in one lane. It is what a checkpoint holds. */
export const outcomeSchema = z.object({
  status: z.enum(['accepted', 'rejected']),
  /** The accepted artifact, or else the last candidate that could be read. */
  artifact: z.unknown(),
  suggestions: z.array(z.looseObject({})),
  /** An offline lane's suggestions quote the transcript and cost nothing, so a checkpoint leaves them out. */
  suggestions_withheld: z.boolean().optional(),
  warnings: z.array(warningSchema),
  attempts: z.int(),
  failures: z.array(failedAttemptSchema),
  usage: usageSchema,
  duration_ms: z.number(),
})
export type ChunkOutcome = z.infer<typeof outcomeSchema>

import * as z from 'zod'
import { type RunChoice, runChoiceSchema, runEntrySchema } from '../../shared/contracts/campaign'
import { sumUsage, usageSchema } from '../../shared/contracts/model'

/** A model's reading of a session for one kind of record, from the Send until its run is saved. */
export const paidJobSchema = z.object({
  /** What was asked for. Null once the job is given up, when only its cost waits for the next run's manifest. */
  choice: runChoiceSchema.nullable(),
  spent: usageSchema,
  /** By the request's digest, in the order of its attempts. */
  answers: z.record(z.string(), z.array(z.unknown())),
  /** The unusable replies before a pause for the quote. Continue counts them as attempts, or it would never end. */
  failures: z
    .record(z.string(), z.array(z.object({ reasonCode: z.string(), message: z.string() })))
    .optional(),
})
export type PaidJob = z.infer<typeof paidJobSchema>

export const paidJobsSchema = z.partialRecord(runEntrySchema.shape.kind, paidJobSchema)
export type PaidJobs = z.infer<typeof paidJobsSchema>

export const NEW_JOB: PaidJob = { choice: null, spent: sumUsage([]), answers: {} }

export function withJob(jobs: PaidJobs = {}, kind: keyof PaidJobs, changes: Partial<PaidJob>): PaidJobs {
  return { ...jobs, [kind]: { ...(jobs[kind] ?? NEW_JOB), ...changes } }
}

export function givenUp(jobs: PaidJobs = {}): PaidJobs {
  return Object.fromEntries(Object.entries(jobs).map(([kind, job]) => [kind, { ...job, choice: null }]))
}

/** What Continue would go on with, spells first. */
export function waitingChoices({ cast, moment }: PaidJobs = {}): RunChoice[] {
  return [cast, moment].flatMap((job) => job?.choice ?? [])
}

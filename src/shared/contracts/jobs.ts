import * as z from 'zod'
import { errorCodes } from './error-codes'

const failureSchema = z.object({ code: z.enum(errorCodes), message: z.string(), details: z.unknown() })

/** An import or a run in the window's queue. */
export const jobSchema = z.object({
  id: z.int(),
  kind: z.enum(['add', 'replace', 'join', 'run', 'rerun']),
  label: z.string(),
  /** Known from the start, except for an import. */
  session: z.string().nullable(),
  state: z.enum(['queued', 'running', 'done', 'duplicate', 'twin', 'failed', 'cancelled']),
  chunks: z.object({ done: z.int(), rejected: z.int(), total: z.int() }),
  /** A model's casts so far. */
  casts: z.array(z.object({ spell: z.string(), caster: z.string().nullable() })),
  /** Why it is waiting, or which session it duplicates. */
  remark: z.string().nullable(),
  failure: failureSchema.nullable(),
})
export type Job = z.infer<typeof jobSchema>

export function isActive({ state }: Job): boolean {
  return state === 'queued' || state === 'running'
}

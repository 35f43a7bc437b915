import * as z from 'zod'

/** A change that can be taken back, with its name. */
export const undoableSchema = z.object({ entry: z.int(), label: z.string() })
export type Undoable = z.infer<typeof undoableSchema>

export const historyStepSchema = z.object({
  way: z.enum(['undo', 'redo']),
  /** A toast names its own entry. */
  entry: z.int().optional(),
  /** A session's own keys take back only its decisions. */
  session: z.string().optional(),
})
export type HistoryStep = z.infer<typeof historyStepSchema>

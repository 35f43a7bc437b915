import * as z from 'zod'
import { manifestSchema } from './manifest'
import { rejectionSchema } from './run'
import { unitRangeSchema, warningSchema } from './source'

/** A run as the inspector shows it. */
export const runReportSchema = z.object({
  manifest: manifestSchema,
  chunks: z.array(
    unitRangeSchema.extend({
      chunk: z.int(),
      title: z.string().nullable(),
      state: z.enum(['accepted', 'retried', 'rejected', 'reused']),
      casts: z.int(),
    }),
  ),
  rejections: z.array(
    rejectionSchema.omit({ candidate: true }).extend({ unknown_names: z.array(z.string()) }),
  ),
  warnings: z.array(warningSchema),
})
export type RunReport = z.infer<typeof runReportSchema>

const comparedCastSchema = z.object({ spell: z.string(), caster: z.string(), lines: z.string() })

export const runComparisonSchema = z.object({
  gained: z.array(comparedCastSchema),
  lost: z.array(comparedCastSchema),
  kept: z.int(),
  differences: z.array(z.object({ what: z.string(), before: z.string(), after: z.string() })),
})
export type RunComparison = z.infer<typeof runComparisonSchema>

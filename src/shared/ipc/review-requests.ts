import * as z from 'zod'
import { sessionIdSchema as id } from '../contracts/campaign'
import { undoableSchema } from '../contracts/history'
import { reviewActionSchema, reviewViewSchema } from '../contracts/review'
import { mentionSchema, queueGroupSchema, queueRowSchema, rowAddressSchema } from '../contracts/review-queue'
import { nothing, request } from './request'

/** The casts of one session, and decisions on them. */
export const reviewRequests = {
  'review.view': request(z.object({ id }), reviewViewSchema),
  'review.mentions': request(z.object({ id }), z.array(mentionSchema)),
  /** `accept` are the rows that the user had before them. `next` is the next session that isn't done. */
  'review.finish': request(
    z.object({
      id,
      accept: z.array(z.string()),
      add: z.array(mentionSchema.pick({ spell: true, range: true })),
    }),
    undoableSchema.extend({ next: id.nullable() }),
  ),
  'review.reopen': request(z.object({ id }), nothing),
  'queue.groups': request(nothing, z.array(queueGroupSchema)),
  'queue.rows': request(z.array(rowAddressSchema), z.array(queueRowSchema)),
  /** `lesson` says that a character has the spell, or never has. */
  'queue.decide': request(
    z.object({
      verdicts: z.array(rowAddressSchema.extend({ kind: z.enum(['accept', 'reject']) })).min(1),
      lesson: z.object({ name: z.string(), spell: z.string(), has: z.boolean() }).optional(),
    }),
    undoableSchema,
  ),
  'review.act': request(z.object({ id, action: reviewActionSchema }), reviewViewSchema),
}

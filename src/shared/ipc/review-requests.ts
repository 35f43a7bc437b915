import * as z from 'zod'
import { sessionIdSchema as id } from '../contracts/campaign'
import { reviewActionSchema, reviewViewSchema } from '../contracts/review'
import { request } from './request'

/** The casts of one session, and decisions on them. */
export const reviewRequests = {
  'review.view': request(z.object({ id }), reviewViewSchema),
  'review.act': request(z.object({ id, action: reviewActionSchema }), reviewViewSchema),
}

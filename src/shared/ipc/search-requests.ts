import * as z from 'zod'
import { linePageSchema } from '../contracts/archive'
import { searchResultSchema, searchSchema } from '../contracts/search'
import { request } from './request'

/** Questions put to the whole campaign. */
export const searchRequests = {
  'search.casts': request(searchSchema.extend({ skip: z.int().min(0) }), searchResultSchema),
  'search.lines': request(searchSchema, linePageSchema),
}

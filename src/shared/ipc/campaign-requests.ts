import * as z from 'zod'
import {
  castFilterSchema,
  castPageSchema,
  chartsSchema,
  linePageSchema,
  partyEditSchema,
  rosterSchema,
  spellbookSchema,
} from '../archive'
import {
  librarySchema,
  roleSchema,
  runIdSchema,
  sessionDetailsSchema,
  sessionIdSchema as id,
  sessionViewSchema,
} from '../campaign'
import { runComparisonSchema, runReportSchema } from '../inspection'
import { reviewActionSchema, reviewViewSchema } from '../review'
import { unitSchema } from '../source'
import { request } from './request'
import { wordRequests } from './word-requests'

const nothing = z.void()
const skip = z.int().min(0)
const query = z.string().max(200)

/** About the open campaign's sessions. The worker that keeps its files answers them. */
export const campaignRequests = {
  ...wordRequests,
  'library.view': request(nothing, librarySchema),
  'library.rename': request(z.object({ name: z.string().trim().min(1).max(200) }), nothing),
  'session.view': request(z.object({ id }), sessionViewSchema),
  'session.units': request(z.object({ id }), z.object({ digest: z.string(), units: z.array(unitSchema) })),
  'session.update': request(z.object({ id, details: sessionDetailsSchema }), nothing),
  'session.delete': request(z.object({ id }), nothing),
  'session.restore': request(z.object({ id }), nothing),
  'session.chooseRun': request(z.object({ id, run: runIdSchema }), nothing),
  'session.dropUnfinished': request(z.object({ id }), nothing),
  'run.report': request(z.object({ id, run: runIdSchema }), runReportSchema),
  'run.compare': request(z.object({ id, before: runIdSchema, after: runIdSchema }), runComparisonSchema),
  'review.view': request(z.object({ id }), reviewViewSchema),
  'review.act': request(z.object({ id, action: reviewActionSchema }), reviewViewSchema),
  'speaker.assign': request(
    z.object({
      id,
      label: z.string(),
      role: roleSchema.nullable(),
      scope: z.enum(['session', 'onward', 'all']),
    }),
    nothing,
  ),
  'party.roster': request(nothing, rosterSchema),
  'party.edit': request(partyEditSchema, nothing),
  'spells.names': request(nothing, z.array(z.object({ name: z.string(), aliases: z.array(z.string()) }))),
  'archive.charts': request(castFilterSchema, chartsSchema),
  'archive.casts': request(z.object({ filter: castFilterSchema, skip }), castPageSchema),
  'archive.spellbooks': request(nothing, z.array(spellbookSchema)),
  'search.casts': request(z.object({ query, skip }), castPageSchema),
  'search.lines': request(z.object({ query }), linePageSchema),
}

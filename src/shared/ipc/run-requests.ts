import * as z from 'zod'
import { runIdSchema, sessionIdSchema as id } from '../contracts/campaign'
import { runComparisonSchema, runReportSchema } from '../contracts/inspection'
import { nothing, request } from './request'

/** A session's stored runs. */
export const runRequests = {
  'session.chooseRun': request(z.object({ id, run: runIdSchema }), nothing),
  /** Whose list is the record. Null leaves that to the exam. */
  'session.chooseReader': request(z.object({ id, reader: z.enum(['model', 'offline']).nullable() }), nothing),
  'session.dropUnfinished': request(z.object({ id }), nothing),
  'run.report': request(z.object({ id, run: runIdSchema }), runReportSchema),
  'run.compare': request(z.object({ id, before: runIdSchema, after: runIdSchema }), runComparisonSchema),
}

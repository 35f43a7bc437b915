import * as z from 'zod'
import {
  editions,
  librarySchema,
  readingChoiceSchema,
  sessionDetailsSchema,
  sessionIdSchema as id,
  sessionViewSchema,
} from '../contracts/campaign'
import { historyStepSchema, undoableSchema } from '../contracts/history'
import { unitSchema } from '../contracts/source'
import { nothing, request } from './request'

/** The library and its sessions. */
export const sessionRequests = {
  'library.view': request(nothing, librarySchema),
  'library.rename': request(z.object({ name: z.string().trim().min(1).max(200) }), nothing),
  /** `from` is the first session of that edition. Null is the whole campaign. */
  'library.setRules': request(
    z.object({ edition: z.enum(editions).nullable(), from: id.nullable() }),
    nothing,
  ),
  'library.mergeConflict': request(z.object({ path: z.string() }), z.object({ taken: z.int() })),
  'session.view': request(z.object({ id }), sessionViewSchema),
  'session.units': request(z.object({ id }), z.object({ digest: z.string(), units: z.array(unitSchema) })),
  'session.update': request(z.object({ id, details: sessionDetailsSchema }), nothing),
  'session.dismissWarnings': request(z.object({ id, messages: z.array(z.string()) }), nothing),
  /** How the session's files would be read. Nothing is changed. */
  'session.tryReading': request(
    z.object({ id, reading: readingChoiceSchema }),
    z.object({ units: z.array(unitSchema), lines: z.int(), speakers: z.int(), doubts: z.array(z.string()) }),
  ),
  /** The top of a session's file as it is written, where its layout can be marked. Null for JSON. */
  'session.textToMark': request(z.object({ id }), z.string().nullable()),
  /** Says that a session which seems to be another's copy is an evening of its own. */
  'session.keepApart': request(z.object({ id }), nothing),
  'sessions.delete': request(
    z.object({ ids: z.array(id).min(1), as_import: z.boolean().optional() }),
    undoableSchema,
  ),
  /** Null where there was nothing to take back. */
  'history.step': request(historyStepSchema, undoableSchema.nullable()),
  'session.restore': request(z.object({ id }), nothing),
}

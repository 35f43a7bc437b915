import * as z from 'zod'
import { roleSchema, sessionIdSchema as id } from '../contracts/campaign'
import { undoableSchema } from '../contracts/history'
import { partyEditSchema, rosterSchema, unnamedSpeakersSchema } from '../contracts/people'
import { nothing, request } from './request'

/** Who plays whom. */
export const peopleRequests = {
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
  'party.unnamed': request(nothing, unnamedSpeakersSchema),
  'party.edit': request(partyEditSchema, undoableSchema),
}

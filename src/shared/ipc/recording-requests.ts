import * as z from 'zod'
import { sessionIdSchema as id } from '../contracts/campaign'
import { recordedPartSchema, recordingSchema } from '../contracts/recording'
import { nothing, request } from './request'

/** Where a session can be heard. */
export const recordingRequests = {
  'recordings.view': request(z.object({ id }), z.array(recordedPartSchema)),
  'recordings.set': request(
    z.object({ id, parts: z.array(z.object({ digest: z.string(), recording: recordingSchema.nullable() })) }),
    nothing,
  ),
}

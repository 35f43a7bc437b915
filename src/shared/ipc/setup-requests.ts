import { setupSchema } from '../contracts/setup'
import { nothing, request } from './request'

export const setupRequests = {
  /** Null declines the offer of a set-up. */
  'setup.apply': request(setupSchema.nullable(), nothing),
}

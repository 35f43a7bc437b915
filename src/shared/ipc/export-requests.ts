import { noteStyleSchema } from '../contracts/exports'
import { nothing, request } from './request'

export const exportRequests = {
  /** The options of the campaign's last Markdown export. */
  'export.lastStyle': request(nothing, noteStyleSchema.nullable()),
}

import type { exportRequests } from '../../../shared/ipc/export-requests'
import type { Handlers } from '../../../shared/ipc/request'
import { rememberedStyle } from '../../campaign/export-memory'
import type { CampaignFolder } from '../../campaign/folder'

export const exportHandlers: Handlers<typeof exportRequests, CampaignFolder> = {
  'export.lastStyle': (campaign) => rememberedStyle(campaign),
}

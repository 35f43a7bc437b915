import type { Handlers } from '../../../shared/ipc/request'
import type { setupRequests } from '../../../shared/ipc/setup-requests'
import type { CampaignFolder } from '../../campaign/folder'
import { applySetup } from './apply'

export const setupHandlers: Handlers<typeof setupRequests, CampaignFolder> = { 'setup.apply': applySetup }

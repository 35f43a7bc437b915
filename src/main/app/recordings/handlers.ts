import type { recordingRequests } from '../../../shared/ipc/recording-requests'
import type { Handlers } from '../../../shared/ipc/request'
import type { CampaignFolder } from '../../campaign/folder'
import { readSession } from '../../campaign/sessions'
import { recordedParts } from '../../ledger/recorded-parts'
import { setRecordings } from './recordings'

export const recordingHandlers: Handlers<typeof recordingRequests, CampaignFolder> = {
  'recordings.view': async (campaign, { id }) => recordedParts(await readSession(campaign, id)),
  'recordings.set': setRecordings,
}

import { campaignRequests } from '../../shared/ipc/campaign-requests'
import { packOutput } from '../../shared/ipc/request'
import { campaignHandlers } from '../app/handlers'
import { staleSessions } from '../app/sessions/library'
import { assertOpenable, createCampaign } from '../campaign/create'
import { CampaignFolder } from '../campaign/folder'
import { campaignProfiles, vocabularyOf } from '../campaign/vocabulary'
import { changedSessions } from '../ledger/changes'
import type { CampaignAddress } from './protocol'
import { campaignOpener, serve } from './serve'

const folderAt = campaignOpener()

/** The campaign's files have a thread of their own, so that a review key never waits behind an import. */
const services = {
  request: async ({
    campaign,
    name,
    input,
  }: {
    campaign: CampaignAddress
    name: string
    input: unknown
  }): Promise<string> => {
    const known = name as keyof typeof campaignRequests
    const request = campaignRequests[known]
    return packOutput(
      request,
      await campaignHandlers[known](folderAt(campaign), request.input.parse(input) as never),
    )
  },
  check: (root: string) => assertOpenable(new CampaignFolder(root)),
  create: ({ root, name }: { root: string; name: string }) => createCampaign(root, name),
  changes: (campaign: CampaignAddress) => changedSessions(folderAt(campaign)),
  staleSessions: (campaign: CampaignAddress) => staleSessions(folderAt(campaign)),
  outsidePaths: async (campaign: CampaignAddress) => (await vocabularyOf(folderAt(campaign))).outsidePaths,
  profiles: (campaign: CampaignAddress) => campaignProfiles(folderAt(campaign)),
}
export type FilesServices = typeof services

serve(services)

import { basename } from 'node:path'
import type * as z from 'zod'
import { messageOf } from '../../shared/contracts/errors'
import type { CampaignFolder } from './folder'
import { campaignFormat } from './formats'
import { layout } from './layout'

type CampaignDetails = z.infer<typeof campaignFormat.schema>

export async function campaignDetails(
  campaign: CampaignFolder,
  problems: string[] = [],
): Promise<CampaignDetails> {
  try {
    return await campaign.read(campaign.path(layout.campaign), campaignFormat)
  } catch (error) {
    problems.push(messageOf(error))
    return { name: basename(campaign.root) }
  }
}

export function changeDetails(campaign: CampaignFolder, change: Partial<CampaignDetails>): Promise<void> {
  return campaign.locked('campaign', async () => {
    const path = campaign.path(layout.campaign)
    await campaign.write(path, campaignFormat, { ...(await campaign.read(path, campaignFormat)), ...change })
  })
}

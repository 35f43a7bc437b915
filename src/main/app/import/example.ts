import overlayText from '../../../../examples/campaign-spells.json?raw'
import glossaryText from '../../../../examples/glossary.yml?raw'
import momentsText from '../../../../examples/moments.json?raw'
import partyText from '../../../../examples/party.yml?raw'
import sessionText from '../../../../examples/session.txt?raw'
import { momentListSchema } from '../../../shared/contracts/moment-list'
import { createCampaign, isCampaign } from '../../campaign/create'
import { CampaignFolder } from '../../campaign/folder'
import { layout } from '../../campaign/layout'
import type { Recording } from './sort-drop'

const TRANSCRIPT = 'Example session.txt'

/** The example has a campaign of its own, so that its people and spells stay out of the user's. */
export async function createExampleCampaign(root: string): Promise<Recording> {
  const campaign = new CampaignFolder(root)
  if (!isCampaign(root)) {
    const starters = {
      [layout.party]: partyText,
      [layout.overlay]: overlayText,
      [layout.glossary]: glossaryText,
    }
    await createCampaign(root, 'Example campaign', starters)
  }
  await campaign.writeRaw(campaign.path(TRANSCRIPT), sessionText)
  return {
    name: TRANSCRIPT,
    paths: [campaign.path(TRANSCRIPT)],
    moments: momentListSchema.parse(JSON.parse(momentsText)).moments,
  }
}

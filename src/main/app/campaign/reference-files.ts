import { decodeText } from '../../encoding/text'
import { limits } from '../../../shared/limits'
import { readLimited, unlessMissing } from '../../storage/read'
import type { CampaignFolder } from './folder'

/** Empty for a file that doesn't exist. */
export async function readReferenceText(campaign: CampaignFolder, path: string): Promise<string> {
  const bytes = await unlessMissing(readLimited(campaign.confine(path), limits.referenceBytes, 'a reference'))
  return bytes ? decodeText(bytes) : ''
}

/** Changes the party, glossary or config as it is on disk now. An `edit` that throws leaves it alone. */
export function editReference(
  campaign: CampaignFolder,
  path: string,
  edit: (text: string) => string | Promise<string>,
): Promise<void> {
  return campaign.locked('references', async () => {
    const text = await readReferenceText(campaign, path)
    const edited = await edit(text)
    if (edited !== text) await campaign.writeRaw(path, edited)
  })
}

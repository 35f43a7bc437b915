import { limits } from '../../shared/contracts/limits'
import { decodeText } from '../encoding/text'
import { readLimited, unlessMissing } from '../storage/read'
import type { CampaignFolder } from './folder'

function readReference(campaign: CampaignFolder, path: string): Promise<Buffer | null> {
  return unlessMissing(readLimited(campaign.confine(path), limits.referenceBytes, 'a reference'))
}

/** Empty for a file that doesn't exist. */
export async function readReferenceText(campaign: CampaignFolder, path: string): Promise<string> {
  const bytes = await readReference(campaign, path)
  return bytes ? decodeText(bytes) : ''
}

/** Changes the party or glossary as it is on disk now. An `edit` that throws leaves it alone. */
export function editReference(
  campaign: CampaignFolder,
  path: string,
  edit: (text: string) => string | Promise<string>,
): Promise<void> {
  return campaign.locked('references', async () => {
    const bytes = await readReference(campaign, path)
    const text = bytes ? await decodeText(bytes) : ''
    const edited = await edit(text)
    // Other line endings would make every line a change in git.
    const ending = bytes?.includes('\r\n') ? '\r\n' : '\n'
    if (edited !== text) await campaign.writeRaw(path, edited.replace(/\r?\n/g, ending))
  })
}

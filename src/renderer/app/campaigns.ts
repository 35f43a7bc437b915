import { ask } from './api'
import { attempt } from './store'

export function folderName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path
}

/** Null asks which. */
export const openCampaign = attempt((folder: string | null) => ask('campaign.open', { folder }))

import { ask } from './api'
import { attempt } from './store'

export function folderName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path
}

/** A null folder lets the user choose one. */
export const openCampaign = attempt((folder: string | null) => ask('campaign.open', { folder }))

import { existsSync, statSync } from 'node:fs'
import type { Setup } from '../../shared/contracts/setup'
import type { Grant } from '../../shared/ipc/desktop-requests'
import { runsWorker } from '../host/workers'
import { openRoot, requireCampaign } from './campaigns'
import { grantedPath } from './grants'
import { withProgress } from './jobs'
import { prefer, preferences } from './preferences'

// Where a campaign's notes lie is this computer's business, so it is a preference and no part of the campaign.
const keyOfNotes = (): string => `notes of ${openRoot()}`

let dropped: string | undefined

/** A folder that sessions are taken from is likely to hold the owner's notes too. */
export function noticeDrop(files: Grant[]): void {
  dropped = files.map(grantedPath).find((path) => statSync(path, { throwIfNoEntry: false })?.isDirectory())
}

export function rememberDrop(): void {
  if (dropped !== undefined) prefer({ folders: { ...preferences().folders, [keyOfNotes()]: dropped } })
}

export async function guessSetup(notes: Grant | null): Promise<Setup> {
  const campaign = await requireCampaign()
  if (notes) {
    noticeDrop([notes])
    rememberDrop()
  }
  const folder = preferences().folders[keyOfNotes()]
  const asked = { campaign, notes: folder !== undefined && existsSync(folder) ? folder : null }
  return withProgress((watch) => runsWorker.call('guessSetup', asked, watch))
}

import { existsSync } from 'node:fs'
import { uniq } from 'es-toolkit'
import * as z from 'zod'
import type { ReadingChoice } from '../../shared/contracts/campaign'
import { MOST_LAYOUTS, taughtLayoutsSchema } from '../../shared/contracts/source'
import { refusePlaceholder } from '../storage/read'
import type { CampaignFolder } from './folder'
import { layout } from './layout'

const layoutsFormat = {
  name: 'layouts',
  version: 1,
  /** The latest is first. */
  schema: z.object({ layouts: taughtLayoutsSchema }),
}

async function readLayouts(campaign: CampaignFolder): Promise<string[]> {
  const path = campaign.path(layout.taughtLayouts)
  refusePlaceholder(path)
  return existsSync(path) ? (await campaign.read(path, layoutsFormat)).layouts : []
}

/** The same choice with the layouts that the campaign was taught, unless it brings its own. */
export async function withTaughtLayouts(
  campaign: CampaignFolder,
  reading: ReadingChoice,
): Promise<ReadingChoice> {
  return { ...reading, layouts: reading.layouts ?? (await readLayouts(campaign)) }
}

export function rememberLayouts(campaign: CampaignFolder, taught: readonly string[]): Promise<void> {
  return campaign.locked('layouts', async () => {
    const layouts = uniq([...taught, ...(await readLayouts(campaign))]).slice(0, MOST_LAYOUTS)
    await campaign.write(campaign.path(layout.taughtLayouts), layoutsFormat, { layouts })
  })
}

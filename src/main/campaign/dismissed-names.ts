import { uniqBy } from 'es-toolkit'
import type { Undoable } from '../../shared/contracts/history'
import type { SpelledName } from '../../shared/contracts/spell-proposals'
import { nameKey } from '../../shared/text/names'
import type { CampaignFolder } from './folder'
import { notSpellsFormat } from './formats'
import { byTurns, withHistory } from './history'
import { layout } from './layout'
import { unlessMissing } from '../storage/read'

/** The names that the user has said are no spells. They are kept apart from the catalog, so no run goes stale. */
export async function dismissedNames(campaign: CampaignFolder): Promise<SpelledName[]> {
  return (await unlessMissing(campaign.read(campaign.path(layout.notSpells), notSpellsFormat)))?.names ?? []
}

function setDismissed(campaign: CampaignFolder, name: SpelledName, isDismissed: boolean): Promise<void> {
  return campaign.locked('references', async () => {
    const keyOf = ({ heard }: SpelledName): string => nameKey(heard)
    const all = uniqBy([name, ...(await dismissedNames(campaign))], keyOf)
    await campaign.write(campaign.path(layout.notSpells), notSpellsFormat, {
      names: isDismissed ? all : all.slice(1),
    })
  })
}

export function markDismissed(
  campaign: CampaignFolder,
  name: SpelledName,
  isDismissed: boolean,
): Promise<Undoable> {
  const mark = (): Promise<void> => setDismissed(campaign, name, isDismissed)
  const unmark = (): Promise<void> => setDismissed(campaign, name, !isDismissed)
  return withHistory(campaign, async (history) => {
    await mark()
    const label = `“${name.heard}” ${isDismissed ? 'is not a spell' : 'may be proposed again'}`
    return history.add(label, byTurns(unmark, mark))
  })
}

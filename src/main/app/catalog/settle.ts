import { NotariusError } from '../../../shared/contracts/errors'
import type { Undoable } from '../../../shared/contracts/history'
import {
  type DraftSpell,
  type OverlayDraft,
  OWN_CATALOG_ID,
  withSpells,
} from '../../../shared/contracts/overlay-draft'
import type { Settlement } from '../../../shared/contracts/spell-proposals'
import type { CampaignFolder } from '../../campaign/folder'
import { byTurns, withHistory } from '../../campaign/history'
import { vocabularyOf } from '../../campaign/vocabulary'
import { markDismissed } from '../../campaign/dismissed-names'
import { editOverlay } from './overlay-editor'

/** Makes a proposed name a spell, an alias or nothing. Its other spellings go with it. */
export function settleProposal(
  campaign: CampaignFolder,
  { heard, variants, as }: Settlement,
): Promise<Undoable> {
  if (as.kind === 'nothing') return markDismissed(campaign, { heard, variants }, true)
  return withHistory(campaign, async (history) => {
    const { catalog } = await vocabularyOf(campaign)
    const isNew = (name: string): boolean => catalog.lookup(name) === null
    if (!isNew(heard)) throw new NotariusError('stale', `“${heard}” is in the catalog already.`)
    const spell =
      as.kind === 'alias'
        ? { name: catalog.lookup(as.of) ?? as.of, aliases: [heard, ...variants].filter(isNew) }
        : { name: heard, aliases: variants.filter(isNew) }
    const label = as.kind === 'alias' ? `“${heard}” is an alias of ${spell.name}` : `${heard} is a spell`
    const wasListed = catalog
      .entries()
      .some(({ name, catalogIds }) => name === spell.name && catalogIds.includes(OWN_CATALOG_ID))
    const add = (): Promise<void> => editOverlay(campaign, (draft) => withSpells(draft, [spell]))
    const remove = (): Promise<void> =>
      editOverlay(campaign, (draft) => withoutAddition(draft, spell, wasListed, as.kind === 'spell'))
    await add()
    return history.add(label, byTurns(remove, add))
  })
}

/** Takes out what was added, and nothing that the spell has been given since. */
function withoutAddition(
  draft: OverlayDraft,
  added: DraftSpell,
  wasListed: boolean,
  wasNew: boolean,
): OverlayDraft {
  const remainsOf = ({ aliases = [], ...spell }: DraftSpell): DraftSpell[] => {
    const others = aliases.filter((alias) => !added.aliases?.includes(alias))
    if (others.length === 0 && !spell.facts && !wasListed) return []
    if (wasNew) {
      throw new NotariusError(
        'stale',
        `${spell.name} has been edited since it was added. Remove it under Homebrew instead.`,
      )
    }
    return [{ ...spell, ...(others.length > 0 && { aliases: others }) }]
  }
  const catalogs = draft.catalogs.flatMap((catalog) => {
    if (catalog.id !== OWN_CATALOG_ID) return catalog
    const spells = catalog.spells.flatMap((spell) => (spell.name === added.name ? remainsOf(spell) : spell))
    return spells.length > 0 ? { ...catalog, spells } : []
  })
  return { ...draft, catalogs }
}

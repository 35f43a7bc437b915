import type { catalogRequests } from '../../../shared/ipc/catalog-requests'
import type { Handlers } from '../../../shared/ipc/request'
import type { CampaignFolder } from '../../campaign/folder'
import { vocabularyOf } from '../../campaign/vocabulary'
import { publishedBooks } from '../../modules/dnd/catalog/books'
import { keepCasts } from './affected-casts'
import { dismissedNames, markDismissed } from '../../campaign/dismissed-names'
import { discardDraft, keepDraft, openDraft, saveDraft } from './overlay-editor'
import { settleProposal } from './settle'
import { catalogEntries, likeliestSpells, offerSpells, teachName } from './spell-names'

export const catalogHandlers: Handlers<typeof catalogRequests, CampaignFolder> = {
  'catalog.open': openDraft,
  'catalog.draft': keepDraft,
  'catalog.save': saveDraft,
  'catalog.discard': discardDraft,
  'catalog.entries': (campaign, { text }) => catalogEntries(campaign, text),
  'catalog.books': publishedBooks,
  'catalog.readNames': async (_campaign, { text }) =>
    (await import('../../modules/dnd/homebrew')).readPastedNames(text),
  'catalog.offer': (campaign, { text, spells }) => offerSpells(campaign, text, spells),
  'catalog.likeliest': (campaign, { heard, caster }) => likeliestSpells(campaign, heard, caster),
  'catalog.teach': teachName,
  'catalog.settle': settleProposal,
  'catalog.dismissed': dismissedNames,
  'catalog.restore': (campaign, name) => markDismissed(campaign, name, false),
  'catalog.keepCasts': keepCasts,
  'spells.names': async (campaign) => {
    const { catalog } = await vocabularyOf(campaign)
    return catalog.entries().map((spell) => ({ ...spell, published: catalog.isPublished(spell.name) }))
  },
}

import type { Handlers } from '../../../shared/ipc/request'
import type { wordRequests } from '../../../shared/ipc/word-requests'
import { publishedBooks } from '../../modules/dnd/catalog/books'
import type { CampaignFolder } from '../campaign/folder'
import { discardDraft, keepDraft, openDraft, saveDraft } from './overlay-editor'
import { catalogEntries, likeliestSpells, offerSpells, teachName } from './spell-names'
import { editGlossary, termsInSession, termUses, viewGlossary } from './terms'

export const wordHandlers: Handlers<typeof wordRequests, CampaignFolder> = {
  'catalog.open': openDraft,
  'catalog.draft': keepDraft,
  'catalog.save': saveDraft,
  'catalog.discard': discardDraft,
  'catalog.entries': (campaign, { text }) => catalogEntries(campaign, text),
  'catalog.books': publishedBooks,
  'catalog.readNames': async (_campaign, { text }) =>
    (await import('../../modules/dnd/homebrew')).readPastedNames(text),
  'catalog.offer': (campaign, { text, spells }) => offerSpells(campaign, text, spells),
  'catalog.likeliest': (campaign, { heard }) => likeliestSpells(campaign, heard),
  'catalog.teach': teachName,
  'glossary.view': viewGlossary,
  'glossary.edit': editGlossary,
  'glossary.uses': (campaign, { surface }) => termUses(campaign, surface),
  'glossary.inSession': (campaign, { id }) => termsInSession(campaign, id),
}

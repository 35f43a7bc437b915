import type { campaignRequests } from '../../../shared/ipc/campaign-requests'
import type { Handlers } from '../../../shared/ipc/request'
import { castsBehind, charts } from '../archive/charts'
import { searchCasts, searchLines } from '../archive/search'
import { spellbooks } from '../archive/spellbooks'
import { review, viewReview } from '../review/review'
import { wordHandlers } from '../words/handlers'
import type { CampaignFolder } from './folder'
import { campaignFormat } from './formats'
import { compareRuns, reportRun } from './inspect'
import { layout } from './layout'
import { viewLibrary, viewSession } from './library'
import { applyPartyEdit, assignSpeaker, roster } from './people'
import { chooseRun, readSessionSource, shelveSession, updateSession } from './sessions'
import { vocabularyOf } from './vocabulary'

export const campaignHandlers: Handlers<typeof campaignRequests, CampaignFolder> = {
  ...wordHandlers,
  'library.view': viewLibrary,
  'library.rename': (campaign, { name }) =>
    campaign.locked('campaign', async () => {
      const path = campaign.path(layout.campaign)
      await campaign.write(path, campaignFormat, { ...(await campaign.read(path, campaignFormat)), name })
    }),
  'session.view': (campaign, { id }) => viewSession(campaign, id),
  'session.units': async (campaign, { id }) => {
    const { digest, units } = await readSessionSource(campaign, id)
    return { digest, units: [...units] }
  },
  'session.update': (campaign, { id, details }) => updateSession(campaign, id, () => details),
  'session.delete': (campaign, { id }) => shelveSession(campaign, id, 'trash'),
  'session.restore': (campaign, { id }) => shelveSession(campaign, id, 'sessions'),
  'session.chooseRun': (campaign, { id, run }) => chooseRun(campaign, id, run),
  'session.dropUnfinished': (campaign, { id }) => updateSession(campaign, id, () => ({ unfinished: null })),
  'run.report': (campaign, { id, run }) => reportRun(campaign, id, run),
  'run.compare': compareRuns,
  'review.view': (campaign, { id }) => viewReview(campaign, id),
  'review.act': (campaign, { id, action }) => review(campaign, id, action),
  'speaker.assign': assignSpeaker,
  'party.roster': roster,
  'party.edit': applyPartyEdit,
  'spells.names': async (campaign) => (await vocabularyOf(campaign)).catalog.entries(),
  'archive.charts': charts,
  'archive.casts': (campaign, { filter, skip }) => castsBehind(campaign, filter, skip),
  'archive.spellbooks': spellbooks,
  'search.casts': (campaign, { query, skip }) => searchCasts(campaign, query, skip),
  'search.lines': (campaign, { query }) => searchLines(campaign, query),
}

import { uniq } from 'es-toolkit'
import { playPointOf } from '../../../shared/contracts/play-order'
import type { Handlers } from '../../../shared/ipc/request'
import type { sessionRequests } from '../../../shared/ipc/session-requests'
import { changeDetails } from '../../campaign/details'
import type { CampaignFolder } from '../../campaign/folder'
import { stepThroughHistory } from '../../campaign/history'
import { readSession, readSessionSource, updateSession } from '../../campaign/sessions'
import { mergeConflict } from './conflicts'
import { changeSessionDetails } from './details'
import { viewLibrary, viewSession } from './library'
import { deleteSessions, restore } from './shelving'
import { sessionTextToMark, tryReading } from './try-reading'

export const sessionHandlers: Handlers<typeof sessionRequests, CampaignFolder> = {
  'library.view': viewLibrary,
  'library.rename': changeDetails,
  'library.setRules': async (campaign, { edition, from }) => {
    const point = from === null ? undefined : playPointOf(await readSession(campaign, from))
    await changeDetails(campaign, { rules: edition === null ? undefined : { edition, from: point } })
  },
  'library.mergeConflict': mergeConflict,
  'session.view': (campaign, { id }) => viewSession(campaign, id),
  'session.units': async (campaign, { id }) => {
    const { digest, units } = await readSessionSource(campaign, id)
    return { digest, units: [...units] }
  },
  'session.update': changeSessionDetails,
  'session.dismissWarnings': (campaign, { id, messages }) =>
    updateSession(campaign, id, ({ dismissed_warnings = [] }) => ({
      dismissed_warnings: uniq([...dismissed_warnings, ...messages]),
    })),
  'session.tryReading': tryReading,
  'session.textToMark': sessionTextToMark,
  'session.keepApart': (campaign, { id }) => updateSession(campaign, id, () => ({ apart: true })),
  'sessions.delete': deleteSessions,
  'session.restore': restore,
  'history.step': stepThroughHistory,
}

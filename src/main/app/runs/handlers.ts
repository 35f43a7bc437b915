import type { Handlers } from '../../../shared/ipc/request'
import type { runRequests } from '../../../shared/ipc/run-requests'
import type { CampaignFolder } from '../../campaign/folder'
import { updateSession } from '../../campaign/sessions'
import { chooseRun } from './choose-run'
import { compareRuns, reportRun } from './inspect'

export const runHandlers: Handlers<typeof runRequests, CampaignFolder> = {
  'session.chooseRun': (campaign, { id, run }) => chooseRun(campaign, id, run),
  'session.dropUnfinished': (campaign, { id }) => updateSession(campaign, id, () => ({ unfinished: null })),
  'run.report': (campaign, { id, run }) => reportRun(campaign, id, run),
  'run.compare': compareRuns,
}

import type { Handlers } from '../../../shared/ipc/request'
import type { runRequests } from '../../../shared/ipc/run-requests'
import type { CampaignFolder } from '../../campaign/folder'
import { givenUp } from '../../campaign/paid-jobs'
import { runsOfReaders } from '../../campaign/readers'
import { updateSession } from '../../campaign/sessions'
import { chooseRun } from './choose-run'
import { compareRuns, reportRun } from './inspect'

export const runHandlers: Handlers<typeof runRequests, CampaignFolder> = {
  'session.chooseRun': (campaign, { id, run }) => chooseRun(campaign, id, run),
  'session.chooseReader': (campaign, { id, reader }) =>
    updateSession(campaign, id, (session) => {
      const run = runsOfReaders(session)[reader ?? 'model']?.id ?? session.current_run
      return { current_run: run, trusted_run: reader === 'model' ? (run ?? undefined) : undefined }
    }),
  'session.dropUnfinished': (campaign, { id }) =>
    updateSession(campaign, id, ({ jobs }) => ({ jobs: givenUp(jobs) })),
  'run.report': (campaign, { id, run }) => reportRun(campaign, id, run),
  'run.compare': compareRuns,
}

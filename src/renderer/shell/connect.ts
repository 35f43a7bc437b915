import { ask, bridge } from '../app/api'
import { onCommand, runCommand } from '../app/commands'
import { refresh } from '../app/queries'
import { attempt, leaveCampaign, toast, useApp } from '../app/store'
import { addFiles, showJobs } from '../library/imports'
import { announceReruns } from '../library/reruns'
import { performCommand } from './perform-command'

const loadState = attempt(async () => {
  const app = await ask('app.state')
  const earlier = useApp.getState().app
  if (earlier && earlier.campaign !== app.campaign) leaveCampaign()
  useApp.setState({ app })
  showJobs(app.jobs)
  for (const notice of app.notices) toast(notice, 'failure')
  if (app.files.length > 0) await addFiles(app.files)
})

/** Follows the main process from here on. */
export function connect(): void {
  onCommand(performCommand)
  bridge.listen((event) => {
    if (event.kind === 'state') loadState()
    else if (event.kind === 'changed') refresh(event.sessions)
    else if (event.kind === 'jobs') showJobs(event.jobs)
    else if (event.kind === 'progress') useApp.setState({ progress: event.total > 0 ? event : null })
    else if (event.kind === 'command') runCommand(event.command)
    else {
      if (event.reruns.length > 0) announceReruns(event.reruns)
      if (event.problem !== null)
        toast(`A session couldn’t be brought up to date. ${event.problem}`, 'failure')
    }
  })
  loadState()
}

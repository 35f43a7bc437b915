import { ask, bridge } from './api'
import { runCommand } from './commands'
import { addFiles, showJobs } from './imports'
import { attempt, leaveCampaign, refresh, toast, useApp } from './store'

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
  bridge.listen((event) => {
    if (event.kind === 'state') loadState()
    else if (event.kind === 'changed') refresh()
    else if (event.kind === 'jobs') showJobs(event.jobs)
    else runCommand(event.command)
  })
  loadState()
}

import type { Grant } from '../../shared/ipc/desktop-requests'
import { isActive, type Job } from '../../shared/contracts/jobs'
import { ask } from '../app/api'
import { attempt, go, openDialog, report, type Screen, toast, useApp } from '../app/store'
import { FolderDialog } from './FolderDialog'
import { ImportList } from './ImportList'
import { ReadingDialog } from './ReadingDialog'

/** The import whose session opens when it is done, a drop of one file, and the screen that took the drop. */
let followed: { job: number; from: Screen } | null = null

function follow(jobs: number[]): void {
  const [job, ...others] = jobs
  followed = job !== undefined && others.length === 0 ? { job, from: useApp.getState().screen } : null
  if (others.length > 0) go({ kind: 'sessions' })
  showJobs(useApp.getState().jobs)
}

export async function addFiles(files: Grant[], folders_hold?: 'tracks' | 'sessions'): Promise<void> {
  if (files.length === 0) return
  const { jobs, unclear, plan, passed_over } = await ask('sessions.add', { files, folders_hold })
  follow(jobs)
  for (const { file, passed_over: reason } of passed_over) toast(`${file} was passed over. ${reason}`)
  if (plan) {
    const add = async (ticked: number[]): Promise<void> =>
      follow(await ask('sessions.addPlanned', { token: plan.token, files: ticked }))
    openDialog(<ImportList files={plan.files} onAdd={add} />, { anyCampaign: true })
  }
  for (const folder of unclear) {
    openDialog(<FolderDialog unclear={folder} onAnswer={(kind) => addFiles([folder.folder], kind)} />, {
      anyCampaign: true,
    })
  }
}

export const pickAndAdd = attempt(async (what: 'transcripts' | 'folder') =>
  addFiles(await ask('files.pick', what)),
)

export const tryExample = attempt(async () => follow((await ask('campaign.openExample')).jobs))

export function askHowToRead(job: Job): void {
  openDialog(
    <ReadingDialog
      name={job.label}
      failure={job.failure}
      onRead={async (reading) => follow([await ask('jobs.retry', { job: job.id, reading })])}
    />,
  )
}

function showOutcome(job: Job, from: Screen): void {
  const { screen, dialogs } = useApp.getState()
  // Someone who has turned to other work keeps their place, or their next key would land in the new session.
  const isWaiting = dialogs.length === 0 && (screen === from || screen.kind === 'sessions')
  if (job.failure?.code === 'unknown_columns' && isWaiting) askHowToRead(job)
  const { session: id } = job
  if (id === null) return
  const open = (): void => go({ kind: 'session', id })
  const offer = isWaiting ? undefined : { label: 'Open', run: open }
  if (isWaiting) open()
  if (job.state === 'duplicate') {
    toast(`That transcript is already here, as “${job.remark}”.`, 'news', offer)
    ask('jobs.dismiss', [job.id]).catch(report)
  } else if (offer) toast(`Added ${job.label}.`, 'news', offer)
}

export function showJobs(jobs: Job[]): void {
  useApp.setState({ jobs })
  const job = jobs.find(({ id }) => id === followed?.job)
  if (followed && job && !isActive(job)) {
    showOutcome(job, followed.from)
    followed = null
  }
  // What went well needs no attention, once nothing is left to wait for.
  const quiet = jobs.filter(({ state }) => state === 'done' || state === 'cancelled')
  if (quiet.length > 0 && !jobs.some(isActive)) setTimeout(() => dismiss(quiet), 1500)
}

function dismiss(jobs: Job[]): void {
  if (useApp.getState().jobs.some(isActive)) return
  ask(
    'jobs.dismiss',
    jobs.map(({ id }) => id),
  ).catch(report)
}

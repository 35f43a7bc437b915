import type { Grant } from '../../shared/ipc/desktop-requests'
import { isActive, type Job } from '../../shared/jobs'
import { FolderDialog } from '../library/FolderDialog'
import { ReadingDialog } from '../library/ReadingDialog'
import { ask } from './api'
import { attempt, go, openDialog, report, toast, useApp } from './store'

/** The import whose session opens when it is done: a drop of one file. */
let followed: number | null = null

function follow(jobs: number[]): void {
  followed = jobs.length === 1 ? (jobs[0] ?? null) : null
  if (jobs.length > 1) go({ kind: 'sessions' })
  showJobs(useApp.getState().jobs)
}

export async function addFiles(files: Grant[], folders_hold?: 'tracks' | 'sessions'): Promise<void> {
  if (files.length === 0) return
  const { jobs, unclear } = await ask('sessions.add', { files, folders_hold })
  follow(jobs)
  for (const folder of unclear) {
    openDialog(<FolderDialog unclear={folder} onAnswer={(kind) => addFiles([folder.folder], kind)} />)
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

export function showJobs(jobs: Job[]): void {
  useApp.setState({ jobs })
  const job = jobs.find(({ id }) => id === followed)
  if (job && !isActive(job)) {
    followed = null
    if (job.failure?.code === 'unknown_columns') askHowToRead(job)
    if (job.session !== null) go({ kind: 'session', id: job.session })
    if (job.state === 'duplicate') {
      toast(`That transcript is already here, as “${job.remark}”.`)
      ask('jobs.dismiss', [job.id]).catch(report)
    }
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

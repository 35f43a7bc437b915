import { join } from 'node:path'
import { app } from 'electron'
import type { RunChoice } from '../../shared/campaign'
import { NotariusError } from '../../shared/errors'
import type { InputOf, OutputOf } from '../../shared/ipc'
import { isActive } from '../../shared/jobs'
import { modelProfileSchema } from '../../shared/model'
import { counted } from '../../shared/names'
import { JobQueue, type Order } from '../host/job-queue'
import { runsWorker } from '../host/workers'
import { campaignForImports, exampleFolder, openCampaign, openRoot, requireCampaign } from './campaigns'
import { grant, grantedPath } from './grants'
import { keyFor } from './keys'
import { prefer, preferences } from './preferences'
import { originOf, profileNamed } from './profiles'
import { notify, send } from './window'

const sendJobs = batched(80, () => send({ kind: 'jobs', jobs: queue.jobs(openRoot()) }))
// Every screen asks again on a change, which a long import shouldn't make it do all the time.
const sendChangedSoon = batched(1000, () => send({ kind: 'changed' }))

export const queue: JobQueue = new JobQueue(
  (order, watch) => runsWorker.call('task', order, watch),
  (ended) => {
    sendJobs()
    if (ended && queue.jobs().some(isActive)) sendChangedSoon()
    else if (ended) send({ kind: 'changed' })
  },
)

/** Calls within `ms` of the first become one. */
function batched(ms: number, action: () => void): () => void {
  let timer: NodeJS.Timeout | null = null
  return () => {
    timer ??= setTimeout(() => {
      timer = null
      action()
    }, ms)
  }
}

function offline(): Order['settings'] {
  return { profile: null, keys: {}, workspace: join(app.getPath('userData'), 'workspace') }
}

export async function enqueue(
  label: string,
  task: Order['task'],
  settings: Order['settings'] = offline(),
): Promise<number> {
  return queue.add({ label, task, settings, campaign: await requireCampaign() })
}

export async function addSessions({
  files,
  folders_hold,
}: InputOf<'sessions.add'>): Promise<OutputOf<'sessions.add'>> {
  const paths = files.map(grantedPath)
  const { recordings, unclear, failures } = await runsWorker.call('sortDrop', {
    paths,
    foldersHold: folders_hold,
  })
  const jobs = failures.map(({ name, failure }) => queue.addFailure(name, failure))
  if (recordings.length > 0) await campaignForImports()
  for (const recording of recordings)
    jobs.push(await enqueue(recording.name, { kind: 'add', recording, reading: {} }))
  return {
    jobs,
    unclear: unclear.map(({ folder, files: names }) => ({ folder: grant(folder), files: names })),
  }
}

export async function openExample(): Promise<OutputOf<'campaign.openExample'>> {
  const recording = await runsWorker.call('example', exampleFolder())
  await openCampaign(exampleFolder())
  return { jobs: [await enqueue(recording.name, { kind: 'add', recording, reading: {} })] }
}

/** Lets a prompt be previewed before any model is set up. Nothing is ever sent to it. */
const standInProfile = modelProfileSchema.parse({ base_url: 'http://preview.invalid/v1', model: 'any model' })

export async function previewRun({
  id,
  choice,
  everything,
}: InputOf<'run.preview'>): Promise<OutputOf<'run.preview'>> {
  const profile = choice.profile === null ? null : await profileNamed(choice.profile)
  const preview = await runsWorker.call('preview', {
    id,
    everything,
    campaign: await requireCampaign(),
    choice: { ...choice, profile: choice.profile ?? 'preview' } satisfies RunChoice,
    settings: { ...offline(), profile: profile ?? standInProfile },
  })
  return { ...preview, origin: profile && originOf(profile) }
}

export async function startRun({ id, choice, origin }: InputOf<'run.start'>): Promise<void> {
  const task = { kind: 'run', id, choice } as const
  if (choice.profile === null) return void (await enqueue('Reading offline', task))
  const profile = await profileNamed(choice.profile)
  if (originOf(profile) !== origin) {
    throw new NotariusError(
      'host_changed',
      `"${choice.profile}" now points to ${originOf(profile)}. Nothing was sent.`,
    )
  }
  const key = await keyFor(origin)
  await enqueue(`Reading with ${profile.model}`, task, {
    ...offline(),
    profile,
    keys: key === null ? {} : { [origin]: key },
  })
}

/** Runs say for themselves that they are unfinished. An import that never began would leave no trace. */
export function rememberInterrupted(): void {
  const waiting = queue.jobs().filter((job) => job.kind === 'add' && isActive(job))
  prefer({ interrupted: waiting.map(({ label }) => label) })
}

export function reportInterrupted(): void {
  const { interrupted } = preferences()
  if (interrupted.length === 0) return
  const names = interrupted.slice(0, 3).join(', ') + (interrupted.length > 3 ? ', …' : '')
  notify(
    `Notarius was closed with ${counted(interrupted.length, 'transcript')} still to add (${names}). Drop them again: those already added are recognised.`,
  )
  prefer({ interrupted: [] })
}

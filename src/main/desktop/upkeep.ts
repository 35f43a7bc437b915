import type { Rerun } from '../../shared/contracts/campaign'
import { messageOf } from '../../shared/contracts/errors'
import { isActive } from '../../shared/contracts/jobs'
import type { CampaignAddress } from '../host/protocol'
import { filesWorker, runsWorker } from '../host/workers'
import { currentCampaign, openRoot } from './campaigns'
import { offlineSettings, queue } from './jobs'
import { send } from './window'

// Polling works on synced and network folders, where file events don't.
const LOOK_FOR_CHANGES_MS = 2000

let mayBeStale = false
let isReading = false
/** A session that fails stays stale, and is tried again after every change. Its failure is told only once. */
let problemsTold = new Set<string>()

/** Tells the page of changes made by the command line, a text editor or a sync, and brings sessions up to date. */
export function watchForChanges(): void {
  async function look(): Promise<void> {
    const campaign = await currentCampaign()
    const sessions = campaign ? await filesWorker.call('changes', campaign).catch(() => null) : []
    const hasChanged = sessions?.length !== 0
    if (hasChanged) send({ kind: 'changed', sessions })
    if (hasChanged || mayBeStale) bringUpToDate()
    setTimeout(() => void look(), LOOK_FOR_CHANGES_MS)
  }
  setTimeout(() => void look(), LOOK_FOR_CHANGES_MS)
}

/** Offline runs are free, so stale sessions are read again unasked. Imports go first, since they may change the party. */
export function bringUpToDate(): void {
  mayBeStale = true
  if (isReading || queue.jobs().some((job) => job.kind !== 'run' && isActive(job))) return
  ;[mayBeStale, isReading] = [false, true]
  void currentCampaign()
    .then((campaign) => campaign && readStale(campaign))
    .catch(() => undefined)
    .finally(() => (isReading = false))
}

async function readStale(campaign: CampaignAddress): Promise<void> {
  const reruns: Rerun[] = []
  const problems = new Set<string>()
  for (const id of await filesWorker.call('staleSessions', campaign)) {
    if (openRoot() !== campaign.root) return
    try {
      const { rerun } = await runsWorker.call('task', {
        campaign,
        task: { kind: 'rerun', id, onlyIfStale: true },
        settings: offlineSettings(),
      })
      if (rerun?.rows.length) reruns.push(rerun)
      if (rerun) send({ kind: 'changed', sessions: [id] })
    } catch (error) {
      problems.add(messageOf(error))
    }
  }
  if (openRoot() !== campaign.root) return
  const problem = [...problems].find((each) => !problemsTold.has(each)) ?? null
  problemsTold = problems
  if (reruns.length > 0 || problem !== null) send({ kind: 'reread', reruns, problem })
}

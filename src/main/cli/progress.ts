import type { RunEvent } from '../../shared/contracts/run'
import { showStatus, tell } from './terminal'

const activities = {
  source: 'reading',
  chunk: 'chunking',
  extract: 'extracting',
  merge: 'merging',
  output: 'finishing',
}

export function progressOf(name: string): (event: RunEvent) => void {
  let activity = ''
  let total = 0
  const counts = { accepted: 0, rejected: 0, retrying: 0 }
  return (event) => {
    if (event.kind === 'waiting') tell(event.message)
    else if (event.kind === 'stage') activity = activities[event.stage]
    else if (event.kind === 'planned') total = event.total
    else counts[event.kind]++
    const parts = [
      activity,
      total > 0 && `${counts.accepted + counts.rejected} of ${total} chunks`,
      counts.retrying > 0 && `${counts.retrying} asked again`,
      counts.rejected > 0 && `${counts.rejected} rejected`,
    ]
    showStatus(`${name}: ${parts.filter(Boolean).join(', ')}`)
  }
}

/** The first Ctrl-C lets a run put its records in order. A second one ends the process. */
export function cancelOnInterrupt(): AbortSignal {
  const controller = new AbortController()
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => controller.abort())
  return controller.signal
}

import type { RunEntry } from '../../shared/contracts/campaign'
import type { Session } from './formats'

/** Of a session's runs for spells on today's transcript: the current one, and the latest of the other reader. */
export function runsOfReaders({ runs, current_run, source_digest }: Session): {
  offline?: RunEntry
  model?: RunEntry
} {
  const current = runs.find(({ id }) => id === current_run)
  const own = current
    ? [...runs.filter((run) => run.kind === 'cast' && run.source_digest === source_digest), current]
    : []
  return {
    offline: own.findLast(({ model }) => model === null),
    model: own.findLast(({ model }) => model !== null),
  }
}

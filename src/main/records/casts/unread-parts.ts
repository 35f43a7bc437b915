import type { RunResult } from '../../../shared/contracts/run'
import { rangesMeet } from '../../../shared/contracts/source'
import type { Session } from '../../campaign/formats'
import type { Finding } from '../../review/finding'
import { type KeyOf, pairUp } from '../../review/pairing'
import type { CastFields } from './fields'
import { findingsOf } from './findings'

/** The runs whose findings stand in the current run's unread parts, the latest first. */
export function fillingRuns({ runs, current_run }: Session): string[] {
  const before = (id: string | null): string | undefined => runs.find((run) => run.id === id)?.fills_from
  const chain: string[] = []
  for (let id = before(current_run); id !== undefined && !chain.includes(id); id = before(id)) chain.push(id)
  return chain
}

/** A part that couldn't be read goes on showing what the latest run that read it found there. */
export function withUnreadPartsFilled(
  findings: Finding<CastFields>[],
  current: RunResult,
  earlier: (RunResult | null)[],
  keyOf: KeyOf,
): Finding<CastFields>[] {
  let all = findings
  const later = [current]
  for (const run of earlier.filter((each) => each !== null)) {
    const standing = findingsOf(run).filter(
      ({ origin, source_refs: [lines] }) =>
        origin === 'run' &&
        lines &&
        later.every(({ rejected }) => rejected.some((hole) => rangesMeet(hole, lines))),
    )
    const twins = pairUp(standing, all, keyOf, (_a, b, score) => score + (b.origin === 'run' ? 2 : 0))
    const added = standing.filter((finding) => twins.get(finding)?.origin !== 'run')
    const replaced = new Set(added.map((finding) => twins.get(finding)))
    all = [...all.filter((finding) => !replaced.has(finding)), ...added]
    later.push(run)
  }
  return all
}

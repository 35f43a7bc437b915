import type { RunEntry } from '../../../shared/contracts/campaign'
import type { RunResult } from '../../../shared/contracts/run'
import { rangesMeet } from '../../../shared/contracts/source'
import type { Session } from '../../campaign/formats'
import { type KeyOf, pairUp } from '../../review/pairing'
import type { CastFinding } from './model-casts'

/** The earlier runs of a model whose findings stand in this run's unread parts, the latest first. */
export function fillingRuns({ runs }: Session, latest: RunEntry): string[] {
  const before = ({ fills_from }: RunEntry): RunEntry | undefined =>
    runs.find(({ id, model }) => id === fills_from && model !== null)
  const chain: string[] = []
  for (let run = before(latest); run && !chain.includes(run.id); run = before(run)) chain.push(run.id)
  return chain
}

/** A part that couldn't be read goes on showing what the latest run that read it found there. `unread` is what none has read. */
export function withUnreadPartsFilled(
  [latest, ...earlier]: { run: RunResult; findings: CastFinding[] }[],
  keyOf: KeyOf,
): { findings: CastFinding[]; unread: RunResult['rejected'] } {
  let [all, unread] = [latest?.findings ?? [], latest?.run.rejected ?? []]
  for (const { run, findings } of earlier) {
    const standing = findings.filter(
      ({ origin, source_refs: [lines] }) =>
        origin === 'run' && lines && unread.some((hole) => rangesMeet(hole, lines)),
    )
    const twins = pairUp(standing, all, keyOf, (_a, b, score) => score + (b.origin === 'run' ? 2 : 0))
    const added = standing.filter((finding) => twins.get(finding)?.origin !== 'run')
    const replaced = new Set(added.map((finding) => twins.get(finding)))
    all = [...all.filter((finding) => !replaced.has(finding)), ...added]
    unread = unread.filter((hole) => run.rejected.some((own) => rangesMeet(own, hole)))
  }
  return { findings: all, unread }
}

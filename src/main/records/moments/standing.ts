import type { RunResult } from '../../../shared/contracts/run'
import { rangesMeet, type UnitRange } from '../../../shared/contracts/source'
import type { Session } from '../../campaign/formats'
import type { Carrier } from '../../review/carry'
import type { Finding } from '../../review/finding'
import { type KeyOf, pairUp } from '../../review/pairing'
import { MOMENT, type MomentFields } from './fields'
import { proposalsOf } from './findings'

/** The runs of today's transcript and then those of earlier ones, each the latest first. */
export function momentRuns({ runs, source_digest }: Session): string[] {
  const latestFirst = runs.filter(({ kind }) => kind === MOMENT).toReversed()
  const age = (digest: string): number => Number(digest !== source_digest)
  return latestFirst.sort((a, b) => age(a.source_digest) - age(b.source_digest)).map(({ id }) => id)
}

/**
 * A proposal was paid for, so it stands until a later run has read its lines. One whose lines are gone is
 * given with none, until a later run has read anything.
 */
export function standingProposals(
  runs: RunResult[],
  carriers: ReadonlyMap<string, Carrier>,
  keyOf: KeyOf,
): Finding<MomentFields>[] {
  const standing: Finding<MomentFields>[] = []
  const later: { read: UnitRange[]; unread: UnitRange[] }[] = []
  const isReadAgain = ({ source_refs: [lines] }: Finding<MomentFields>): boolean =>
    later.some(({ read, unread }) => (lines ? meets(read, lines) && !meets(unread, lines) : read.length > 0))
  for (const run of runs) {
    const carrier = carriers.get(run.manifest.source.digest)
    const own = proposalsOf(run)
      .map((found) => (carrier ? { ...found, source_refs: carrier.linesOf(found) } : found))
      .filter((found) => !isReadAgain(found))
    const twins = pairUp(own.filter(hasLines), standing.filter(hasLines), keyOf)
    standing.push(...own.filter((found) => !twins.has(found)))
    const read = run.chunks.filter(({ chunk }) => !run.rejected.some((hole) => hole.chunk === chunk))
    later.push({ read: carrier?.place(read) ?? read, unread: carrier?.place(run.rejected) ?? run.rejected })
  }
  return standing
}

function meets(ranges: UnitRange[], lines: UnitRange): boolean {
  return ranges.some((range) => rangesMeet(range, lines))
}

function hasLines({ source_refs }: Finding<MomentFields>): boolean {
  return source_refs.length > 0
}

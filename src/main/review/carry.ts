import type { Claim } from '../../shared/contracts/decision'
import type { Unit, UnitRange } from '../../shared/contracts/source'
import { citedUnits } from '../../shared/wording/cast-words'
import { anchorAcross, placeRanges } from './anchor'
import type { TranscriptBridge } from './bridge'

/** Brings what a run found in an earlier transcript into today's. */
export interface Carrier {
  /** Empty if the claim's lines are gone, or are there more than once. */
  linesOf(claim: Claim): UnitRange[]
  place(ranges: readonly UnitRange[]): UnitRange[]
}

/** A finding is anchored as a decision on it would be, so that the two never part. */
export function carrierAcross(
  bridge: TranscriptBridge,
  oldUnits: readonly Unit[],
  units: readonly Unit[],
  spokenName?: (key: string) => string,
): Carrier {
  const undecided = { id: '', verdict: null, changed: null, note: null, decided_at: '', source_digest: '' }
  return {
    linesOf(claim) {
      const lines = citedUnits(oldUnits, claim.source_refs)
      const decision = { ...undecided, claim, lines, answers: [], apart_from: [] }
      return anchorAcross(decision, bridge, units, spokenName).source_refs
    },
    place: (ranges) => placeRanges(ranges, bridge.placer),
  }
}

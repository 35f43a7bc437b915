import { groupBy } from '../../shared/group-by'
import type { Unit } from '../../shared/contracts/source'

const SHARE_THAT_SETTLES_A_LABEL = 0.8

export interface LabelMatches {
  /** For each new label, the old one that clearly said the same words. */
  formerOf: Map<string, string>
  /** For each old label, the new one that is clearly the same voice, and no other's too. */
  successorOf: Map<string, string>
}

/** `pairs` are old and new units that hold the same words. */
export function matchLabels(pairs: readonly [Unit, Unit][]): LabelMatches {
  const labels = pairs.flatMap(([{ speaker: was }, { speaker: is }]) =>
    was === null || is === null ? [] : [{ was, is }],
  )
  const settled = (from: 'was' | 'is', to: 'was' | 'is'): [string, string][] =>
    [...groupBy(labels, (pair) => pair[from])].flatMap(([label, votes]) =>
      [...groupBy(votes, (pair) => pair[to])]
        .filter(([, some]) => some.length >= SHARE_THAT_SETTLES_A_LABEL * votes.length)
        .map(([other]): [string, string] => [label, other]),
    )
  const formerOf = new Map(settled('is', 'was'))
  return {
    formerOf,
    successorOf: new Map(settled('was', 'is').filter(([was, is]) => formerOf.get(is) === was)),
  }
}

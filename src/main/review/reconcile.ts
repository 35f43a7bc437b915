import type { Decision, Sighting } from '../../shared/contracts/decision'
import type { Anchored } from './anchor'
import { sameLines } from './pairing'

/** Two reviews of one session as one. Where both decided on the same thing, the later decision stands. */
export function reconcile(
  ours: readonly Anchored<unknown>[],
  theirs: readonly Anchored<unknown>[],
): { decisions: Decision[]; taken: number } {
  const kept = new Set(ours)
  const taken = theirs.filter((other) => {
    const rivals = ours.filter((own) => areAboutTheSame(own, other))
    const isLater = ({ decision }: Anchored<unknown>): boolean =>
      decision.decided_at >= other.decision.decided_at
    if (rivals.some(isLater)) return false
    for (const rival of rivals) kept.delete(rival)
    return true
  })
  return { decisions: [...kept, ...taken].map(({ decision }) => decision), taken: taken.length }
}

function areAboutTheSame(a: Anchored<unknown>, b: Anchored<unknown>): boolean {
  if (a.decision.id === b.decision.id) return true
  if (a.decision.claim.kind !== b.decision.claim.kind || a.misfit || b.misfit) return false
  // A spell that is cast twice on one line gives two findings, which only their ids tell apart.
  const [stemOfA, stemOfB] = [a, b].map(({ decision }) => decision.id.replace(/:\d+$/, ''))
  if (stemOfA === stemOfB) return false
  return sightingsOf(a).some((x) =>
    sightingsOf(b).some((y) => x.key === y.key && sameLines(x.source_refs, y.source_refs)),
  )
}

function sightingsOf({ decision, source_refs, answers }: Anchored<unknown>): Sighting[] {
  return [{ key: decision.claim.key, source_refs }, ...answers]
}

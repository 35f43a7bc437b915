import { casterLabel } from '../../../shared/wording/cast-words'
import type { RunResult } from '../../../shared/contracts/run'
import { rangesMeet } from '../../../shared/contracts/source'
import type { Finding } from '../../review/finding'
import { pairUp } from '../../review/pairing'
import type { SessionContext } from '../kind'
import { resolveCaster } from './casters'
import { type CastFields, spellKeyOf } from './fields'
import { findingsOf } from './findings'

type CastFinding = Finding<CastFields>

function extractorName(run: RunResult): string {
  return run.manifest.lanes.some((lane) => lane.llm_profile) ? 'the model' : 'the offline extractor'
}

/** The current run's findings, marked where the other extractor differs, with what only that one found. */
export function withSecondOpinion(
  current: RunResult,
  other: RunResult | null,
  context: SessionContext,
): CastFinding[] {
  const ours = findingsOf(current)
  if (!other) return ours

  const theirs = findingsOf(other).filter(({ origin }) => origin === 'run')
  const pairs = pairUp(
    ours,
    theirs,
    spellKeyOf(context.vocabulary.catalog),
    (a, _b, score) => score + (a.origin === 'run' ? 2 : 0),
  )
  const onlyTheirs = `Only ${extractorName(other)} took this as a cast`

  function disagreement(finding: CastFinding): string | null {
    const twin = pairs.get(finding)
    if (finding.origin !== 'run') return twin ? onlyTheirs : null
    if (!twin) {
      // What an extractor couldn't read, it has no opinion on.
      const unread = other?.rejected.some((hole) =>
        finding.source_refs.some((range) => rangesMeet(hole, range)),
      )
      return unread ? null : `Only ${extractorName(current)} took this as a cast`
    }
    const [mine, its] = [resolveCaster(finding, context), resolveCaster(twin, context)]
    const differs = its.name !== null && its.name !== mine.name
    return differs && other ? `The caster is ${casterLabel(its)}, says ${extractorName(other)}` : null
  }

  const paired = new Set(pairs.values())
  return [
    ...ours.map((finding) => ({ ...finding, disagreement: disagreement(finding) })),
    ...theirs
      .filter((finding) => !paired.has(finding))
      .map((finding): CastFinding => ({ ...finding, origin: 'other_extractor', disagreement: onlyTheirs })),
  ]
}

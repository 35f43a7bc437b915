import { casterLabel } from '../../../shared/cast-words'
import type { Caster } from '../../../shared/review'
import type { RunResult } from '../../../shared/run'
import { rangesMeet } from '../../../shared/source'
import type { SpellCast } from '../../../shared/spell-list'
import type { EffectiveCatalog } from '../../modules/dnd/catalog'
import { type Finding, findingsOf } from './findings'
import { pairUp } from './pairing'

export interface Opinion extends Finding {
  disagreement: string | null
}

function extractorName(run: RunResult): string {
  return run.manifest.lanes.some((lane) => lane.llm_profile) ? 'the model' : 'the offline extractor'
}

/** The current run's findings, marked where the other extractor differs, with what only that one found. */
export function withSecondOpinion(
  current: RunResult,
  other: RunResult | null,
  catalog: EffectiveCatalog,
  casterOf: (cast: SpellCast) => Caster,
): Opinion[] {
  const findings = findingsOf(current)
  if (!other) return findings.map((finding) => ({ ...finding, disagreement: null }))

  const sighted = (finding: Finding): Finding & SpellCast => ({ ...finding, ...finding.cast })
  const ours = findings.map(sighted)
  const theirs = findingsOf(other)
    .filter(({ origin }) => origin === 'run')
    .map(sighted)
  const pairs = pairUp(ours, theirs, catalog, (a, _b, score) => score + (a.origin === 'run' ? 2 : 0))
  const onlyTheirs = `Only ${extractorName(other)} took this as a cast`

  function disagreement(finding: Finding & SpellCast): string | null {
    const twin = pairs.get(finding)
    if (finding.origin !== 'run') return twin ? onlyTheirs : null
    if (!twin) {
      // What an extractor couldn't read, it has no opinion on.
      const unread = other?.rejected.some((hole) =>
        finding.source_refs.some((range) => rangesMeet(hole, range)),
      )
      return unread ? null : `Only ${extractorName(current)} took this as a cast`
    }
    const [mine, its] = [casterOf(finding.cast), casterOf(twin.cast)]
    const differs = its.name !== null && its.name !== mine.name
    return differs && other ? `The caster is ${casterLabel(its)}, says ${extractorName(other)}` : null
  }

  const paired = new Set(pairs.values())
  return [
    ...ours.map((finding) => ({ ...finding, disagreement: disagreement(finding) })),
    ...theirs
      .filter((finding) => !paired.has(finding))
      .map((finding): Opinion => ({ ...finding, origin: 'other_extractor', disagreement: onlyTheirs })),
  ]
}

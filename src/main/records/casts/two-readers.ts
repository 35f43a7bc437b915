import type { Standing } from '../../../shared/contracts/campaign'
import type { RunResult } from '../../../shared/contracts/run'
import { rangesMeet, type UnitRange } from '../../../shared/contracts/source'
import { casterLabel } from '../../../shared/wording/cast-words'
import { pairUp } from '../../review/pairing'
import type { SessionContext } from '../kind'
import { resolveCaster } from './casters'
import { spellKeyOf } from './fields'
import { type CastFinding, UNNAMED } from './model-casts'

export interface ReaderLists {
  offline: CastFinding[]
  model: CastFinding[]
  /** Where the model has no opinion. */
  unread: RunResult['rejected']
}

const NAMES = { offline: 'the offline extractor', model: 'the model' }

/** One record from two lists. What only the reader who doesn't stand has found is a suggestion. */
export function oneRecord(lists: ReaderLists, standing: Standing, context: SessionContext): CastFinding[] {
  const [lead, other] =
    standing === 'model' ? (['model', 'offline'] as const) : (['offline', 'model'] as const)
  const keyOf = spellKeyOf(context.vocabulary.catalog)
  const pairs = pairUp(
    lists[lead],
    lists[other],
    keyOf,
    (a, b, score) => score + 2 * Number(a.origin === 'run') + 2 * Number(b.origin === 'run'),
  )
  const paired = new Set(pairs.values())
  const isUnread = ({ source_refs }: CastFinding): boolean =>
    lists.unread.some((hole) => source_refs.some((range) => rangesMeet(hole, range)))

  function alone(finding: CastFinding, reader: keyof typeof NAMES): CastFinding {
    if (finding.origin !== 'run' || (reader === 'offline' && isUnread(finding))) return finding
    const isUnnamed = finding.disagreement === UNNAMED
    const counts = reader === lead || (standing === 'both' && !isUnnamed)
    const disagreement = isUnnamed
      ? `${UNNAMED}, and only the model took it as a cast`
      : `Only ${NAMES[reader]} took this as a cast`
    return { ...finding, origin: counts ? 'run' : 'other_extractor', disagreement }
  }
  /** Where one reader folded two castings that the other kept apart, each row has its own lines. */
  function ownLines(own: CastFinding, twin: CastFinding): UnitRange[] {
    const cites = ({ source_refs }: CastFinding, range: UnitRange): boolean =>
      source_refs.some((cited) => rangesMeet(cited, range))
    const siblings = lists[other].filter(
      (each) => each.origin === 'run' && !paired.has(each) && keyOf(each.key) === keyOf(own.key),
    )
    const kept = own.source_refs.filter(
      (range) => cites(twin, range) || !siblings.some((each) => cites(each, range)),
    )
    return kept.length > 0 ? kept : own.source_refs
  }
  function together(own: CastFinding, twin: CastFinding): CastFinding {
    if (twin.origin !== 'run') return alone(own, lead)
    if (own.origin !== 'run') return alone(twin, other)
    const [mine, its] = [resolveCaster(own, context), resolveCaster(twin, context)]
    const disagreement =
      its.name !== null && its.name !== mine.name
        ? `The caster is ${casterLabel(its)}, says ${NAMES[other]}`
        : null
    return { ...own, source_refs: ownLines(own, twin), disagreement, isAgreed: disagreement === null }
  }
  // A good model has read the offline extractor's faint suspicions, and passed them over.
  const isWorthShowing = (finding: CastFinding): boolean =>
    finding.origin !== 'suggestion' || isUnread(finding)
  return [
    ...lists[lead].map((finding) => {
      const twin = pairs.get(finding)
      return twin ? together(finding, twin) : alone(finding, lead)
    }),
    ...lists[other]
      .filter((finding) => !paired.has(finding) && isWorthShowing(finding))
      .map((finding) => alone(finding, other)),
  ]
}

import type { Standing } from '../../../shared/contracts/campaign'
import type { RunResult } from '../../../shared/contracts/run'
import { rangesMeet } from '../../../shared/contracts/source'
import type { Anchored } from '../../review/anchor'
import { type KeyOf, pairUp } from '../../review/pairing'
import { type CastFinding, UNNAMED } from './model-casts'

/** How a model did on the casts that are known to be true. */
export interface ExamMarks {
  asked: number
  found: number
  /** The model's own casts, and those of them that no line names. */
  claimed: number
  unnamed: number
}

/** At this confidence the offline extractor is right about 94 times in 100. */
export const SURE = 0.85

/** The questions are the accepted casts, and the sure ones that nobody has decided on, in the parts that the model read. */
export function marksOf(
  run: RunResult,
  { model, offline }: { model: CastFinding[]; offline: CastFinding[] },
  decisions: readonly Anchored<unknown>[],
  keyOf: KeyOf,
): ExamMarks {
  const judged = decisions.filter(({ decision }) => decision.verdict !== null)
  const sure = offline.filter(({ origin, fields }) => origin === 'run' && (fields.confidence ?? 0) >= SURE)
  const decidedOn = pairUp(
    sure,
    judged.flatMap(({ answers }) => answers),
    keyOf,
  )
  const accepted = judged.flatMap(({ decision, source_refs }) =>
    decision.verdict === 'accept' ? { key: decision.claim.key, source_refs } : [],
  )
  const questions = [...accepted, ...sure.filter((finding) => !decidedOn.has(finding))].filter(
    ({ source_refs: [lines] }) => lines && !run.rejected.some((hole) => rangesMeet(hole, lines)),
  )
  const claims = model.filter(({ origin }) => origin === 'run')
  const unnamed = claims.filter(({ disagreement }) => disagreement === UNNAMED).length
  return {
    asked: questions.length,
    found: pairUp(questions, claims, keyOf).size,
    claimed: claims.length,
    unnamed,
  }
}

const [GOOD_SHARE, POOR_SHARE] = [0.88, 0.5]
const ODDS_TO_DECIDE = 9
const ENOUGH_TO_DECIDE = 20
const FEWEST_UNNAMED = 5

/** Wald's sequential test, between a model that finds nearly all casts and one that finds half. */
export function standingBy({ asked, found, claimed, unnamed }: ExamMarks): Standing {
  // A model that calls everything a cast would find them all.
  if (unnamed >= FEWEST_UNNAMED && 2 * unnamed > claimed) return 'offline'
  const evidence =
    found * Math.log(GOOD_SHARE / POOR_SHARE) +
    (asked - found) * Math.log((1 - GOOD_SHARE) / (1 - POOR_SHARE))
  if (asked < ENOUGH_TO_DECIDE && Math.abs(evidence) < Math.log(ODDS_TO_DECIDE)) return 'both'
  return evidence > 0 ? 'model' : 'offline'
}

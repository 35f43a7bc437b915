import { nameKey } from '../../../shared/text/names'
import { lookUpParty, type Party } from '../../../shared/contracts/party'
import { rangesMeet, type UnitRange } from '../../../shared/contracts/source'
import type { Labels } from './labels'

export interface Prediction {
  spell: string
  caster: string | null
  confidence: number | null
  source_refs: UnitRange[]
}

/** What became of one prediction or one label. A `suggested` label was missed, but is among the suggestions. */
export interface MatchOutcome {
  kind: 'right' | 'false' | 'missed' | 'suggested'
  spell: string
  caster: string | null
  confidence: number | null
  /** Null for a label that has no lines. */
  lines: UnitRange | null
}

export interface Figures {
  precision: number
  recall: number
  f1: number
  true_positives: number
  false_positives: number
  false_negatives: number
  recall_with_suggestions: number
}

export interface CalibrationBand {
  from: number
  to: number
  casts: number
  mean_confidence: number
  share_right: number
}

interface Scoring {
  labels: Labels
  party: Party
  /** The catalog's name for a spell, or null. */
  resolve: (name: string) => string | null
}

interface LabelledCast {
  spell: string
  caster: string | null
  lines: UnitRange | null
  doubtful: boolean
}

const WIDEST_RANGE = 80
const LINE_SLACK = 2
const BANDS = [0, 0.5, 0.6, 0.7, 0.8, 0.85, 0.95, 1]

export function score(casts: Prediction[], suggestions: Prediction[], scoring: Scoring): MatchOutcome[] {
  const party = lookUpParty(scoring.party)
  const byCharacter = scoring.labels.scope === 'characters'
  const resolved = <T extends { spell: string; caster?: string | null }>(
    item: T,
  ): T & { caster: string | null } => ({
    ...item,
    spell: scoring.resolve(item.spell) ?? item.spell,
    caster: party.characterNamed(item.caster ?? '')?.name ?? item.caster ?? null,
  })
  // The surest first, so that of two claims on one label it is the less sure that counts as false.
  const counted = (predictions: Prediction[]): Prediction[] =>
    predictions
      .filter(({ caster }) => !byCharacter || party.characterNamed(caster ?? ''))
      .map(resolved)
      .sort((a, b) => (b.confidence ?? 0) - (a.confidence ?? 0))
  const labels = scoring.labels.casts.map((label): LabelledCast => ({
    ...resolved(label),
    lines: 'lines' in label ? { start_unit_id: label.lines[0], end_unit_id: label.lines[1] } : null,
    doubtful: 'doubtful' in label && label.doubtful === true,
  }))

  const open = new Set(labels.filter(({ doubtful }) => !doubtful))
  const claim = (prediction: Prediction): LabelledCast | undefined => {
    const label = [...open].find((each) => matchesLabel(prediction, each))
    if (label) open.delete(label)
    return label
  }
  const outcomes: MatchOutcome[] = []
  for (const cast of counted(casts)) {
    const right = claim(cast) !== undefined
    if (!right && labels.some((label) => label.doubtful && matchesLabel(cast, label))) continue
    const { spell, caster, confidence, source_refs } = cast
    outcomes.push({
      kind: right ? 'right' : 'false',
      spell,
      caster,
      confidence,
      lines: source_refs[0] ?? null,
    })
  }
  const unfound = [...open]
  counted(suggestions).forEach(claim)
  for (const label of unfound) {
    const { spell, caster, lines } = label
    outcomes.push({ kind: open.has(label) ? 'missed' : 'suggested', spell, caster, confidence: null, lines })
  }
  return outcomes
}

function matchesLabel(prediction: Prediction, { spell, caster, lines }: LabelledCast): boolean {
  if (nameKey(prediction.spell) !== nameKey(spell)) return false
  if (!lines) return prediction.caster === caster
  const widened = {
    start_unit_id: lines.start_unit_id - LINE_SLACK,
    end_unit_id: lines.end_unit_id + LINE_SLACK,
  }
  return prediction.source_refs.some(
    (range) => range.end_unit_id - range.start_unit_id < WIDEST_RANGE && rangesMeet(range, widened),
  )
}

export function ratio(part: number, whole: number): number {
  return whole === 0 ? 0 : Math.round((part / whole) * 10_000) / 10_000
}

/** Counts are summed before they are divided. */
export function figuresOf(outcomes: readonly MatchOutcome[]): Figures {
  const count = (kind: MatchOutcome['kind']): number =>
    outcomes.filter((outcome) => outcome.kind === kind).length
  const [right, wrong, suggested] = [count('right'), count('false'), count('suggested')]
  const unfound = count('missed') + suggested
  return {
    precision: ratio(right, right + wrong),
    recall: ratio(right, right + unfound),
    f1: ratio(2 * right, 2 * right + wrong + unfound),
    true_positives: right,
    false_positives: wrong,
    false_negatives: unfound,
    recall_with_suggestions: ratio(right + suggested, right + unfound),
  }
}

export function calibrationOf(outcomes: readonly MatchOutcome[]): CalibrationBand[] {
  return BANDS.slice(1).flatMap((to, index) => {
    const from = BANDS[index] ?? 0
    const inBand = outcomes.filter(({ confidence: c }) => c !== null && c >= from && (c < to || to === 1))
    if (inBand.length === 0) return []
    const total = inBand.reduce((sum, { confidence }) => sum + (confidence ?? 0), 0)
    const right = inBand.filter(({ kind }) => kind === 'right').length
    const casts = inBand.length
    return [{ from, to, casts, mean_confidence: ratio(total, casts), share_right: ratio(right, casts) }]
  })
}

import { counted } from '../../../shared/text/names'
import type { Evaluation, EvaluationError, LaneEvaluation } from '.'
import type { ModelFigures } from './model-figures'
import type { Figures } from './score'

const FIGURE_HEADINGS = ['Right', 'False', 'Missed', 'Precision', 'Recall', 'F1']

/** The totals come last, where a terminal leaves them in view. */
export function evaluationText(evaluation: Evaluation): string {
  const lanes = [evaluation, ...evaluation.other_lanes]
  return lanes.map((lane) => (lanes.length > 1 ? `Lane ${lane.lane}\n\n` : '') + laneText(lane)).join('\n\n')
}

function laneText(lane: LaneEvaluation): string {
  const bands = lane.calibration.map(({ from, to, casts, share_right }) => [
    `${from.toFixed(2)} to ${to.toFixed(2)}`,
    String(casts),
    share_right.toFixed(2),
  ])
  const totals = [
    `Precision ${lane.precision.toFixed(3)}, recall ${lane.recall.toFixed(3)}, F1 ${lane.f1.toFixed(3)} over ${counted(lane.by_file.length, 'file')}: ${lane.true_positives} right, ${lane.false_positives} false, ${lane.false_negatives} missed.`,
    lane.suggestions.most > 0 &&
      `With suggestions, recall is ${lane.recall_with_suggestions.toFixed(3)} (${lane.suggestions.mean} a file, ${lane.suggestions.most} at most).`,
    lane.rejected_chunks > 0 &&
      `${counted(lane.rejected_chunks, 'chunk')} couldn't be read; casts there count as missed.`,
    lane.model && modelText(lane.model),
  ]
  return [
    lane.errors?.map(errorText).join('\n'),
    alignColumns(
      ['Spell', ...FIGURE_HEADINGS],
      lane.by_spell.map((row) => [row.spell, ...figureCells(row)]),
    ),
    alignColumns(
      ['File', ...FIGURE_HEADINGS],
      lane.by_file.map((row) => [row.file, ...figureCells(row)]),
    ),
    alignColumns(['Confidence', 'Casts', 'Share right'], bands),
    totals.filter(Boolean).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n')
}

function figureCells({
  true_positives,
  false_positives,
  false_negatives,
  precision,
  recall,
  f1,
}: Figures): string[] {
  const counts = [true_positives, false_positives, false_negatives]
  return [...counts.map(String), ...[precision, recall, f1].map((share) => share.toFixed(2))]
}

/** A name, then numbers aligned on the right. Empty without rows. */
function alignColumns(headings: string[], rows: string[][]): string {
  if (rows.length === 0) return ''
  const all = [headings, ...rows]
  const widths = headings.map((_, column) => Math.max(...all.map((row) => row[column]?.length ?? 0)))
  const pad = (cell: string, column: number): string =>
    cell[column === 0 ? 'padEnd' : 'padStart'](widths[column] ?? 0)
  return all.map((row) => row.map(pad).join('  ')).join('\n')
}

function errorText({ file, kind, spell, caster, lines, quote }: EvaluationError): string {
  const place = lines ? `${file}:${lines.start_unit_id}` : file
  const what = kind === 'suggested' ? 'missed, but suggested' : kind
  return `${place} ${what}: ${spell}${caster ? ` by ${caster}` : ''}${quote ? `\n    ${quote}` : ''}`
}

function modelText({
  chunks,
  accepted_by_attempt,
  unknown_name_rejections,
  usage,
  cost,
}: ModelFigures): string {
  const attempts = accepted_by_attempt.map((count, n) => `${count} at attempt ${n + 1}`).join(', ')
  const tokens = usage.paid_tokens === null ? '' : `, ${counted(usage.paid_tokens, 'token')} paid for`
  return [
    `Accepted of ${counted(chunks, 'chunk')}: ${attempts}.`,
    `${counted(unknown_name_rejections, 'reply was', 'replies were')} rejected for an unknown spell name.`,
    `${counted(usage.requests, 'request')}${tokens}${cost === null ? '' : `, at a cost of ${cost.toFixed(4)}`}.`,
  ].join('\n')
}

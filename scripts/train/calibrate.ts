import type { Outcome } from '../../src/main/app/evaluate/score'
import { calibrated, logOdds, type Weights } from '../../src/main/modules/dnd/extract/rules/weigh'

export const UNCALIBRATED: Weights['calibration'] = { slope: 1, offset: 0 }

/** A logistic fit of being right to the uncalibrated confidence of casts from sessions that were held out. */
export function calibrate(outcomes: Outcome[]): Weights['calibration'] {
  const casts = outcomes.flatMap(({ kind, confidence }) =>
    confidence === null ? [] : [{ kind, confidence }],
  )
  const line = { ...UNCALIBRATED }
  for (let step = 0; step < 1500; step++) {
    const before = { ...line }
    for (const { kind, confidence } of casts) {
      const error = ((kind === 'right' ? 1 : 0) - calibrated(confidence, before)) / casts.length
      line.slope += 0.5 * error * logOdds(confidence)
      line.offset += 0.5 * error
    }
  }
  return { slope: Math.round(line.slope * 100) / 100, offset: Math.round(line.offset * 100) / 100 }
}

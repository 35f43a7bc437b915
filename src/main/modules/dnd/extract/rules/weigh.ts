import type { Candidate, Reading } from './candidates'
import { chancesOf, oddsOf } from './chances'
import { featuresOf, repeatFeatures } from './features'
import { type Objection, objectionTo } from './objections'
import { readSurroundings, type Surroundings } from './surroundings'
import type { Thread } from './threads'

/** What `scripts/train` learns. */
export interface Weights {
  /** From the log odds of a cast to the log odds that a careful listener would have logged it. */
  calibration: { slope: number; offset: number }
  /** A homebrew name that is one of these is treated as an everyday word. */
  common_words: string
  features: Record<string, number>
}

export interface Weighed {
  candidate: Candidate
  around: Surroundings
  /** That this very mention is a cast. Two mentions of one cast share its chance. */
  chance: number
  objection: Objection | null
}

/** What a mention that a rule objects to can be given at most: enough for a suggestion. */
const OBJECTED_SCORE = -2

/** A mention's own features, and those of each step to it, laid out as `Odds` is. */
export function describe(
  reading: Reading,
  thread: Thread,
): { candidate: Candidate; around: Surroundings; own: string[]; steps: string[][] }[] {
  return thread.candidates.map((candidate, index) => {
    const around = readSurroundings(reading.transcript, reading.table, candidate)
    return {
      candidate,
      around,
      own: featuresOf(reading, thread, index, around),
      steps: repeatFeatures(thread.candidates.slice(0, index), candidate, around),
    }
  })
}

export function weigh(reading: Reading, thread: Thread, weights: ReadonlyMap<string, number>): Weighed[] {
  const sum = (features: string[]): number =>
    features.reduce((total, name) => total + (weights.get(name) ?? 0), 0)
  const described = describe(reading, thread)
  const objections = described.map(({ candidate, around }) => objectionTo(reading, candidate, around))
  const chances = chancesOf(
    described.map(({ own, steps }, index) => {
      const score = sum(own)
      const most = objections[index] ? OBJECTED_SCORE : Infinity
      let odds = 0
      return steps.map((step, from) =>
        step === steps[from - 1] ? odds : (odds = oddsOf(Math.min(most, score + sum(step)))),
      )
    }),
  )
  return described.map(({ candidate, around }, index) => ({
    candidate,
    around,
    chance: chances[index] ?? 0,
    objection: objections[index] ?? null,
  }))
}

export function calibrated(chance: number, { slope, offset }: Weights['calibration']): number {
  return 1 / (1 + Math.exp(-(slope * logOdds(chance) + offset)))
}

export function logOdds(chance: number): number {
  const bounded = Math.min(0.995, Math.max(0.001, chance))
  return Math.log(bounded / (1 - bounded))
}

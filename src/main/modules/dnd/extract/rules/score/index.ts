import type { Candidate, Survey } from '../candidates'
import { Measures, measuresOf } from './measures'
import { chanceBy, type Forest } from './trees'
import { wordingOf } from './wording'

/** What `scripts/train` learns. */
export interface Weights {
  /** The words of table talk, the commonest first. */
  common_words: string
  /** For each sparse feature, its weight in each of the two logistic models of `Leaning`. */
  wording: Record<string, number[]>
  forest: Forest
}

/** What the wording alone says, as log odds. */
export interface Leaning {
  /** That these very words declare a cast. */
  declares: number
  /** That they are part of a casting: its declaration, or an echo of it. */
  belongs: number
}

export interface Scored {
  candidate: Candidate
  start: number
  end: number
  /** That these very words declare a cast. The mentions of one casting share its chance. */
  chance: number
}

/** A candidate whose wording gives lower log odds than this is dropped before the trees score it. */
const LEAST_LEANING = -6

export function isWorthWeighing({ posting }: Candidate, { belongs }: Leaning): boolean {
  return posting !== null || belongs > LEAST_LEANING
}

export function leaningOf(wording: readonly string[], weights: ReadonlyMap<string, number[]>): Leaning {
  const leaning = { declares: 0, belongs: 0 }
  for (const feature of wording) {
    const pair = weights.get(feature)
    leaning.declares += pair?.[0] ?? 0
    leaning.belongs += pair?.[1] ?? 0
  }
  return leaning
}

export function allMeasures(survey: Survey, candidate: Candidate, { declares, belongs }: Leaning): Measures {
  return measuresOf(survey, candidate).set('wording declares', declares).set('wording belongs', belongs)
}

/** Gives the candidates that are worth weighing, in order. */
export function scorerOf(weights: Weights): (survey: Survey) => Scored[] {
  const wording = new Map(Object.entries(weights.wording))
  return (survey) =>
    survey.candidates.flatMap((candidate) => {
      const leaning = leaningOf(wordingOf(survey, candidate), wording)
      if (!isWorthWeighing(candidate, leaning)) return []
      const { start, end } = candidate
      return [
        { candidate, start, end, chance: chanceBy(weights.forest, allMeasures(survey, candidate, leaning)) },
      ]
    })
}

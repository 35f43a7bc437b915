import { sumBy } from 'es-toolkit'
import {
  figuresOf,
  type MatchOutcome,
  type Prediction,
  ratio,
  score,
} from '../../src/main/app/evaluate/score'
import type { EffectiveCatalog } from '../../src/main/modules/dnd/catalog'
import { surveyOf } from '../../src/main/modules/dnd/extract/rules/candidates'
import { lexiconOf } from '../../src/main/modules/dnd/extract/rules/candidates/vocabulary'
import { type Findings, findingsOf } from '../../src/main/modules/dnd/extract/rules/decide'
import { scorerOf, type Weights } from '../../src/main/modules/dnd/extract/rules/score'
import type { Session } from './corpus'

export type Extract = (session: Session) => Findings

export interface Measurement {
  session: Session
  outcomes: MatchOutcome[]
  suggestions: number
}

/** The extractor as a run uses it, with each session's own fold of `weights`. */
export function extractorOf(catalog: EffectiveCatalog, weights: Weights[]): Extract {
  const vocabulary = lexiconOf(catalog, weights[0]?.common_words ?? '')
  const scorers = weights.map(scorerOf)
  return ({ units, party, fold }) => {
    const survey = surveyOf(units, vocabulary, party)
    return findingsOf(survey, scorers[fold % scorers.length]?.(survey) ?? [])
  }
}

/** By the scoring of `notarius evaluate`: against an episode's log, or else against the labels by line. */
export function measure(session: Session, catalog: EffectiveCatalog, extract: Extract): Measurement {
  const { casts, suggestions } = extract(session)
  const predictions = (found: Findings[keyof Findings]): Prediction[] =>
    found.map(({ item }) => ({ ...item, spell: item.spell ?? item.heard ?? '' }))
  const labels = session.log
    ? { scope: 'characters' as const, casts: session.log }
    : { casts: session.labels ?? [] }
  const outcomes = score(predictions(casts), predictions(suggestions), {
    labels,
    party: session.party,
    resolve: catalog.lookup,
  })
  return { session, outcomes, suggestions: suggestions.length }
}

/** Of the certain labels that were named in one way, how many there are and how many were found. */
export function foundBy(measurements: Measurement[], how: string): { casts: number; found: number } {
  const found = measurements.flatMap(({ session, outcomes }) => {
    const unfound = new Set(outcomes.filter(({ kind }) => kind === 'missed' || kind === 'suggested'))
    return (session.log ? [] : (session.labels ?? []))
      .filter((label) => !label.doubtful && label.how === how)
      .map(({ spell, lines }) => {
        const miss = [...unfound].find(
          (each) => each.spell === spell && each.lines?.start_unit_id === lines[0],
        )
        return !(miss && unfound.delete(miss))
      })
  })
  return { casts: found.length, found: found.filter(Boolean).length }
}

export function rowOf(measurements: Measurement[]): Record<string, number | string> {
  const outcomes = measurements.flatMap((each) => each.outcomes)
  const figures = figuresOf(outcomes)
  const sure = outcomes.filter(({ confidence }) => (confidence ?? 0) >= 0.85)
  const garbled = foundBy(measurements, 'garbled')
  const rounded = (share: number): number => Math.round(share * 1000) / 1000
  return {
    sessions: measurements.length,
    casts: figures.true_positives + figures.false_negatives,
    precision: rounded(figures.precision),
    recall: rounded(figures.recall),
    f1: rounded(figures.f1),
    garbled: `${garbled.found}/${garbled.casts}`,
    suggested: rounded(figures.recall_with_suggestions),
    suggestions:
      Math.round(
        ratio(
          sumBy(measurements, ({ suggestions }) => suggestions),
          measurements.length,
        ) * 10,
      ) / 10,
    'right at 0.85': rounded(ratio(sure.filter(({ kind }) => kind === 'right').length, sure.length)),
  }
}

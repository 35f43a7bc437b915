import { type Outcome, type Prediction, score } from '../../src/main/app/evaluate/score'
import { findCasts, type Found } from '../../src/main/modules/dnd/extract/rules/findings'
import type { Weights } from '../../src/main/modules/dnd/extract/rules/weigh'
import { lookUpParty } from '../../src/shared/party'
import type { SpellCast } from '../../src/shared/spell-list'
import { type Condition, CONDITIONS } from './conditions'
import type { Session } from './corpus'
import type { Learner } from './examples'

export interface Measurement {
  outcomes: Outcome[]
  suggestions: number
}

/** Runs the extractor on a copy of a session, and scores it against the original's labels. */
export function measure(
  session: Session,
  condition: Condition,
  learner: Learner,
  weights: Weights,
): Measurement {
  const copy = CONDITIONS[condition](session)
  const { casts, suggestions } = findCasts(copy.units, learner.vocabulary, copy.party, weights)
  const party = lookUpParty(session.party)
  const speakers = new Map(
    copy.units.map(({ speaker }, index) => [speaker, copy.origins[index].speaker ?? '']),
  )

  // Where the copy has no party, the caster is taken from the original, as a user's speaker map would give it.
  const casterOf = ({ unitId, item }: Found<Pick<SpellCast, 'caster'>>): string | null => {
    if (copy.party === session.party) return item.caster
    if (item.caster !== null && !speakers.has(item.caster)) return item.caster
    const label = item.caster === null ? copy.origins[unitId - 1].speaker : speakers.get(item.caster)
    return party.playedBy(label ?? '')?.name ?? null
  }
  const predictions = (found: Found<Omit<Prediction, 'spell'> & { spell: string | null }>[]): Prediction[] =>
    found.map((each) => ({
      spell: each.item.spell ?? '',
      caster: casterOf(each),
      confidence: each.item.confidence,
      source_refs: each.item.source_refs.map((range) => ({
        start_unit_id: copy.origins[range.start_unit_id - 1].id,
        end_unit_id: copy.origins[range.end_unit_id - 1].id,
      })),
    }))
  const scoring = { labels: session.labels, party: session.party, resolve: learner.catalog.lookup }
  return {
    outcomes: score(predictions(casts), predictions(suggestions), scoring),
    suggestions: suggestions.length,
  }
}

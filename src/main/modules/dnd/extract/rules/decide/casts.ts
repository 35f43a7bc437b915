import type { Candidate, Survey } from '../candidates'
import type { Scored } from '../score'
import { type Objection, restates } from '../score/rulings'
import {
  asSuggestion,
  groupsOf,
  type MentionGroup,
  ruledChance,
  type RuledMention,
  secondCastingsIn,
} from './groups'

/** One suspected casting. */
export interface Judgement {
  /** Its likeliest mention. */
  candidate: Candidate
  /** The other mentions that seem to be of the same casting. */
  restatements: Candidate[]
  chance: number
  objection: Objection | null
  isCast: boolean
}

/** The threshold that maximises F1 is about half the best F1. */
const CAST_CHANCE = 0.32
const LEAST_SUGGESTED = 0.05
/** A mention that is less likely than this adds to a cast's chance, but isn't cited. */
const LEAST_CITED = 0.03
const SPELT_BONUS = 0.3
const NEIGHBOURS = 12

/** Makes one judgement of each casting, in the order of the source. */
export function judge(survey: Survey, scored: Scored[]): Judgement[] {
  const all = groupsOf(survey, scored).flatMap((group): Judgement[] => {
    const chance = ruledChance(survey, group)
    if (chance < LEAST_SUGGESTED) return []
    if (chance < CAST_CHANCE) return [judgementOf(survey, group, chance)]
    const seconds = secondCastingsIn(survey, group)
    return [
      judgementOf(survey, group, chance),
      ...seconds.map((second): Judgement => ({
        ...judgementOf(survey, second, asSuggestion(second.chance)),
        objection: 'the same casting',
      })),
    ]
  })
  return withOneSpellToAPhrase(all.sort((a, b) => a.candidate.start - b.candidate.start))
}

function judgementOf(survey: Survey, { head, echoes }: MentionGroup, chance: number): Judgement {
  return {
    candidate: head.candidate,
    restatements: echoes
      .filter((echo) => isWorthCiting(survey, head, echo))
      .map(({ candidate }) => candidate),
    chance,
    objection: head.objection,
    isCast: chance >= CAST_CHANCE,
  }
}

function isWorthCiting(
  survey: Survey,
  head: Scored,
  { candidate, objection, chance }: RuledMention,
): boolean {
  // A line that spells out another name proves nothing of this spell.
  if (objection || candidate.guess?.isOtherName) return false
  return chance >= LEAST_CITED || (candidate.firm && restates(survey, head.candidate, candidate))
}

/** The same words stand for one spell only, so the others that they may be are at most suggestions. */
function withOneSpellToAPhrase(all: Judgement[]): Judgement[] {
  return all.flatMap((judgement, index) => {
    const { start, end } = judgement.candidate
    const winners = all
      .slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS)
      .filter((other) => other.candidate.name.spell !== judgement.candidate.name.spell)
      .filter(
        (other) => other.candidate.start < end && start < other.candidate.end && beats(other, judgement),
      )
    if (winners.length === 0) return judgement
    const isSettled = winners.some(({ isCast, candidate }) => isCast && !candidate.guess)
    return isSettled ? [] : { ...judgement, isCast: false, chance: asSuggestion(judgement.chance) }
  })
}

/** Of two rival readings, one always wins. A rule may give both the same chance, and then the sound decides. */
function beats(a: Judgement, b: Judgement): boolean {
  const closenessOf = ({ candidate }: Judgement): number => candidate.guess?.closeness ?? 1
  const lead = strengthOf(a) - strengthOf(b) || closenessOf(a) - closenessOf(b)
  return lead === 0 ? a.candidate.name.spell < b.candidate.name.spell : lead > 0
}

/** A guess must be far likelier to beat a name that is spelt out. */
function strengthOf({ candidate, chance }: Judgement): number {
  return chance + (candidate.distinct && !candidate.guess ? SPELT_BONUS : 0)
}

import { groupBy } from '../../../../../../shared/group-by'
import { type Candidate, neighboursOf, type Survey } from '../candidates'
import { COMMON } from '../candidates/vocabulary'
import type { Scored } from '../score'
import { isPlain, type Objection, objectionTo, restates } from '../score/rulings'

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
/** The least chance of a mention that a rule accepts, and the greatest chance of one that a rule objects to. */
const RULED = { posted: 0.99, plain: 0.4, objected: 0.25 }
/** How many words apart the mentions of one casting may be. Cantrips and reactions are cast again sooner. */
const ONE_CASTING = { close: 200, quick: 250, other: 1400 }
/** A mention with at least this chance is a separate casting, even when it is that near to another. */
const OWN_CHANCE = { close: 0.75, further: 0.55 }
/** A mention that is less likely than this adds to a cast's chance, but isn't cited. */
const LEAST_CITED = 0.03
/** Words that are written as a name must sound this much like a spell to be taken for it unasked. */
const LEAST_LIKE_A_NAME = 0.92
const SPELT_BONUS = 0.3
const NEIGHBOURS = 12

/** Makes one judgement of each casting, in the order of the source. */
export function judge(survey: Survey, scored: Scored[]): Judgement[] {
  const all = [...groupBy(scored, ({ candidate }) => candidate.name.spell).values()]
    .flatMap((mentions) => judgeSpell(survey, mentions))
    .sort((a, b) => a.candidate.start - b.candidate.start)
  // The same words stand for one spell only, so the others that they may be are at most suggestions.
  return all.flatMap((judgement, index) => {
    const { start, end } = judgement.candidate
    const winner = all
      .slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS)
      .find(
        (other) =>
          other.candidate.start < end &&
          start < other.candidate.end &&
          strengthOf(other) > strengthOf(judgement),
      )
    if (!winner) return judgement
    const isSettled = winner.isCast && !winner.candidate.guess
    return isSettled
      ? []
      : { ...judgement, isCast: false, chance: Math.min(judgement.chance, RULED.objected) }
  })
}

/** Ranks rival readings of the same words. A guess must be far likelier to beat a name that is spelt out. */
function strengthOf({ candidate, chance }: Judgement): number {
  return chance + (candidate.distinct && !candidate.guess ? SPELT_BONUS : 0)
}

/** Non-maximum suppression: the likeliest mention takes the weaker ones around it, and their chances with them. */
function judgeSpell(survey: Survey, mentions: Scored[]): Judgement[] {
  const judgements: Judgement[] = []
  const taken = new Set<Scored>()
  const objections = new Map(mentions.map((mention) => [mention, objectionTo(survey, mention.candidate)]))
  const rankOf = (mention: Scored): number =>
    mention.candidate.posting
      ? 2
      : objections.get(mention) || mention.candidate.guess?.isOtherName
        ? Math.min(mention.chance, RULED.objected)
        : mention.chance
  for (const mention of mentions.toSorted((a, b) => rankOf(b) - rankOf(a))) {
    if (taken.has(mention)) continue
    const { candidate } = mention
    const { before, after } = neighboursOf(mentions, mention, NEIGHBOURS)
    const echoes = [...before, ...after].filter(
      (other) => !taken.has(other) && isOfOneCasting(survey, mention, other),
    )
    const group = [mention, ...echoes]
    for (const each of group) taken.add(each)
    const objection = objections.get(mention) ?? null
    const standing = group.filter((each) => !objections.get(each))
    let chance = 1 - standing.reduce((none, each) => none * (1 - each.chance), 1)
    if (candidate.posting) chance = RULED.posted
    else if (objection || mayBeHomebrew(survey, candidate))
      chance = Math.min(Math.max(chance, mention.chance), RULED.objected)
    else if (standing.some((each) => isPlain(survey, each.candidate))) chance = Math.max(chance, RULED.plain)
    const restatements = echoes
      .filter(
        (other) =>
          !objections.get(other) &&
          (other.chance >= LEAST_CITED || restates(survey, candidate, other.candidate)),
      )
      .filter((other) => other.candidate.firm || other.chance >= LEAST_CITED)
      // A line that spells out another name proves nothing of this spell.
      .filter((other) => !other.candidate.guess?.isOtherName)
      .map((other) => other.candidate)
    if (chance >= LEAST_SUGGESTED)
      judgements.push({ candidate, restatements, chance, objection, isCast: chance >= CAST_CHANCE })
  }
  return judgements
}

function isOfOneCasting(survey: Survey, likelier: Scored, other: Scored): boolean {
  const [a, b] = [likelier.candidate, other.candidate]
  if (restates(survey, a, b)) return true
  if (b.posting) return false
  const apart = Math.abs(a.start - b.start)
  if (apart >= (a.kind === 'cantrip' || a.kind === 'reaction' ? ONE_CASTING.quick : ONE_CASTING.other))
    return false
  // An explicit declaration is a separate casting, unless it restates an earlier one.
  if (b.declared && a.declared && other.chance >= OWN_CHANCE.further) return false
  const arePlain = isPlain(survey, a) && isPlain(survey, b)
  if (arePlain && (apart < ONE_CASTING.close || a.who.caster !== b.who.caster)) return false
  return other.chance < (apart < ONE_CASTING.close ? OWN_CHANCE.close : OWN_CHANCE.further)
}

/** "I cast Wall of Bees": everyday words with capitals, not very like a spell, and one that nobody else names. */
function mayBeHomebrew(
  { stream, firmBySpell, vocabulary }: Survey,
  { guess, form, start, end, name }: Candidate,
): boolean {
  if (form !== 'misheard' || (guess?.closeness ?? 1) >= LEAST_LIKE_A_NAME) return false
  const isWrittenAsName = end - start > 1 && stream.isCapital(start) && stream.isCapital(end - 1)
  const isNamedElsewhere = firmBySpell.get(name.spell)?.some((other) => !other.guess) ?? false
  return isWrittenAsName && !isNamedElsewhere && vocabulary.rank(stream.word(start)) < COMMON
}

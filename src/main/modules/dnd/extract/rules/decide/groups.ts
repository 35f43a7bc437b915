import { groupBy } from '../../../../../../shared/group-by'
import { type Candidate, neighboursOf, type Survey } from '../candidates'
import { COMMON } from '../candidates/vocabulary'
import type { Scored } from '../score'
import { isDoubled, isPlain, type Objection, objectionTo, restates } from '../score/rulings'

/** A mention, with what the rules have against it. */
export interface RuledMention extends Scored {
  objection: Objection | null
}

/** The mentions that the rules take for one casting. */
export interface MentionGroup {
  /** The likeliest. */
  head: RuledMention
  echoes: RuledMention[]
  /** That any of them declares a cast. */
  chance: number
}

/** The least chance of a mention that a rule accepts, and the greatest chance of one that a rule objects to. */
const RULED = { posted: 0.99, plain: 0.4, objected: 0.25 }
/** How many words apart the mentions of one casting may be. Cantrips and reactions are cast again sooner. */
const ONE_CASTING = { close: 200, quick: 250, other: 4000 }
/** A mention with at least this chance is a separate casting, even when it is that near to another. */
const OWN_CHANCE = { close: 0.75, further: 0.55, otherPlayer: 0.25 }
/** Mentions that are fewer blows and turns apart than this, and fewer words, are of one moment of play. */
const ONE_MOMENT = { turns: 6, words: 700 }
const LEAST_SECOND = 0.1
/** Words that are written as a name must sound this much like a spell to be taken for it unasked. */
const LEAST_LIKE_A_NAME = 0.92
const NEIGHBOURS = 12

export function groupsOf(survey: Survey, scored: Scored[]): MentionGroup[] {
  const mentions = scored.map((each) => ({ ...each, objection: objectionTo(survey, each.candidate) }))
  return [...groupBy(mentions, ({ candidate }) => candidate.name.spell).values()].flatMap((each) =>
    gather(survey, each, isOfOneCasting),
  )
}

/** The chance that a row may have at most, if a rule keeps it from being a cast. */
export function asSuggestion(chance: number): number {
  return Math.min(chance, RULED.objected)
}

/** A group's chance, once the rules have raised or lowered it. */
export function ruledChance(survey: Survey, { head, echoes, chance }: MentionGroup): number {
  if (head.candidate.posting) return RULED.posted
  if (head.objection || mayBeHomebrew(survey, head.candidate)) return asSuggestion(chance)
  const hasPlain = [head, ...echoes].some((each) => !each.objection && isPlain(survey, each.candidate))
  return hasPlain ? Math.max(chance, RULED.plain) : chance
}

function rankOf({ candidate, objection, chance }: RuledMention): number {
  if (candidate.posting) return 2
  return objection || candidate.guess?.isOtherName ? asSuggestion(chance) : chance
}

type SameCasting = (survey: Survey, likelier: Scored, other: Scored) => boolean

/** Non-maximum suppression: the likeliest mention takes the weaker ones around it, and their chances with them. */
function gather(survey: Survey, mentions: RuledMention[], isSame: SameCasting): MentionGroup[] {
  const taken = new Set<RuledMention>()
  return mentions
    .toSorted((a, b) => rankOf(b) - rankOf(a))
    .flatMap((head) => {
      if (taken.has(head)) return []
      const { before, after } = neighboursOf(mentions, head, NEIGHBOURS)
      const echoes = [...before, ...after].filter((other) => !taken.has(other) && isSame(survey, head, other))
      for (const each of [head, ...echoes]) taken.add(each)
      const standing = [head, ...echoes].filter(({ objection }) => !objection)
      const chance = 1 - standing.reduce((none, each) => none * (1 - each.chance), 1)
      return { head, echoes, chance: Math.max(chance, head.chance) }
    })
}

/**
 * A cast's mentions may lie at several moments of play. The cast stands for the first, and each later one may be
 * a second casting, though it isn't likely enough to count as one.
 */
export function secondCastingsIn(survey: Survey, group: MentionGroup): MentionGroup[] {
  const { head, echoes } = group
  const mentions = [head, ...echoes].filter(({ objection }) => !objection).sort((a, b) => a.start - b.start)
  const later = gather(survey, mentions, isOfOneMoment)
    .filter(({ chance }) => chance >= LEAST_SECOND)
    .sort((a, b) => a.head.start - b.head.start)
    .slice(1)
  return isDoubled(survey, head.candidate) ? [...later, { ...group, echoes: [] }] : later
}

/** One caster speaks of the spell, with little play in between. */
function isOfOneMoment(survey: Survey, { candidate: a }: Scored, { candidate: b }: Scored): boolean {
  if (restates(survey, a, b)) return true
  if (areOfTwoPlayers(a, b)) return false
  return Math.abs(a.turns - b.turns) < ONE_MOMENT.turns && Math.abs(a.start - b.start) < ONE_MOMENT.words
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
  if (areOfTwoPlayers(a, b) && other.chance >= OWN_CHANCE.otherPlayer) return false
  return other.chance < (apart < ONE_CASTING.close ? OWN_CHANCE.close : OWN_CHANCE.further)
}

function areOfTwoPlayers({ who: a }: Candidate, { who: b }: Candidate): boolean {
  return a.kind === 'self' && b.kind === 'self' && a.caster !== b.caster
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

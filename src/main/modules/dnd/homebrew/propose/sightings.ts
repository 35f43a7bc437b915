import {
  CAST_WORDS,
  DETERMINERS,
  FILLERS,
  FUNCTION_WORDS,
  ORDINALS,
  wordSet,
} from '../../extract/rules/text/lexicon'
import { isRulesTerm } from './not-spells'
import type { SpokenWord } from './talk'

/** What the words around a name say is done with it. `declared` is the weakest: "I will Moon Hook him". */
export type NameSign = 'cast' | 'used' | 'rolled' | 'declared'

/** Words that may begin with a spell's name. Where the name ends is settled over the whole campaign. */
export interface Sighting {
  sign: NameSign
  words: SpokenWord[]
}

const LONGEST_NAME = 5
const USE_WORDS = wordSet('use uses using used activate activates invoke invokes')
const BEFORE_THE_NAME = wordSet('spell cantrip level ritual like called little')
const ROLLED_FOR =
  /\b(?:(?:roll|rolls|rolling|rolled|damage|attack|hit) (?:for|from|with)|(?:save|throw) (?:against|for|from)|concentrat(?:e|ing|ion) on)$/
/** "The cast" is a show's, and "spells you cast" opens a rule that is read out. */
const NO_CASTING = /\b(?:the|a|our|spells? (?:that )?you)$/
const LINKS = wordSet('for from with against on')
const DECLARING = wordSet(
  'gonna to ill will can and action reaction do have has get got put try fire shoot throw drop another with',
)
const KINDS_OF_SPELL = wordSet('spell cantrip')
const ENDS_A_NAME = wordSet('spell spells cantrip cantrips level ritual cast casting gonna going')
const CONTRACTION = /^(?:it|that|there|here|he|she|what|who|let)'s$|'(?:t|d|m|ll|re|ve)$/

export function sightingsIn(words: readonly SpokenWord[], isPerson: (word: string) => boolean): Sighting[] {
  return words.flatMap((_, at) => {
    const sign = signAt(words, at)
    const name = sign ? nameFrom(words, startAfter(words, at), isPerson) : []
    const after = name.length > 1 ? words[startAfter(words, at) + name.length] : undefined
    // A name before "cantrip" or "spell" counts for more, whatever led to it.
    if (after && !after.followsBreak && KINDS_OF_SPELL.has(after.plain) && sign !== 'cast')
      return { sign: 'used', words: name }
    return sign && name.length > (sign === 'declared' ? 1 : 0) ? { sign, words: name } : []
  })
}

function signAt(words: readonly SpokenWord[], at: number): NameSign | null {
  const word = words[at]?.plain ?? ''
  const lead = (count: number): string =>
    words
      .slice(Math.max(0, at - count), at)
      .map(({ plain }) => plain)
      .join(' ')
  if (CAST_WORDS.has(word)) return NO_CASTING.test(lead(3)) ? null : 'cast'
  if (word === 'called' && KINDS_OF_SPELL.has(lead(1))) return 'cast'
  if (USE_WORDS.has(word)) return 'used'
  if (LINKS.has(word) && ROLLED_FOR.test(`${lead(1)} ${word}`)) return 'rolled'
  return DECLARING.has(word) ? 'declared' : null
}

/** Past the words of "cast, um, my second level …". It is beyond the last word if the sentence ends first. */
function startAfter(words: readonly SpokenWord[], sign: number): number {
  for (let at = sign + 1; ; at++) {
    const [before, word, after] = [words[at - 1], words[at], words[at + 1]]
    if (!word || !before) return at
    if (word.followsBreak && !FILLERS.has(word.plain) && !FILLERS.has(before.plain)) return words.length
    const isLevel = ORDINALS.has(word.plain) && [before, after].some((each) => each?.plain === 'level')
    if (!isLevel && ![FILLERS, DETERMINERS, BEFORE_THE_NAME].some((skipped) => skipped.has(word.plain)))
      return at
  }
}

function nameFrom(
  words: readonly SpokenWord[],
  start: number,
  isPerson: (word: string) => boolean,
): SpokenWord[] {
  const name: SpokenWord[] = []
  for (const word of words.slice(start, start + LONGEST_NAME)) {
    const { plain, folded } = word
    const previous = name.at(-1)?.plain
    if (previous !== undefined && word.followsBreak) break
    const joins = previous !== undefined && (plain === 'of' || (plain === 'the' && previous === 'of'))
    // A possessive may open a name, as in "Ilse's Lantern", so a person ends one only without it.
    const ends =
      [FUNCTION_WORDS, FILLERS, ENDS_A_NAME, USE_WORDS].some((closed) => closed.has(plain)) ||
      CONTRACTION.test(folded) ||
      isPerson(folded) ||
      plain === previous
    if (ends && !joins) break
    // "Stealth check" is no name, but "Brine Whistle damage" holds one.
    if (isRulesTerm(plain) && !(word.isCapital && previous !== undefined))
      return previous === undefined || name.length === 1 ? [] : withoutLinks(name)
    name.push(word)
  }
  return withoutLinks(name)
}

function withoutLinks(name: readonly SpokenWord[]): SpokenWord[] {
  return name.slice(0, name.findLastIndex(({ plain }) => plain !== 'of' && plain !== 'the') + 1)
}

export function lettersOfName(words: readonly SpokenWord[]): string {
  return words.map(({ plain }) => plain).join('')
}

/** Each way in which the words could be cut to a name, the shortest first. */
export function beginningsOf(words: readonly SpokenWord[]): SpokenWord[][] {
  return words
    .map((_, last) => words.slice(0, last + 1))
    .filter((beginning) => withoutLinks(beginning).length === beginning.length)
}

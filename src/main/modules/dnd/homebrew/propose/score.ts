import { sumBy } from 'es-toolkit'
import type { English } from '../../../../../shared/text/english'
import type { KnownNames } from './known-names'
import { lettersOfName, type NameSign } from './sightings'
import type { SpokenWord } from './talk'
import type { PhraseUsage } from './usage'
import type { NameUse } from './uses'

/** How much one use counts. People use and roll for far more things than they cast. */
const WEIGHTS: Record<NameSign, number> = { cast: 1, used: 0.4, rolled: 0.4, declared: 0.25 }
const KEPT_WEIGHT = 2
/** In a million words of English. A phrase of only commoner words recurs in any talk. */
const COMMON_RATE = 110
const LINK = /^(?:of|the)$/
const SET_PHRASE = { leastSaid: 3, leastNearMagic: 2, leastShareNearMagic: 0.15 }

/** Whether the table says these words together again and again, often while it talks of spells. */
export function isSetPhrase(words: readonly SpokenWord[], usage: PhraseUsage, english: English): boolean {
  const { said, nearMagic } = usage.of(words)
  const rates = words.filter(({ plain }) => !LINK.test(plain)).map(({ folded }) => english.rateOf(folded))
  return (
    words.length > 1 &&
    // A phrase that ends in -ing is mostly something that people do.
    !words.at(-1)?.plain.endsWith('ing') &&
    said >= SET_PHRASE.leastSaid &&
    nearMagic >= Math.max(SET_PHRASE.leastNearMagic, SET_PHRASE.leastShareNearMagic * said) &&
    Math.min(...rates) < COMMON_RATE &&
    Math.max(...rates) < 4 * COMMON_RATE
  )
}

/** About the number of casts that the uses amount to, less for a phrase that is ordinary talk. */
export function scoreOf(uses: NameUse[], usage: PhraseUsage, english: English, known: KnownNames): number {
  const words = uses[0]?.words ?? []
  const use = usage.of(words)
  const said = Math.max(use.said, 1)
  const evidence = sumBy(uses, ({ sign }) => WEIGHTS[sign])
  const kept = KEPT_WEIGHT * uses.filter(({ isKept }) => isKept).length
  if (known.publishedAs(lettersOfName(words))) return kept + 1.5 * evidence

  const [capitals, isSet] = [use.capitalised / said, isSetPhrase(words, usage, english)]
  const isRare = words.some(({ folded }) => !english.isEveryday(folded))
  const shape = isSet ? 0.9 : words.length > 1 ? (isRare ? 0.6 : 0.45) : isRare ? 0.35 : 0.2
  // A spell's name is often said in order to cast it, and an ordinary word seldom is.
  const ownShare = Math.sqrt(Math.min(1, (4 * uses.length) / said))
  // What is never cast needs capitals, or talk of spells around it, to tell it from a thing.
  const spellLike = uses.some(({ sign }) => sign === 'cast')
    ? 1
    : words.length > 1
      ? Math.max(0.2, capitals, isSet ? Math.min(1, (2 * use.nearMagic) / said) : 0)
      : 0.5 * capitals
  return kept + evidence * (shape + 0.5 * capitals) * ownShare * spellLike
}

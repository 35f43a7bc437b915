import { wordSet } from '../../extract/rules/text/lexicon'
import { beginningsOf, lettersOfName, type Sighting } from './sightings'
import type { SpokenWord } from './talk'

const COMMON_FIRST_WORD = 8
const MAGIC_WORDS = wordSet(
  'cast casts casting spell spells cantrip slot slots concentration bonus save saving dc',
)
const MAGIC_REACH = 25

export interface PhraseUse {
  /** Anywhere, with or without a sign of casting. */
  said: number
  capitalised: number
  /** Within a breath of a word such as "slot" or "cantrip". */
  nearMagic: number
}

/** How the whole campaign uses each phrase that could be a sighting's name. */
export class PhraseUsage {
  private readonly uses = new Map<string, PhraseUse>()
  /** The letters of every sighting up to each of its words, so that counting can give up early. */
  private readonly openings = new Set<string>()

  constructor(sightings: readonly Sighting[]) {
    for (const { words } of sightings) {
      for (const last of words.keys()) this.openings.add(lettersOfName(words.slice(0, last + 1)))
      for (const name of beginningsOf(words))
        this.uses.set(lettersOfName(name), { said: 0, capitalised: 0, nearMagic: 0 })
    }
  }

  count(words: readonly SpokenWord[]): void {
    const nearMagic = new Uint8Array(words.length)
    for (const [at, { plain }] of words.entries())
      if (MAGIC_WORDS.has(plain)) nearMagic.fill(1, Math.max(0, at - MAGIC_REACH), at + MAGIC_REACH)
    for (const [start, first] of words.entries()) {
      let letters = ''
      for (
        let at = start, word = words[at];
        word && (at === start || !word.followsBreak);
        word = words[++at]
      ) {
        letters += word.plain
        if (!this.openings.has(letters)) break
        const use = this.uses.get(letters)
        if (!use) continue
        use.said++
        if (first.isCapital && word.isCapital) use.capitalised++
        if (nearMagic[start]) use.nearMagic++
      }
    }
  }

  of(name: readonly SpokenWord[]): PhraseUse {
    return this.uses.get(lettersOfName(name)) ?? { said: 0, capitalised: 0, nearMagic: 0 }
  }

  /** Capitals show where a name ends. Without them, it is as much as the table goes on saying together. */
  nameIn(words: readonly SpokenWord[]): SpokenWord[] {
    const beginnings = beginningsOf(words)
    const hasCapitals = (name: SpokenWord[]): boolean =>
      name.every(({ isCapital, plain }) => isCapital || plain === 'of' || plain === 'the')
    const recurs = (name: SpokenWord[], i: number): boolean => {
      const [said, shorter] = [this.of(name).said, this.of(beginnings[i - 1] ?? name).said]
      // A first word may be common in its own right, as "fire" is.
      return (
        said >= 2 && (i === 1 ? said * 2 >= shorter || shorter >= COMMON_FIRST_WORD : said * 2 >= shorter)
      )
    }
    const longest = beginnings.findLast((name, i) => i > 0 && (hasCapitals(name) || recurs(name, i)))
    const [single = [], pair = single] = beginnings
    return longest ?? (hasCapitals(single) && this.of(single).capitalised >= 2 ? single : pair)
  }
}

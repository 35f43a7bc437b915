import type { EffectiveCatalog } from '../../catalog'
import { CONNECTIVES, EVERYDAY_NAMES, NICKNAMES } from './lexicon'
import { ownNeighbour } from './speech'
import { Mark, type Transcript, wordsOf } from './transcript'

/** One way to say a spell. */
export interface Name {
  spell: string
  words: string[]
  /** Its words with nothing between them, since people and recognisers split compounds as they like. */
  letters: string
  nickname: boolean
  /** It is more often ordinary speech than a spell. */
  everyday: boolean
  /** It is a word that most sessions use. */
  common: boolean
  /** It holds a full stop, as in "St. Orla's Bell". */
  hasStop: boolean
}

export interface NameMatch {
  name: Name
  /** The position after its last word. */
  end: number
  /** The ending that a word was given, such as "ing"; empty when it was said as it is written. */
  inflection: string
}

const OPENING = 3
const REFLEXIVE = /^(my|your|him|her|our|them)sel(f|ves)$/

/** What a word may be an inflection of, each with the ending that was taken off. */
function stemsOf(word: string): [stem: string, ending: string][] {
  if (REFLEXIVE.test(word)) return [['self', 'self']]
  const ending = word.length > 3 && /(ing|ed|s)$/.exec(word)?.[0]
  if (!ending) return []
  const stem = word.slice(0, -ending.length)
  const stems =
    ending === 's' ? [stem, stem.replace(/ie$/, 'y').replace(/(s|x|h)e$/, '$1')] : [stem, `${stem}e`]
  return stems.map((each) => [each, ending])
}

/** The catalog's names, found however they are spaced, hyphenated or inflected. */
export class NameIndex {
  readonly names: Name[] = []
  private readonly byLetters = new Map<string, Name>()
  private readonly byOpening = new Map<string, string[]>()

  constructor(catalog: EffectiveCatalog, commonWords: ReadonlySet<string>) {
    const add = (spell: string, text: string, nickname: boolean): void => {
      const words = wordsOf(text)
      const letters = words.join('')
      const common = words.length === 1 && commonWords.has(letters)
      const everyday = common || EVERYDAY_NAMES.has(letters) || (nickname && words.length === 1)
      const name = { spell, words, letters, nickname, everyday, common, hasStop: /[.!?]/.test(text) }
      if (this.file(letters, name)) this.names.push(name)
    }
    for (const { name, aliases } of catalog.entries()) {
      for (const text of [name, ...aliases]) add(name, text, false)
    }
    for (const [spell, nicknames] of Object.entries(NICKNAMES)) {
      if (catalog.lookup(spell) === spell) for (const text of nicknames) add(spell, text, true)
    }
    // Variants come last, so that none takes the place of another spell's real name.
    for (const name of this.names) {
      if (name.words.length > 1) for (const letters of variantsOf(name.words)) this.file(letters, name)
    }
  }

  private file(letters: string, name: Name): boolean {
    if (letters === '' || this.byLetters.has(letters)) return false
    this.byLetters.set(letters, name)
    const opening = letters.slice(0, OPENING)
    const siblings = this.byOpening.get(opening)
    if (siblings) siblings.push(letters)
    else this.byOpening.set(opening, [letters])
    // A first word may be shorter than an opening.
    const first = name.words[0] ?? ''
    if (first.length < OPENING) this.byOpening.set(first, [...(this.byOpening.get(first) ?? []), letters])
    return true
  }

  private begins(letters: string): boolean {
    return this.byOpening.get(letters.slice(0, OPENING))?.some((key) => key.startsWith(letters)) ?? false
  }

  mayBeginWith(word: string): boolean {
    if (!this.byOpening.has(word.slice(0, OPENING))) return false
    return this.begins(word) || stemsOf(word).some(([stem]) => this.begins(stem))
  }

  /** The longest name that starts at a word. */
  match(transcript: Transcript, start: number): NameMatch | null {
    let best: NameMatch | null = null
    const extend = (
      at: number,
      before: string,
      inflection: string,
      stopped: boolean,
      skips: number,
    ): void => {
      const word = transcript.word(at)
      const next = ownNeighbour(transcript, at, 1)
      const stops = stopped || transcript.has(at, Mark.stop)
      for (const [stem, ending] of [[word, ''] as const, ...stemsOf(word)]) {
        const letters = before + stem
        if (!this.begins(letters)) continue
        const name = this.byLetters.get(letters)
        if (name && (name.hasStop || !stopped) && at >= (best?.end ?? 0)) {
          best = { name, end: at + 1, inflection: ending || inflection }
        }
        if (next >= 0) extend(next, letters, ending || inflection, stops, skips)
      }
      const skippable = before !== '' && skips < 2 && CONNECTIVES.has(word) && !this.byLetters.has(before)
      if (skippable && next >= 0 && this.takesConnective(before))
        extend(next, before, inflection, stops, skips + 1)
    }
    extend(start, '', '', false, 0)
    return best
  }

  /** "Pass without a Trace" is the spell, but "fire a bolt" and "hold the person" are not. */
  private takesConnective(letters: string): boolean {
    const keys = this.byOpening.get(letters.slice(0, OPENING)) ?? []
    return keys.some((key) => key.startsWith(letters) && (this.byLetters.get(key)?.words.length ?? 0) > 2)
  }
}

/** Without its small words, its plurals or its inventor. */
function variantsOf(words: string[]): string[] {
  const bare = words.filter((word) => !CONNECTIVES.has(word))
  const variants = [bare.join(''), bare.map((word) => word.replace(/e?s$/, '')).join('')]
  variants.push(words.join('').replace(/s$/, ''), bare.join('').replace(/s$/, ''))
  if (words[1] === 's' && words.length > 3) variants.push(words.slice(2).join(''))
  return variants.filter((letters) => letters.length > 6)
}

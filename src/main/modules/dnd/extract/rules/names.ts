import type { EffectiveCatalog } from '../../catalog'
import { CONNECTIVES, EVERYDAY_NAMES, NICKNAMES } from './lexicon'
import { file } from './lists'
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

interface NameMatch {
  name: Name
  /** The position after its last word. */
  end: number
  /** The ending that a word was given, such as "ing"; empty when it was said as it is written. */
  inflection: string
}

/** What has been read of a name so far. */
interface Beginning {
  letters: string
  inflection: string
  /** A sentence ended within it. */
  stopped: boolean
  /** How many small words were passed over. */
  skips: number
}

interface Stem {
  stem: string
  ending: string
}

const OPENING = 3
const REFLEXIVE = /^(my|your|him|her|our|them)sel(f|ves)$/

/** What a word may be an inflection of, each with the ending that was taken off. */
function stemsOf(word: string): Stem[] {
  if (REFLEXIVE.test(word)) return [{ stem: 'self', ending: 'self' }]
  const ending = word.length > 3 && /(ing|ed|s)$/.exec(word)?.[0]
  if (!ending) return []
  const stem = word.slice(0, -ending.length)
  const stems =
    ending === 's' ? [stem, stem.replace(/ie$/, 'y').replace(/(s|x|h)e$/, '$1')] : [stem, `${stem}e`]
  return stems.map((each) => ({ stem: each, ending }))
}

/** The catalog's names, found however they are spaced, hyphenated or inflected. */
export class NameIndex {
  readonly names: Name[] = []
  private readonly byLetters = new Map<string, Name>()
  private readonly readings = new Map<string, Stem[]>()
  private readonly firstWords = new Set<string>()
  private readonly byOpening = new Map<string, string[]>()

  constructor(catalog: EffectiveCatalog, commonWords: ReadonlySet<string>) {
    const add = (spell: string, text: string, nickname: boolean): void => {
      const words = wordsOf(text)
      const letters = words.join('')
      const common = words.length === 1 && commonWords.has(letters)
      const everyday = common || EVERYDAY_NAMES.has(letters) || (nickname && words.length === 1)
      const name = { spell, words, letters, nickname, everyday, common, hasStop: /[.!?]/.test(text) }
      if (this.enter(letters, name)) this.names.push(name)
    }
    for (const { name, aliases } of catalog.entries()) {
      for (const text of [name, ...aliases]) add(name, text, false)
    }
    for (const [spell, nicknames] of Object.entries(NICKNAMES)) {
      if (catalog.lookup(spell) === spell) for (const text of nicknames) add(spell, text, true)
    }
    // Variants come last, so that none takes the place of another spell's real name.
    for (const name of this.names) {
      if (name.words.length > 1) for (const letters of variantsOf(name.words)) this.enter(letters, name)
    }
  }

  private enter(letters: string, name: Name): boolean {
    if (letters === '' || this.byLetters.has(letters)) return false
    this.byLetters.set(letters, name)
    file(this.byOpening, letters.slice(0, OPENING), letters)
    // A first word may be shorter than an opening.
    const first = name.words[0] ?? ''
    this.firstWords.add(first).add(letters)
    if (first.length < OPENING) file(this.byOpening, first, letters)
    return true
  }

  private begins(letters: string): boolean {
    return this.byOpening.get(letters.slice(0, OPENING))?.some((key) => key.startsWith(letters)) ?? false
  }

  has(letters: string): boolean {
    return this.byLetters.has(letters)
  }

  mayBeginWith(word: string): boolean {
    if (!this.byOpening.has(word.slice(0, OPENING))) return false
    return this.readingsOf(word).some(({ stem }) => this.begins(stem))
  }

  /** The longest name that starts at a word. */
  match(transcript: Transcript, start: number): NameMatch | null {
    // Most starts are a small word, such as "for" of Foresight, that the next word doesn't go on from.
    const word = transcript.word(start)
    if (
      !this.firstWords.has(word) &&
      this.readingsOf(word).length === 1 &&
      !this.begins(word + transcript.word(start + 1).slice(0, 2))
    )
      return null
    return this.matchRest(transcript, start, { letters: '', inflection: '', stopped: false, skips: 0 })
  }

  private matchRest(transcript: Transcript, at: number, before: Beginning): NameMatch | null {
    if (at < 0) return null
    const word = transcript.word(at)
    const stopped = before.stopped || transcript.has(at, Mark.stop)
    let best: NameMatch | null = null
    for (const { stem, ending } of this.readingsOf(word)) {
      const letters = before.letters + stem
      if (!this.begins(letters)) continue
      const inflection = ending || before.inflection
      const name = this.byLetters.get(letters)
      const found =
        this.matchRest(transcript, ownNeighbour(transcript, at, 1), {
          letters,
          inflection,
          stopped,
          skips: before.skips,
        }) ?? (name && (name.hasStop || !before.stopped) ? { name, end: at + 1, inflection } : null)
      if (found && found.end > (best?.end ?? 0)) best = found
    }
    if (best || before.skips === 2 || !CONNECTIVES.has(word) || !this.takesConnective(before.letters))
      return best
    return this.matchRest(transcript, ownNeighbour(transcript, at, 1), {
      ...before,
      stopped,
      skips: before.skips + 1,
    })
  }

  private readingsOf(word: string): Stem[] {
    let readings = this.readings.get(word)
    if (!readings) this.readings.set(word, (readings = [{ stem: word, ending: '' }, ...stemsOf(word)]))
    return readings
  }

  /** "Pass without a Trace" is the spell, but "fire a bolt" and "hold the person" are not. */
  private takesConnective(letters: string): boolean {
    if (this.byLetters.has(letters)) return false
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

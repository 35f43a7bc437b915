import { doubleMetaphone } from 'double-metaphone'
import { distance } from 'fastest-levenshtein'
import { CONNECTIVES, FUNCTION_WORDS } from './lexicon'
import { file } from './lists'
import type { Name } from './names'

interface Likeness {
  name: Name
  /** How many of the words it took. */
  length: number
  /** From 0 to 1. */
  closeness: number
}

const MOST_WORDS = 5

/** Voiced and voiceless pairs are what recognisers confuse most. */
function soundOf(letters: string): string {
  return doubleMetaphone(letters)[0].replaceAll('0', 'T').replaceAll('J', 'X').replaceAll('M', 'N')
}

/** First letters that can stand for one another. Comparing within a group alone is most of the speed. */
const ONSETS = ['aeiouyhw', 'ckqgjsxz', 'fvpb', 'td', 'mn', 'lr']

function onsetOf(letters: string): number {
  return ONSETS.findIndex((group) => group.includes(letters.charAt(0)))
}

function similarity(a: string, b: string): number {
  return 1 - distance(a, b) / Math.max(a.length, b.length)
}

/** "Wall of Bees" shares most of its letters with Wall of Ice, but the word that differs is another word. */
function swapsAWord(heard: string[], name: Name): boolean {
  const words = heard.slice(0, heard.findLastIndex((word) => !FUNCTION_WORDS.has(word)) + 1)
  if (words.length < 2 || words.length !== name.words.length) return false
  const pairs = words.map((word, n) => [word, name.words[n] ?? ''] as const).filter(([a, b]) => a !== b)
  const alike = ([a, b]: readonly [string, string]): boolean =>
    similarity(a, b) >= 0.4 || similarity(soundOf(a), soundOf(b)) > 0.5
  return pairs.length === 1 && !pairs.every(alike)
}

/** Finds the name that some words sound like. Likeness alone finds nonsense, so callers need a sign of casting. */
export class SoundIndex {
  private readonly byOnset = new Map<number, Name[]>()
  private readonly byWord = new Map<string, Name[]>()
  private readonly sounds = new Map<Name, string>()

  constructor(names: readonly Name[]) {
    for (const name of names) {
      if (name.nickname) continue
      file(this.byOnset, onsetOf(name.letters), name)
      if (name.words.length === 1) continue
      for (const word of name.words) {
        if (word.length >= 3 && !CONNECTIVES.has(word)) file(this.byWord, word, name)
      }
    }
  }

  /** The names of several words that have this one among them. */
  namesWith(word: string): readonly Name[] {
    return this.byWord.get(word) ?? []
  }

  /** After "cast", where any name may be meant. */
  closest(words: string[], fewest: number): Likeness | null {
    const startingAlike = this.byOnset.get(onsetOf(words[0] ?? '')) ?? []
    const endingAlike = words.slice(1, 3).flatMap((word) => this.namesWith(word))
    return this.search(words, fewest, [...startingAlike, ...endingAlike])
  }

  /** After a weaker sign, where one word of the name must have been heard right. */
  closestSharingAWord(words: string[]): Likeness | null {
    const names = words
      .slice(0, 3)
      .flatMap((word) => this.namesWith(word))
      .filter(({ letters }) => letters[0] === words[0]?.[0])
    return names.length > 0 ? this.search(words, 2, names) : null
  }

  private search(words: string[], fewest: number, names: readonly Name[]): Likeness | null {
    let best: Likeness | null = null
    for (let length = fewest; length <= Math.min(MOST_WORDS, words.length); length++) {
      const letters = words.slice(0, length).join('')
      const last = words[length - 1] ?? ''
      if (letters.length < 4) continue
      const slack = Math.min(3, Math.ceil(letters.length / 4))
      let sound: string | undefined
      for (const name of names) {
        if (Math.abs(name.letters.length - letters.length) > slack) continue
        const spelling = similarity(letters, name.letters)
        if (spelling < 0.4) continue
        sound ??= soundOf(letters)
        // A small word at the end more likely belongs to the sentence than to the name.
        const closeness = this.closeness(name, spelling, sound) - (FUNCTION_WORDS.has(last) ? 0.03 : 0)
        if (closeness > (best?.closeness ?? 0.6) && !swapsAWord(words.slice(0, length), name))
          best = { name, length, closeness }
      }
    }
    return best
  }

  /** Zero when it is too far to be the name. The shorter a name, the closer it must be. */
  private closeness(name: Name, spelling: number, sound: string): number {
    const wanted = this.sounds.get(name) ?? soundOf(name.letters)
    this.sounds.set(name, wanted)
    const slips = distance(sound, wanted)
    const near =
      (slips === 0 && (wanted.length >= 4 || spelling >= 0.6)) ||
      (slips === 1 && wanted.length >= 4 && spelling >= (wanted.length >= 5 ? 0.6 : 0.72)) ||
      (slips === 2 && wanted.length >= 6 && spelling >= 0.68)
    return near ? (spelling + similarity(sound, wanted)) / 2 : 0
  }
}

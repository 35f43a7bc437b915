import { escapeRegExp } from 'es-toolkit'
import { pronounce, soundLikeness } from '../../src/shared/text/sounds'
import type { EffectiveCatalog } from '../../src/main/modules/dnd/catalog'
import type { Unit } from '../../src/shared/contracts/source'
import { drawn } from './random'

/** Each use of a spell's name, however it is spaced, becomes what `rename` gives. */
export function renamed(units: Unit[], spell: string, rename: (written: string) => string): Unit[] {
  const pattern = new RegExp(`\\b${spell.split(/[ '-]/).map(escapeRegExp).join("[ '’-]?")}`, 'gi')
  return units.map((unit) => {
    const text = unit.text.replace(pattern, rename)
    return text === unit.text ? unit : { ...unit, text }
  })
}

/** A name for homebrew, from the first word of one published name and the last word of another. */
export function inventedName(catalog: EffectiveCatalog, random: () => number): string {
  const pairs = catalog.names().filter((name) => /^\w+ \w+$/.test(name))
  for (;;) {
    const [first, second] = [0, 1].map((place) => drawn(pairs, random).split(' ')[place] ?? '')
    const name = `${first} ${second}`
    if ([name, first, second].every((each) => catalog.lookup(each ?? '') === null)) return name
  }
}

const SLIPS: [RegExp, string[]][] = [
  [/[aeiou]+/g, ['a', 'e', 'i', 'o', 'u']],
  [/[bpfv]/g, ['b', 'p', 'f', 'v']],
  [/th|[td]/g, ['t', 'd', 'th', '']],
  [/[mnlr]/g, ['m', 'n', 'l', '']],
  [/[^aeiou][aeiou]/g, ['']],
  [/(?<=...[aeiou])(?=...)/g, [' ']],
]

/** Garbles names as recognisers do: a word becomes a common one that sounds like it, or some of its sounds slip. */
export function garblerOf(commonWords: string[]): (name: string, random: () => number) => string {
  const spoken = commonWords.map((word) => ({ word, sounds: pronounce(word) }))
  const alike = new Map<string, string[]>()
  const soundAlikesOf = (word: string): string[] => {
    const sounds = pronounce(word)
    const found =
      alike.get(word) ??
      spoken
        .map((other) => ({ word: other.word, closeness: soundLikeness(other.sounds, sounds) }))
        .filter((other) => other.word !== word && other.closeness > 0.55)
        .sort((a, b) => b.closeness - a.closeness)
        .slice(0, 15)
        .map((other) => other.word)
    alike.set(word, found)
    return found
  }
  const slipped = (word: string, random: () => number): string => {
    const [pattern, sounds] = drawn(SLIPS, random)
    const places = [...word.matchAll(pattern)]
    if (places.length === 0) return word
    const { index, 0: found } = drawn(places, random)
    return word.slice(0, index) + drawn(sounds, random) + word.slice(index + found.length)
  }
  return (name, random) => {
    const words = name.split(' ')
    const long = [...words.keys()].filter((index) => (words[index]?.length ?? 0) > 3)
    for (let changes = random() < 0.25 ? 2 : 1; changes > 0 && long.length > 0; changes--) {
      const index = drawn(long, random)
      const word = words[index] ?? ''
      const others = soundAlikesOf(word.toLowerCase())
      const heard =
        others.length > 0 && random() < 0.65
          ? drawn(others, random)
          : slipped(slipped(word.toLowerCase(), random), random)
      words[index] = /^[A-Z]/.test(word) ? heard.charAt(0).toUpperCase() + heard.slice(1) : heard
    }
    return words.join(' ')
  }
}

import { distance } from 'fastest-levenshtein'
import type { Term } from './store'
import type { Occurrence } from './term-index'
import { folded } from './words'

export interface NearMiss {
  term: Term
  heard: string
  start: number
  /** From 0 to 1. */
  likeness: number
}

/** `known` are the text's occurrences, in order: what the glossary spells out is no near miss. */
export type NearMissFinder = (text: string, known: readonly Occurrence[]) => NearMiss[]

interface Target {
  term: Term
  letters: string
}

const CAPITAL = 'A-Z\\u00c0-\\u00de'
const NAME_WORD = `[${CAPITAL}][a-z\\u00df-\\u017f][A-Za-z\\u00df-\\u017f'’]{0,38}`
const NAME = new RegExp(`${NAME_WORD}(?:[ -]${NAME_WORD}){0,5}`, 'g')
const ANY_CAPITAL = new RegExp(`[${CAPITAL}][a-z]`)
const LONG_WORD = /[a-z\u00df-\u017f']{6,40}/g

const SHORTEST_NAME = 4
const MOST_WORDS_IN_NAME = 3
const LEAST_LIKENESS_BY_SOUND = 0.6
const LEAST_LIKENESS_BY_SPELLING = 0.8
// Bounds the work for one name, however alike the terms are.
const MOST_TARGETS_PER_KEY = 32

export function createNearMissFinder(terms: readonly Term[]): NearMissFinder {
  const targets = new Map<string | number, Target[]>()
  const properlySpelled = new Set<string>()
  const file = (key: string | number, target: Target): void => {
    const alike = targets.get(key)
    if (!alike) targets.set(key, [target])
    else if (alike.length < MOST_TARGETS_PER_KEY) alike.push(target)
  }
  const aimAt = (term: Term, name: string): void => {
    const letters = lettersOf(name)
    if (letters.length < SHORTEST_NAME || properlySpelled.has(letters)) return
    properlySpelled.add(letters)
    const target = { term, letters }
    file(soundOf(letters), target)
    // One wrong letter leaves the beginning or the end whole.
    file(letters.slice(0, 3), target)
    file(letters.slice(-3), target)
  }
  const campaignTerms = terms.filter((term) => term.senses[0].scope === 'campaign')
  for (const term of campaignTerms) aimAt(term, term.surface)
  for (const term of campaignTerms) {
    if (!term.surface.includes(' ')) continue
    // People go by one part of their name.
    for (const part of term.surface.split(' ')) if (ANY_CAPITAL.test(part)) aimAt(term, part)
  }

  const nearest = (heard: string, start: number): NearMiss | null => {
    const letters = lettersOf(heard)
    if (letters.length < SHORTEST_NAME || (properlySpelled.has(letters) && !heard.includes(' '))) return null
    let best: NearMiss | null = null
    const compare = (key: string | number, least: number): void => {
      const alike = targets.get(key)
      if (!alike) return
      for (const target of alike) {
        if (Math.abs(target.letters.length - letters.length) > 2) continue
        const likeness =
          1 - distance(letters, target.letters) / Math.max(letters.length, target.letters.length)
        if (likeness >= least && likeness > (best?.likeness ?? 0)) {
          best = { term: target.term, heard, start, likeness }
        }
      }
    }
    compare(soundOf(letters), LEAST_LIKENESS_BY_SOUND)
    compare(letters.slice(0, 3), LEAST_LIKENESS_BY_SPELLING)
    compare(letters.slice(-3), LEAST_LIKENESS_BY_SPELLING)
    return best
  }

  /** In a run of capitalised words, longest first; a name may be heard as several words. */
  const missesIn = (run: string): NearMiss[] => {
    const words = run.split(/[ -]/)
    const misses: NearMiss[] = []
    for (let first = 0, start = 0; first < words.length;) {
      let taken = Math.min(MOST_WORDS_IN_NAME, words.length - first)
      for (; ; taken--) {
        const length = words.slice(first, first + taken).join(' ').length
        const miss = nearest(run.slice(start, start + length).replace(/['’]s?$/, ''), start)
        if (miss) misses.push(miss)
        if (!miss && taken > 1) continue
        start += length + 1
        break
      }
      first += taken
    }
    return misses
  }

  const remembered = new Map<string, NearMiss[]>()
  return (text, known) => {
    const found: NearMiss[] = []
    let cursor = 0
    let next = 0
    // Automatic captions have no capitals, so there any long word may be a name.
    for (const run of text.match(ANY_CAPITAL.test(text) ? NAME : LONG_WORD) ?? []) {
      const runStart = text.indexOf(run, cursor)
      cursor = runStart + run.length
      let misses = remembered.get(run)
      if (!misses) remembered.set(run, (misses = missesIn(run)))
      if (misses.length === 0) continue
      for (const miss of misses) {
        const start = runStart + miss.start
        while ((known[next]?.end ?? Infinity) <= start) next++
        if ((known[next]?.start ?? Infinity) < start + miss.heard.length) continue
        // A short word that opens a sentence has its capital for that reason: "Fine" is not Finn.
        if (miss.heard.length === SHORTEST_NAME && opensSentence(text, start)) continue
        found.push({ ...miss, start })
      }
    }
    return found
  }
}

function opensSentence(text: string, start: number): boolean {
  return !/[a-z,] $/i.test(text.slice(Math.max(0, start - 2), start))
}

function lettersOf(name: string): string {
  return folded(name).replace(/[ '.-]/g, '')
}

// Soundex's classes for a to z. Unlike Soundex, the first letter is coded too, and nothing is cut off.
const SOUND_CLASSES = '01230120022455012623010202'

/** The same number for spellings with the same consonant sounds, such as Phandalin and Fandolin. */
function soundOf(letters: string): number {
  let sound = 0
  let previous = 0
  for (let i = 0; i < letters.length; i++) {
    const code = letters.charCodeAt(i) - 97
    const soundClass = code >= 0 && code < 26 ? SOUND_CLASSES.charCodeAt(code) - 48 : 0
    if (soundClass !== 0 && soundClass !== previous) sound = (sound * 7 + soundClass) % 100_000_007
    previous = soundClass
  }
  return sound
}

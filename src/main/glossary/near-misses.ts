import { lettersOf } from '../../shared/text/words'
import { soundOf } from '../../shared/text/sounds'
import { isSpeltAlike, spellingLikeness } from '../../shared/text/likeness'
import { rightNamesOf, type Term } from './store'
import type { Occurrence } from './term-index'

interface NearMiss {
  term: Term
  heard: string
  start: number
  /** From 0 to 1. */
  likeness: number
}

/** `known` are the text's occurrences, in order: what the glossary spells out is no near miss. */
type NearMissFinder = (text: string, known: readonly Occurrence[]) => NearMiss[]

interface Target {
  term: Term
  letters: string
}

const CAPITAL = 'A-Z\\u00c0-\\u00de'
const SMALL = 'a-z\\u00df-\\u017f'
// An apostrophe may be inside a name, but not the one of "Orrin's" or "we'll".
const INNER_MARK = `['’-][${CAPITAL}${SMALL}]{3,20}`
const REST_OF_WORD = `[${SMALL}]{1,30}(?:${INNER_MARK})?`
// A short word that opens a sentence has its capital for that reason: "Fine" is not Finn.
const NO_SHORT_OPENER = `(?=[${SMALL}]{4}|[${SMALL}]{1,3}(?: [${CAPITAL}][${SMALL}]|${INNER_MARK})|(?<=[${SMALL},] .)[${SMALL}]{3})`
const NAME = new RegExp(
  `[${CAPITAL}]${NO_SHORT_OPENER}${REST_OF_WORD}(?: [${CAPITAL}]${REST_OF_WORD}){0,5}`,
  'g',
)
const ANY_CAPITAL = new RegExp(`[${CAPITAL}][a-z]`)
const LONG_WORD = /[a-z\u00df-\u017f]{6,40}/g

const SHORTEST_NAME = 4
const MOST_WORDS_IN_NAME = 3
const LEAST_LIKENESS_BY_SOUND = 0.6
const LEAST_LIKENESS_BY_SPELLING = 0.8
// Bounds the work for one name, however alike the terms are.
const MOST_TARGETS_PER_KEY = 32

export function createNearMissFinder(terms: readonly Term[]): NearMissFinder {
  const targets = targetsOf(terms)
  const remembered = new Map<string, readonly NearMiss[]>()
  const missesIn = (run: string): readonly NearMiss[] => {
    let misses = remembered.get(run)
    if (!misses) remembered.set(run, (misses = missesInRun(targets, run)))
    return misses
  }
  return (text, known) => {
    // Automatic captions have no capitals, so there any long word may be a name.
    const pattern = ANY_CAPITAL.test(text) ? NAME : LONG_WORD
    const found: NearMiss[] = []
    let next = 0
    for (let run = pattern.exec(text); run; run = pattern.exec(text)) {
      const misses = missesIn(run[0])
      if (misses.length === 0) continue
      for (const miss of misses) {
        const start = run.index + miss.start
        while ((known[next]?.end ?? Infinity) <= start) next++
        if ((known[next]?.start ?? Infinity) < start + miss.heard.length) continue
        found.push({ ...miss, start })
      }
    }
    return found
  }
}

interface Targets {
  properlySpelled: Set<string>
  /** By sound, by their first three letters and by their last three. */
  alike: Map<string, Target[]>
}

function targetsOf(terms: readonly Term[]): Targets {
  const targets: Targets = { properlySpelled: new Set(), alike: new Map() }
  const file = (key: string, target: Target): void => {
    const alike = targets.alike.get(key)
    if (!alike) targets.alike.set(key, [target])
    else if (alike.length < MOST_TARGETS_PER_KEY) alike.push(target)
  }
  const aimAt = (term: Term, name: string): void => {
    const letters = lettersOf(name)
    if (letters.length < SHORTEST_NAME || targets.properlySpelled.has(letters)) return
    targets.properlySpelled.add(letters)
    const target = { term, letters }
    file(soundKey(letters), target)
    // One wrong letter leaves the beginning or the end whole.
    file(letters.slice(0, 3), target)
    file(letters.slice(-3), target)
  }
  const campaignTerms = terms.filter((term) => term.senses[0].scope === 'campaign')
  campaignTerms.forEach((term) => rightNamesOf(term).forEach((name) => aimAt(term, name)))
  campaignTerms.forEach((term) => {
    if (!term.surface.includes(' ')) return
    // People go by one part of their name.
    for (const part of term.surface.split(' ')) if (ANY_CAPITAL.test(part)) aimAt(term, part)
  })
  return targets
}

/** In a run of capitalised words, longest first, since one name may be heard as several words. */
function missesInRun(targets: Targets, run: string): NearMiss[] {
  if (!run.includes(' ')) {
    const miss = findNearMiss(targets, run, 0)
    return miss ? [miss] : []
  }
  const words = run.split(' ')
  const misses: NearMiss[] = []
  let start = 0
  while (words.length > 0) {
    for (let taken = Math.min(MOST_WORDS_IN_NAME, words.length); ; taken--) {
      const heard = taken === 1 ? (words[0] as string) : words.slice(0, taken).join(' ')
      const miss = findNearMiss(targets, heard, start)
      if (miss) misses.push(miss)
      else if (taken > 1) continue
      start += heard.length + 1
      words.splice(0, taken)
      break
    }
  }
  return misses
}

function findNearMiss({ properlySpelled, alike }: Targets, heard: string, start: number): NearMiss | null {
  const letters = lettersOf(heard)
  if (letters.length < SHORTEST_NAME || (properlySpelled.has(letters) && !heard.includes(' '))) return null
  const best =
    closestTarget(letters, alike.get(soundKey(letters)), LEAST_LIKENESS_BY_SOUND) ??
    closestTarget(letters, alike.get(letters.slice(0, 3)), LEAST_LIKENESS_BY_SPELLING) ??
    closestTarget(letters, alike.get(letters.slice(-3)), LEAST_LIKENESS_BY_SPELLING)
  return best && { ...best, heard, start }
}

function closestTarget(
  letters: string,
  targets: Target[] | undefined,
  least: number,
): Pick<NearMiss, 'term' | 'likeness'> | null {
  let best: Pick<NearMiss, 'term' | 'likeness'> | null = null
  targets?.forEach((target) => {
    if (!isSpeltAlike(letters, target.letters, least)) return
    const likeness = spellingLikeness(letters, target.letters)
    if (likeness > (best?.likeness ?? 0)) best = { term: target.term, likeness }
  })
  return best
}

/** The same key for spellings with the same consonant sounds, such as Phandalin and Fandolin. */
function soundKey(letters: string): string {
  return `${/^[aeiou]/.test(letters) ? 'vowel' : 'consonant'} ${soundOf(letters).skeleton}`
}

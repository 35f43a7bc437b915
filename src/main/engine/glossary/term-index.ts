import type { Term } from './store'
import { folded, inflectionsOf, wordsIn } from './words'

/** A way to write a term: its surface, or an entry of its `avoid` list. */
export interface Spelling {
  term: Term
  written: string
  avoided: boolean
}

export interface Occurrence {
  spelling: Spelling
  start: number
  end: number
}

/** By folded words, joined by spaces. The first words of a phrase have an entry too, which may be empty. */
export type TermIndex = ReadonlyMap<string, readonly Spelling[]>

const START_OF_PHRASE: readonly Spelling[] = []

export function buildIndex(terms: readonly Term[]): TermIndex {
  const index = new Map<string, readonly Spelling[]>()
  const exact = new Map<string, Spelling[]>()
  const add = (term: Term, written: string, avoided: boolean): void => {
    const key = keyOf(written)
    const sharing = exact.get(key)
    if (!sharing) exact.set(key, [{ term, written, avoided }])
    // An `avoid` entry that reads the same as its own term would flag every proper use.
    else if (sharing.at(-1)?.term !== term) sharing.push({ term, written, avoided })
  }
  const enter = (key: string, spellings: readonly Spelling[]): void => {
    if (index.get(key)?.length) return
    index.set(key, spellings)
    for (let space = key.indexOf(' '); space > 0; space = key.indexOf(' ', space + 1)) {
      if (!index.has(key.slice(0, space))) index.set(key.slice(0, space), START_OF_PHRASE)
    }
  }

  for (const term of terms) {
    add(term, term.surface, false)
    for (const sense of term.senses) for (const written of sense.avoid) add(term, written, true)
  }
  // Exact spellings go in first, so that none is taken for the inflection of another.
  exact.forEach((spellings, key) => enter(key, spellings))
  exact.forEach((spellings, key) => {
    const isName = spellings.every(({ written }) => written !== written.toLowerCase())
    const hasAccents = key.normalize('NFD') !== key
    if (hasAccents) enter(key.normalize('NFD'), spellings)
    for (const form of inflectionsOf(key, isName)) {
      enter(form, spellings)
      if (hasAccents) enter(form.normalize('NFD'), spellings)
    }
  })
  return index
}

export function keyOf(spelling: string): string {
  return wordsIn(folded(spelling.normalize('NFC'))).join(' ')
}

/** Left to right, the longest spelling at each place. */
export function findOccurrences(
  index: TermIndex,
  original: string,
): { occurrences: Occurrence[]; wordCount: number } {
  const text = folded(original)
  const words = wordsIn(text)
  const occurrences: Occurrence[] = []
  let cursor = 0
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as string
    const start = text.indexOf(word, cursor)
    cursor = start + word.length
    if (!index.has(word)) continue
    const longest = longestAt(index, text, words, at, cursor)
    if (!longest) continue
    for (const spelling of longest.spellings) occurrences.push({ spelling, start, end: longest.end })
    at = longest.lastWord
    cursor = longest.end
  }
  return { occurrences, wordCount: words.length }
}

interface Match {
  spellings: readonly Spelling[]
  lastWord: number
  end: number
}

function longestAt(index: TermIndex, text: string, words: string[], at: number, end: number): Match | null {
  let longest: Match | null = null
  let key = words[at] as string
  let spellings = index.get(key)
  const punctuation: string[] = []
  while (spellings) {
    // "work. Package" is no work package, but "St. Orrin" may be written so.
    const fitting =
      punctuation.length === 0
        ? spellings
        : spellings.filter(({ written }) => punctuation.every((mark) => folded(written).includes(mark)))
    if (fitting.length > 0) longest = { spellings: fitting, lastWord: at, end }
    const next = words[++at]
    if (next === undefined) break
    spellings = index.get((key += ` ${next}`))
    if (!spellings) break
    const start = text.indexOf(next, end)
    const gap = text.slice(end, start).trim()
    if (gap !== '' && gap !== '-') punctuation.push(gap)
    end = start + next.length
  }
  return longest
}

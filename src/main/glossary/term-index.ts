import type { English } from '../../shared/text/english'
import { inflectionsOf } from '../../shared/text/inflections'
import {
  folded,
  hasCapital,
  isCapitalised,
  phraseKey,
  locateWords,
  opensSentence,
  type Word,
} from '../../shared/text/words'
import type { Term } from './store'

/** A way to write a term. A short name is one that follows from the others, as "Ilse" does from Ilse Varrow. */
export interface Spelling {
  term: Term
  written: string
  role: 'surface' | 'alias' | 'mishearing' | 'short'
}

export interface Occurrence {
  spelling: Spelling
  start: number
  end: number
}

export interface TermIndex {
  /** By folded words, joined by spaces. The first words of a phrase give an empty list, if nothing else. */
  forms: ReadonlyMap<string, readonly Spelling[]>
  english: English
}

// At the start of a sentence, a word as frequent as "will" or "hope" is seldom a name.
const RATE_OF_FREQUENT_WORDS = 100

/** What the glossary spells out for a term. */
export function spellingsOf(term: Term): Spelling[] {
  return [
    { term, written: term.surface, role: 'surface' },
    ...term.senses.flatMap(({ aliases }) =>
      aliases.map((written): Spelling => ({ term, written, role: 'alias' })),
    ),
    ...term.senses.flatMap(({ avoid }) =>
      avoid.map((written): Spelling => ({ term, written, role: 'mishearing' })),
    ),
  ]
}

export function buildIndex(spellings: readonly Spelling[], english: English): TermIndex {
  const exact = new Map<string, Spelling[]>()
  for (const spelling of spellings) {
    const key = phraseKey(spelling.written)
    const sharing = exact.get(key) ?? []
    // An `avoid` entry that reads the same as its own term would flag every proper use.
    if (key !== '' && !sharing.some(({ term }) => term === spelling.term))
      exact.set(key, [...sharing, spelling])
  }
  const forms = new Map<string, readonly Spelling[]>(exact)
  for (const [key, sharing] of exact) {
    for (const spelling of sharing) {
      // An exact spelling is never taken for the inflection of another.
      for (const form of formsOf(key, spelling).filter((each) => !exact.has(each))) {
        forms.set(form, [...(forms.get(form) ?? []), spelling])
      }
    }
  }
  for (const [form, sharing] of [...forms]) forms.set(form.normalize('NFD'), sharing)
  for (const form of [...forms.keys()]) {
    for (let space = form.indexOf(' '); space > 0; space = form.indexOf(' ', space + 1)) {
      if (!forms.has(form.slice(0, space))) forms.set(form.slice(0, space), [])
    }
  }
  return { forms, english }
}

/** A name's mishearing has no plural: "stables" are stables, whoever was once heard as "Stable". */
function formsOf(key: string, { term, written, role }: Spelling): string[] {
  const isMisheardName = role === 'mishearing' && hasCapital(written + term.surface)
  return isMisheardName || role === 'short'
    ? [`${key}'s`]
    : [...new Set(inflectionsOf(key, hasCapital(written)))]
}

/** Left to right, the longest spelling at each place. Terms that share it each get an occurrence. */
export function findOccurrences(index: TermIndex, text: string): Occurrence[] {
  const words = locateWords(text)
  const occurrences: Occurrence[] = []
  let reached = 0
  words.forEach((word, at) => {
    if (word.start < reached || !index.forms.has(word.folded)) return
    for (const occurrence of longestAt(index, text, words, at)) {
      occurrences.push(occurrence)
      reached = occurrence.end
    }
  })
  return occurrences
}

function longestAt(index: TermIndex, text: string, words: Word[], first: number): Occurrence[] {
  const start = words[first]?.start ?? 0
  let longest: Occurrence[] = []
  let form = ''
  const punctuation: string[] = []
  for (let at = first, word = words[at]; word; word = words[++at]) {
    form += (at === first ? '' : ' ') + word.folded
    const spellings = index.forms.get(form)
    if (!spellings) break
    const gap = at === first ? '' : text.slice(words[at - 1]?.end, word.start).trim()
    if (gap !== '' && gap !== '-') punctuation.push(folded(gap))
    const { end } = word
    const fitting = spellings
      // "work. Package" is no work package, but "St. Orrin" may be written so.
      .filter(({ written }) => punctuation.every((mark) => folded(written).includes(mark)))
      .map((spelling) => ({ spelling, start, end }))
      .filter((found) => found.spelling.role !== 'mishearing' || !isEverydayUse(index.english, text, found))
    if (fitting.length > 0) longest = fitting
  }
  return longest
}

/** The spelling is a name made of everyday words, and the text doesn't write them as a name. */
export function isEverydayUse(english: English, text: string, { spelling, start, end }: Occurrence): boolean {
  if (!hasCapital(spelling.written)) return false
  const words = locateWords(text.slice(start, end))
  const [first, ...rest] = words
  if (!first || !words.every((word) => english.isEveryday(word.folded))) return false
  if (rest.some(({ written }) => isCapitalised(written))) return false
  if (!isCapitalised(first.written)) return true
  const isAddressed = rest.length === 0 && text[end] === ','
  return opensSentence(text, start) && !isAddressed && english.rateOf(first.folded) >= RATE_OF_FREQUENT_WORDS
}

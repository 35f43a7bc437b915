import type { Term } from './store'
import {
  beginsWord,
  folded,
  inflectionsOf,
  OPENING_LENGTH,
  patternOfOpenings,
  wordFrom,
  wordsIn,
} from './words'

/** A way to write a term: its surface, or an entry of its `avoid` list. */
interface Spelling {
  term: Term
  written: string
  avoided: boolean
}

export interface Occurrence {
  spelling: Spelling
  start: number
  end: number
}

interface TermIndex {
  /** By folded words, joined by spaces. The first words of a phrase give an empty list, if nothing else. */
  spellingsOf(form: string): readonly Spelling[] | undefined
  /** Finds the places where a form may begin. */
  openings: RegExp
}

const START_OF_PHRASE: readonly Spelling[] = []
const SIMPLE_SPELLING = /^[A-Za-z]+(?: [A-Za-z]+){0,8}$/
// An inflection changes at most the last two letters of a word, so all forms of such a key open alike.
const KEEPS_ITS_OPENING = /^[a-z]{6}/

export function buildIndex(terms: readonly Term[]): TermIndex {
  const exact = new Map<string, Spelling[]>()
  const add = (term: Term, written: string, avoided: boolean): void => {
    const key = keyOf(written)
    const sharing = exact.get(key)
    if (!sharing) exact.set(key, [{ term, written, avoided }])
    // An `avoid` entry that reads the same as its own term would flag every proper use.
    else if (sharing.at(-1)?.term !== term) sharing.push({ term, written, avoided })
  }
  terms.forEach((term) => {
    add(term, term.surface, false)
    term.senses.forEach((sense) => sense.avoid.forEach((written) => add(term, written, true)))
  })
  exact.delete('')

  const formsOf = (key: string): string[] => {
    const written = exact.get(key)?.[0]?.written ?? key
    // An exact spelling is never taken for the inflection of another.
    const inflections = inflectionsOf(key, written !== written.toLowerCase()).filter(
      (form) => !exact.has(form),
    )
    const own = [key, ...inflections]
    return SIMPLE_SPELLING.test(key) ? own : [...own, ...own.map((form) => form.normalize('NFD'))]
  }
  const forms = new Map<string, readonly Spelling[]>()
  const enter = (key: string): void => {
    for (const form of formsOf(key)) {
      forms.set(form, exact.get(key) ?? [])
      for (let space = form.indexOf(' '); space > 0; space = form.indexOf(' ', space + 1)) {
        if (!forms.has(form.slice(0, space))) forms.set(form.slice(0, space), START_OF_PHRASE)
      }
    }
  }

  // A session names few of a campaign's terms, so a term's forms are entered when its opening is first met.
  const waiting = new Map<string, string[]>()
  const wait = (opening: string, key: string): void => {
    const keys = waiting.get(opening)
    if (!keys) waiting.set(opening, [key])
    else if (keys.at(-1) !== key) keys.push(key)
  }
  exact.forEach((_spellings, key) => {
    if (KEEPS_ITS_OPENING.test(key)) wait(key.slice(0, OPENING_LENGTH), key)
    else formsOf(key).forEach((form) => wait(openingOf(form), key))
  })
  return {
    openings: patternOfOpenings(new Set(waiting.keys())),
    spellingsOf(form) {
      const opening = openingOf(form)
      waiting.get(opening)?.forEach(enter)
      waiting.delete(opening)
      return forms.get(form)
    },
  }
}

function openingOf(form: string): string {
  const space = form.indexOf(' ')
  return form.slice(0, space > 0 && space < OPENING_LENGTH ? space : OPENING_LENGTH)
}

export function keyOf(spelling: string): string {
  if (SIMPLE_SPELLING.test(spelling)) return spelling.toLowerCase()
  return wordsIn(folded(spelling.normalize('NFC'))).join(' ')
}

/** Left to right, the longest spelling at each place. */
export function findOccurrences(index: TermIndex, original: string): Occurrence[] {
  // Regular expressions don't know İ for a capital of i.
  const text = original.replaceAll('İ', 'I')
  const occurrences: Occurrence[] = []
  const { openings } = index
  openings.lastIndex = 0
  for (let found = openings.exec(text); found; found = openings.exec(text)) {
    const start = found.index
    const longest = beginsWord(text, start) ? longestAt(index, text, start) : null
    if (!longest) continue
    longest.spellings.forEach((spelling) => occurrences.push({ spelling, start, end: longest.end }))
    openings.lastIndex = longest.end
  }
  return occurrences
}

interface Match {
  spellings: readonly Spelling[]
  end: number
}

function longestAt(index: TermIndex, text: string, start: number): Match | null {
  let longest: Match | null = null
  let form = ''
  let end = start
  const punctuation: string[] = []
  for (let word = wordFrom(text, end); word; word = wordFrom(text, end)) {
    form += (form === '' ? '' : ' ') + word[0].toLowerCase().replaceAll('’', "'")
    const spellings = index.spellingsOf(form)
    if (!spellings) break
    const gap = text.slice(end, word.index).trim()
    if (gap !== '' && gap !== '-') punctuation.push(folded(gap))
    end = word.index + word[0].length
    // "work. Package" is no work package, but "St. Orrin" may be written so.
    const fitting =
      punctuation.length === 0
        ? spellings
        : spellings.filter(({ written }) => punctuation.every((mark) => folded(written).includes(mark)))
    if (fitting.length > 0) longest = { spellings: fitting, end }
  }
  return longest
}

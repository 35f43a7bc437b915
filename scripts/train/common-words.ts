import { groupBy } from '../../src/shared/group-by'
import { SourceWords, wordsOf } from '../../src/main/modules/dnd/extract/rules/text/words'
import type { Session } from './corpus'

const LEAST_TABLES = 4
/** Of its uses within a sentence, where a capital would mark a name. */
const LEAST_SHARE_IN_LOWER_CASE = 0.5
const ALWAYS = ['i', 'okay', 'yeah', 'oh', 'yep', 'yes']

/**
 * The words that most tables use in lower case and that name nobody, the commonest first. Each table counts
 * alike, and none can make a word common by itself. It needs no labels.
 */
export function commonWordsOf(sessions: Session[]): string[] {
  const tallies = new Map<string, { rates: number[]; lower: number; capital: number }>()
  for (const table of groupBy(sessions, (session) => session.table).values()) {
    const stream = new SourceWords(table.slice(0, 20).flatMap(({ units }) => units))
    for (const word of stream.vocabulary()) {
      const uses = stream.usesOf(word)
      const lower = uses.filter((at) => !stream.isCapital(at)).length
      const tally = tallies.get(word) ?? { rates: [], lower: 0, capital: 0 }
      tallies.set(word, tally)
      tally.lower += lower
      tally.capital += uses.filter((at) => stream.isCapital(at) && !stream.opens(at)).length
      if (lower > 0 || ALWAYS.includes(word)) tally.rates.push(uses.length / stream.length)
    }
  }
  const people = new Set(
    sessions
      .flatMap(({ party }) => party.characters.flatMap(({ name, aliases }) => [name, ...aliases]))
      .flatMap(wordsOf),
  )
  return [...tallies]
    .filter(([word, { rates, lower, capital }]) => {
      const share = lower / (lower + capital)
      const ordinary = ALWAYS.includes(word) || share >= (people.has(word) ? 0.9 : LEAST_SHARE_IN_LOWER_CASE)
      return ordinary && rates.length >= LEAST_TABLES && /^[a-z]+$/.test(word)
    })
    .map(([word, { rates }]) => ({ word, rate: rates.sort((a, b) => b - a)[LEAST_TABLES - 1] ?? 0 }))
    .sort((a, b) => b.rate - a.rate || (a.word < b.word ? -1 : 1))
    .map(({ word }) => word)
}

import type { Unit } from '../../../shared/contracts/source'
import type { English } from '../../../shared/text/english'

/** What one session's talk shows of who is who. */
export interface Habits {
  /** By label: how many lines they have, and how often they say what game masters say. */
  speakers: Map<string, { lines: number; calls: number }>
  /** The one who plainly runs the game, if anyone does. */
  host: string | null
  /** By a name that the host says to someone, in lower case: how often each label answered. */
  answers: Map<string, Map<string, number>>
  /** How often the 2024 rules showed. */
  newRules: number
}

const GAME_MASTERS_CALL =
  /\b(?:(?:roll|make|give) (?:me )?an? \w+ (?:\w+ )?(?:check|save|saving throw)|roll (?:for )?initiative|you (?:all |guys |both )?(?:see|notice|hear|find yourselves)|as you (?:walk|approach|enter|look|make your way)|what (?:do|would) you (?:guys |all )?(?:want to |like to )?do|(?:it'?s|it is) your turn|you'?re up|that (?:hits|misses)|go ahead and roll)\b/gi
/** A name near the end of the host's line is mostly that of whoever speaks next. */
const NAME = /(?<!\p{L})\p{Lu}\p{Ll}{1,20}(?![\p{L}'’])/gu
const LAST_CHARACTERS = 70
const OF_2024 =
  /\b(?:weapon master(?:y|ies)|heroic inspiration|2024 (?:rules|version|edition)|innate sorcery|sorcerous burst|starry wisp|shining smite|magic action)\b/gi
/** Uses in a million words, above which it is likelier "Yeah" or a player's own name than a character's. */
const RATE_OF_A_NAME = 40
const FEWEST_CALLS = 4
const LINES_TO_ANSWER = 3

export function habitsIn(units: readonly Unit[], english: English, knownNames: ReadonlySet<string>): Habits {
  const speakers: Habits['speakers'] = new Map()
  let newRules = 0
  for (const { speaker, text } of units) {
    newRules += text.match(OF_2024)?.length ?? 0
    if (speaker === null) continue
    const { lines = 0, calls = 0 } = speakers.get(speaker) ?? {}
    speakers.set(speaker, { lines: lines + 1, calls: calls + (text.match(GAME_MASTERS_CALL)?.length ?? 0) })
  }
  const [first, second] = [...speakers].sort(([, a], [, b]) => b.calls - a.calls)
  const host =
    first && first[1].calls >= Math.max(FEWEST_CALLS, 2 * (second?.[1].calls ?? 0)) ? first[0] : null

  const answers: Habits['answers'] = new Map()
  for (const [i, { speaker, text }] of units.entries()) {
    if (speaker === null || speaker !== host) continue
    const name = [...text.slice(-LAST_CHARACTERS).matchAll(NAME)]
      .map(([word]) => word.toLowerCase())
      .findLast(
        (word) =>
          knownNames.has(word) || (!english.isEveryday(word) && english.rateOf(word) < RATE_OF_A_NAME),
      )
    const answering = units
      .slice(i + 1, i + 1 + LINES_TO_ANSWER)
      .find((unit) => unit.speaker !== host)?.speaker
    if (name === undefined || !answering) continue
    const votes = answers.get(name) ?? new Map<string, number>()
    answers.set(name, votes.set(answering, (votes.get(answering) ?? 0) + 1))
  }
  return { speakers, host, answers, newRules }
}

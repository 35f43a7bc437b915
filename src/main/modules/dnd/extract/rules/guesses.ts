import {
  CAST_WORDS,
  CLASS_FEATURES,
  CONNECTIVES,
  DETERMINERS,
  FILLERS,
  FUNCTION_WORDS,
  NOT_NAMES,
  ORDINALS,
  wordSet,
} from './lexicon'
import { countBelow } from './lists'
import type { Mention } from './spans'
import type { Name } from './names'
import { sentenceAfter } from './speech'
import type { Table } from './table'
import { Mark, type Transcript } from './transcript'
import type { Vocabulary } from './vocabulary'

// What the words after a sign of casting stand for, when they aren't a name as the catalog spells it.

const BEFORE_A_NAME = wordSet(
  'spell cantrip level little at as for bonus action reaction ritual like to called',
)
const PRONOUNS = wordSet('it that this again another')
const CLOSE = 0.84
const FAIRLY_CLOSE = 0.78
const PRONOUN_REACH = 400

interface Search extends Vocabulary {
  transcript: Transcript
  table: Table
  /** The names that are spelt out, in order. */
  spelt: Mention[]
  /** Every mention so far, by its first word. */
  named: Map<number, Mention>
  /** The spells that the session names beyond doubt. */
  spoken: ReadonlySet<string>
}

interface Guess {
  /** Null if no catalog has it. */
  name: Name | null
  length: number
  form: Mention['form']
}

export function guessAfter(
  search: Search,
  sign: number,
): (Omit<Guess, 'length'> & { positions: number[] }) | null {
  const { transcript, named } = search
  const object = objectOf(transcript, sign, named)
  const [start] = object
  if (start === undefined || CAST_WORDS.has(transcript.word(start))) return null
  if (CLASS_FEATURES.test(object.map((at) => transcript.word(at)).join(' '))) return null
  const guess = CAST_WORDS.has(transcript.word(sign))
    ? (guessPublished(search, object) ?? guessName(search, object) ?? guessPronoun(search, start))
    : guessAfterWeakSign(search, object)
  return guess && { name: guess.name, form: guess.form, positions: object.slice(0, guess.length) }
}

/** A published spell that the catalog lacks is that spell, and not another one misheard. */
function guessPublished({ transcript, uncatalogued, named }: Search, object: number[]): Guess | null {
  const [start = 0] = object
  const words = object.map((at) => transcript.word(at))
  const catalogued = (named.get(start)?.end ?? start) - start
  for (let length = words.length; length > catalogued; length--) {
    if (uncatalogued.has(words.slice(0, length).join(''))) return { name: null, length, form: 'name' }
  }
  return null
}

/** After "cast": a misheard name, a part of one, or one that nobody has told us. */
function guessName({ transcript, table, sounds, named, spoken }: Search, object: number[]): Guess | null {
  const [start = 0] = object
  const words = object.map((at) => transcript.word(at))
  const [first = ''] = words
  const known = named.get(start)
  if (known?.name.everyday === false || PRONOUNS.has(first)) return null

  const following = words[(known?.end ?? start) - start]
  if (known && (following === undefined || (FUNCTION_WORDS.has(following) && following !== 'of'))) return null

  const likeness = sounds.closest(words, known ? known.end - start + 1 : 1)
  // In "some burst", what looks like an article is the name's first syllable.
  const before = transcript.word(start - 1)
  const joined = !known && DETERMINERS.has(before) ? sounds.closest([before, ...words], 2) : null
  if (joined && joined.closeness >= Math.max(FAIRLY_CLOSE, likeness?.closeness ?? 0))
    return { name: joined.name, length: joined.length - 1, form: 'misheard' }
  // Whoever wrote two capitals knew a name, which is more likely homebrew than misheard.
  const titled = transcript.isCapital(start) && transcript.isCapital(start + 1)
  const doubtful =
    known !== undefined ||
    FUNCTION_WORDS.has(first) ||
    (titled && likeness?.length === 1) ||
    holdsAName(named, object, likeness?.length ?? 0)
  if (likeness && likeness.closeness >= (doubtful ? CLOSE : titled ? FAIRLY_CLOSE : 0))
    return { ...likeness, form: 'misheard' }
  if (FUNCTION_WORDS.has(first)) return null

  const length = nameLength(transcript, object, table)
  if (known) {
    // "I cast Light Lance" is not Light.
    const longer = transcript.isCapital(start) && start + length > known.end
    return longer ? { name: null, length, form: 'name' } : null
  }
  if (holdsAName(named, object, length) || (length === 1 && NOT_NAMES.has(first))) return null
  const whole = length === 1 ? wholeName(sounds.namesWith(first), spoken) : undefined
  return { name: whole ?? null, length, form: 'part' }
}

/** After "use" or "I'll", only a close likeness will do. */
function guessAfterWeakSign(search: Search, object: number[]): Guess | null {
  const { transcript, sounds, named } = search
  const [start = 0] = object
  if (named.has(start) || FUNCTION_WORDS.has(transcript.word(start)) || guessPublished(search, object))
    return null
  const likeness = sounds.closestSharingAWord(object.map((at) => transcript.word(at)))
  if (!likeness || likeness.closeness < CLOSE || holdsAName(named, object, likeness.length)) return null
  return { ...likeness, form: 'misheard' }
}

/** In "I cast it again", the spell last spoken of: by anyone just now, or else by this speaker. */
function guessPronoun({ transcript, named, spelt }: Search, at: number): Guess | null {
  if (!PRONOUNS.has(transcript.word(at)) || named.has(at)) return null
  const passed = countBelow(spelt, at, ({ start }) => start)
  const meant = spelt.slice(Math.max(0, passed - 12), passed).findLast(({ start, name, frame }) => {
    const reach = transcript.speaker(start) === transcript.speaker(at) ? PRONOUN_REACH : PRONOUN_REACH / 8
    return at - start < reach && (!name.everyday || frame.verb === 'cast' || frame.verb === 'use')
  })
  return meant ? { name: meant.name, length: 1, form: 'pronoun' } : null
}

function holdsAName(named: Map<number, Mention>, object: number[], length: number): boolean {
  return object.slice(1, length).some((at) => named.get(at)?.name.everyday === false)
}

/** The words after a verb, from where a name would start. */
function objectOf(transcript: Transcript, verb: number, named: Map<number, Mention>): number[] {
  const following = sentenceAfter(transcript, verb, 10)
  const first = following.findIndex((at, index) => {
    const word = transcript.word(at)
    if (named.has(at)) return true
    if (/^(that|this|another)$/.test(word))
      return FUNCTION_WORDS.has(transcript.word(following[index + 1] ?? -1) || 'a')
    if (ORDINALS.has(word)) return ![at - 1, at + 1].some((other) => transcript.word(other) === 'level')
    return (
      !FILLERS.has(word) &&
      !DETERMINERS.has(word) &&
      !BEFORE_A_NAME.has(word) &&
      !transcript.has(at, Mark.aside)
    )
  })
  // "Cast a spell at the guard" has gone past its object.
  const passedOver = following.slice(0, Math.max(0, first)).map((at) => transcript.word(at))
  const overshot =
    CAST_WORDS.has(transcript.word(verb)) && passedOver.some((word) => /^(at|as|for|to)$/.test(word))
  return first < 0 || overshot ? [] : following.slice(first, first + 6)
}

/** How many of the words seem to make one name. Capitals say so where there are any. */
function nameLength(transcript: Transcript, object: number[], table: Table): number {
  const capitalised = transcript.isCapital(object[0] ?? -1)
  const belongs = (at: number | undefined): boolean =>
    at !== undefined &&
    !FUNCTION_WORDS.has(transcript.word(at)) &&
    !table.isPerson(transcript.word(at)) &&
    (!capitalised || transcript.isCapital(at))
  let length = 1
  while (length < object.length && (capitalised || length < 3)) {
    const previous = object[length - 1] ?? 0
    if (transcript.has(previous, Mark.stop | Mark.pause)) break
    if (capitalised && transcript.unit(previous) !== transcript.unit(previous + 1)) break
    const word = transcript.word(object[length] ?? -1)
    const link = word === 's' || word === 'of' || (word === 'the' && transcript.word(previous) === 'of')
    if (belongs(object[length])) length++
    else if (
      link &&
      (belongs(object[length + 1]) || CONNECTIVES.has(transcript.word(object[length + 1] ?? -1)))
    )
      length++
    else break
  }
  return length
}

/** The one spell that a word can be short for, among those that the session names in full. */
function wholeName(names: readonly Name[], spoken: ReadonlySet<string>): Name | undefined {
  const fitting = names.filter(({ spell }) => spoken.has(spell))
  return new Set(fitting.map(({ spell }) => spell)).size === 1 ? fitting[0] : undefined
}

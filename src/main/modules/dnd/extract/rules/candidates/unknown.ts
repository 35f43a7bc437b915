import { readFrame } from '../text/frame'
import {
  CAST_WORDS,
  CLASS_FEATURES,
  CONNECTIVES,
  DETERMINERS,
  FILLERS,
  FUNCTION_WORDS,
  NOT_NAMES,
  NOT_POWERS,
  ORDINALS,
  wordSet,
} from '../text/lexicon'
import { sentenceAfter } from '../text/speech'
import type { Table } from '../text/table'
import { Mark, type SourceWords } from '../text/words'
import type { NameSearch } from './misheard'
import type { Mention, UnknownName } from './spans'
import { COMMON } from './vocabulary'

const BEFORE_AN_OBJECT = wordSet(
  'spell cantrip level little at as for bonus action reaction ritual like to called',
)

const USE_WORDS = wordSet('use using')

/** What follows "cast" or "use my" and reads as a name, though the catalog doesn't spell one so. */
export function unknownNames(search: NameSearch, table: Table): UnknownName[] {
  const { stream, spelt } = search
  return stream.positionsOf([...CAST_WORDS, ...USE_WORDS]).flatMap((verb) => {
    const isUsed = USE_WORDS.has(stream.word(verb))
    const object = isUsed ? ownedObjectOf(stream, verb) : objectOf(stream, verb, spelt)
    const name = object.slice(0, unknownLength(search, table, object))
    const [start] = name
    if (start === undefined || (isUsed && !mayBeAPower(search, name))) return []
    return [{ start, end: (name.at(-1) ?? start) + 1, frame: readFrame(stream, start) }]
  })
}

/** The words after "use my", or after "use" where they have a capital. */
function ownedObjectOf(stream: SourceWords, verb: number): number[] {
  const following = sentenceAfter(stream, verb, 10).filter((at) => !FILLERS.has(stream.word(at)))
  const [first = -1, second = -1] = following
  if (stream.word(first) !== 'my') return stream.isCapital(first) && !stream.opens(first) ? following : []
  return following.slice(/^(spell|cantrip)$/.test(stream.word(second)) ? 2 : 1)
}

/** People use far more than spells: their gear, their turn, their class's features and each other's things. */
function mayBeAPower({ stream, rank }: NameSearch, name: number[]): boolean {
  const [first = -1] = name
  const words = name.map((at) => stream.word(at))
  const isAnOwner = words.at(-1) === 's' || stream.word((name.at(-1) ?? first) + 1) === 's'
  // A silver dagger is gear, but a Moon Dagger may be a spell.
  const telling = name.every((at) => stream.isCapital(at)) ? words.slice(0, 1) : words
  if (isAnOwner || telling.some((word) => ORDINALS.has(word) || NOT_POWERS.has(word))) return false
  return words.length > 1 || stream.isCapital(first) || rank(stream.word(first)) >= COMMON
}

/** How many of the words make an unknown name; 0 if they don't. */
function unknownLength({ stream, spelt, uncatalogued }: NameSearch, table: Table, object: number[]): number {
  const [start = 0] = object
  const words = object.map((at) => stream.word(at))
  const [first = ''] = words
  if (first === '' || CAST_WORDS.has(first) || CLASS_FEATURES.test(words.join(' '))) return 0
  const known = spelt.get(start)
  for (let length = words.length; length > (known?.end ?? start) - start; length--) {
    if (uncatalogued.has(words.slice(0, length).join(''))) return length
  }
  if (known?.name.everyday === false || FUNCTION_WORDS.has(first)) return 0
  const length = nameLength(stream, object, table)
  // "I cast Light Lance" is not Light.
  if (known) return stream.isCapital(start) && start + length > known.end ? length : 0
  const holdsAName = object.slice(1, length).some((at) => spelt.get(at)?.name.everyday === false)
  return holdsAName || (length === 1 && NOT_NAMES.has(first)) ? 0 : length
}

/** The words after a verb, from where a name would start. */
export function objectOf(stream: SourceWords, verb: number, named: ReadonlyMap<number, Mention>): number[] {
  const following = sentenceAfter(stream, verb, 10)
  const first = following.findIndex((at, index) => {
    const word = stream.word(at)
    if (named.has(at)) return true
    if (/^(that|this|another)$/.test(word))
      return FUNCTION_WORDS.has(stream.word(following[index + 1] ?? -1) || 'a')
    if (ORDINALS.has(word)) return ![at - 1, at + 1].some((other) => stream.word(other) === 'level')
    return (
      !FILLERS.has(word) &&
      !DETERMINERS.has(word) &&
      !BEFORE_AN_OBJECT.has(word) &&
      !stream.has(at, Mark.aside)
    )
  })
  // In "cast a spell at the guard", the words after "at" are the target and not a name.
  const passedOver = following.slice(0, Math.max(0, first)).map((at) => stream.word(at))
  const overshot =
    CAST_WORDS.has(stream.word(verb)) && passedOver.some((word) => /^(at|as|for|to)$/.test(word))
  return first < 0 || overshot ? [] : following.slice(first, first + 6)
}

/** How many of the words seem to make one name. Capitals say so where there are any. */
function nameLength(stream: SourceWords, object: number[], table: Table): number {
  const capitalised = stream.isCapital(object[0] ?? -1)
  const belongs = (at: number | undefined): boolean =>
    at !== undefined &&
    !FUNCTION_WORDS.has(stream.word(at)) &&
    !/^(spell|cantrip|ability)$/.test(stream.word(at)) &&
    !table.isPerson(stream.word(at)) &&
    (!capitalised || stream.isCapital(at))
  let length = 1
  while (length < object.length && (capitalised || length < 3)) {
    const previous = object[length - 1] ?? 0
    if (stream.has(previous, Mark.stop | Mark.pause)) break
    if (capitalised && stream.unit(previous) !== stream.unit(previous + 1)) break
    const word = stream.word(object[length] ?? -1)
    const link = word === 's' || word === 'of' || (word === 'the' && stream.word(previous) === 'of')
    if (belongs(object[length])) length++
    else if (link && (belongs(object[length + 1]) || CONNECTIVES.has(stream.word(object[length + 1] ?? -1))))
      length++
    else break
  }
  return length
}

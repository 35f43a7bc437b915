import { type Frame, readFrame } from './frame'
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
import type { Name, NameIndex } from './names'
import { countBelow } from './lists'
import { sentenceAfter } from './speech'
import type { Table } from './table'
import { Mark, type Transcript } from './transcript'
import type { Vocabulary } from './vocabulary'

interface Span {
  start: number
  /** The position after its last word. */
  end: number
  frame: Frame
}

/** Words that may stand for a spell. */
export interface Mention extends Span {
  name: Name
  /** `part` is one word of a longer name, and `pronoun` is the "it" of "I cast it again". */
  form: 'name' | 'misheard' | 'part' | 'pronoun'
  inflection: string
}

/** What follows "cast" when it is no name that the catalog has. */
export type UnknownName = Span

const WEAK_SIGNS = wordSet('use uses using will to throw do')
const BEFORE_A_NAME = wordSet(
  'spell cantrip level little at as for bonus action reaction ritual like to called',
)
const PRONOUNS = wordSet('it that this again another')
const CLOSE = 0.84
const FAIRLY_CLOSE = 0.78
const PRONOUN_REACH = 400
const LONGEST_LOOP = 40

interface Search extends Vocabulary {
  transcript: Transcript
  table: Table
  /** By their first word. */
  named: Map<number, Mention>
  /** The spells that the session names beyond doubt. */
  spoken: ReadonlySet<string>
}

/** What the words after a sign of casting stand for. The name is null if no catalog has it. */
interface Guess {
  name: Name | null
  length: number
  form: Mention['form']
}

export function findMentions(
  transcript: Transcript,
  vocabulary: Vocabulary,
  table: Table,
): { mentions: Mention[]; unknown: UnknownName[] } {
  const spelt = findNames(transcript, vocabulary.names)
  const named = new Map(spelt.map((mention) => [mention.start, mention]))
  const spoken = new Set(spelt.filter(({ name }) => !name.everyday).map(({ name }) => name.spell))
  const search = { ...vocabulary, transcript, table, named, spoken }
  const unknown: UnknownName[] = []
  for (const sign of signsIn(transcript, vocabulary)) {
    const object = objectOf(transcript, sign, named)
    const [start] = object
    if (start === undefined || CAST_WORDS.has(transcript.word(start))) continue
    const guess = CAST_WORDS.has(transcript.word(sign))
      ? (guessName(search, object) ?? guessPronoun(search, start, spelt))
      : guessAfterWeakSign(search, object)
    if (!guess) continue
    const { name, length, form } = guess
    for (const at of object.slice(0, length)) named.delete(at)
    const span = { start, end: (object[length - 1] ?? start) + 1, frame: readFrame(transcript, start) }
    if (name) named.set(start, { ...span, name, form, inflection: '' })
    else unknown.push(span)
  }
  const mentions = [...named.values()].sort((a, b) => a.start - b.start)
  return {
    mentions: withoutLoops(transcript, mentions, ({ name }) => name.spell),
    unknown: withoutLoops(transcript, unknown, ({ start }) => transcript.word(start)),
  }
}

/** Each "cast", and each weaker sign that is soon followed by a word of some name. */
function signsIn(transcript: Transcript, { sounds }: Vocabulary): number[] {
  const isNamePart = (at: number): boolean => sounds.namesWith(transcript.word(at)).length > 0
  return transcript
    .positionsOf([...CAST_WORDS, ...WEAK_SIGNS])
    .filter(
      (at) =>
        CAST_WORDS.has(transcript.word(at)) || isNamePart(at + 1) || isNamePart(at + 2) || isNamePart(at + 3),
    )
}

function findNames(transcript: Transcript, names: NameIndex): Mention[] {
  const found: Mention[] = []
  let reached = 0
  for (const start of transcript.positionsOf(
    transcript.vocabulary().filter((word) => names.mayBeginWith(word)),
  )) {
    const match = start >= reached && names.match(transcript, start)
    if (!match) continue
    const frame = readFrame(transcript, start)
    // "I polymorphed it" has its tense in the name.
    if (match.inflection === 'ed' && frame.mood === 'plain') frame.mood = 'past'
    found.push({ ...match, start, form: 'name', frame })
    // A name that was interrupted must not hide what the other speaker said.
    reached = Math.min(match.end, start + match.name.words.length + 1)
  }
  return found
}

/** After "cast": a misheard name, a part of one, or one that nobody has told us. */
function guessName({ transcript, table, sounds, named, spoken }: Search, object: number[]): Guess | null {
  const [start = 0] = object
  const words = object.map((at) => transcript.word(at))
  const [first = ''] = words
  const known = named.get(start)
  if (known?.name.everyday === false || PRONOUNS.has(first) || CLASS_FEATURES.test(words.join(' ')))
    return null

  const following = words[(known?.end ?? start) - start]
  if (known && (following === undefined || (FUNCTION_WORDS.has(following) && following !== 'of'))) return null

  const likeness = sounds.closest(words, known ? known.end - start + 1 : 1)
  const doubtful =
    known !== undefined || FUNCTION_WORDS.has(first) || holdsAName(named, object, likeness?.length ?? 0)
  // Whoever wrote two capitals knew a name, which is more likely homebrew than misheard.
  const titled = transcript.isCapital(start) && transcript.isCapital(start + 1)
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
function guessAfterWeakSign({ transcript, sounds, named }: Search, object: number[]): Guess | null {
  const [start = 0] = object
  if (named.has(start) || FUNCTION_WORDS.has(transcript.word(start))) return null
  const likeness = sounds.closestSharingAWord(object.map((at) => transcript.word(at)))
  if (!likeness || likeness.closeness < CLOSE || holdsAName(named, object, likeness.length)) return null
  return { ...likeness, form: 'misheard' }
}

/** In "I cast it again", the spell last spoken of: by anyone just now, or else by this speaker. */
function guessPronoun({ transcript, named }: Search, at: number, spelt: Mention[]): Guess | null {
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

/** A recogniser that loses its way writes one phrase over and over. Only the first was said. */
function withoutLoops<T extends Span>(transcript: Transcript, spans: T[], keyOf: (span: T) => string): T[] {
  const latest = new Map<string, number>()
  return spans.filter((span) => {
    const previous = latest.get(keyOf(span)) ?? -Infinity
    latest.set(keyOf(span), span.start)
    const period = span.start - previous
    if (period > LONGEST_LOOP) return true
    const repeats = (at: number): boolean =>
      transcript.word(at) === transcript.word(at - period) &&
      transcript.speaker(at) === transcript.speaker(span.start)
    let [first, last] = [span.start, span.start]
    while (last - first < period && repeats(last)) last++
    while (last - first < period && repeats(first - 1)) first--
    return last - first < period || transcript.speaker(previous) !== transcript.speaker(span.start)
  })
}

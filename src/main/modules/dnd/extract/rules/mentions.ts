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
import type { Name } from './names'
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

const WEAK_SIGNS = wordSet('use uses using will going throw do')
const BEFORE_A_NAME = wordSet(
  'spell cantrip level little at as for bonus action reaction ritual like to called',
)
const PRONOUN_REACH = 400
const LONGEST_LOOP = 40

export function findMentions(
  transcript: Transcript,
  vocabulary: Vocabulary,
  table: Table,
): { mentions: Mention[]; unknown: UnknownName[] } {
  const { names, sounds } = vocabulary
  const named = new Map<number, Mention>()
  let reached = 0
  for (const start of transcript.find((word) => names.mayBeginWith(word))) {
    const match = start >= reached && names.match(transcript, start)
    if (!match) continue
    named.set(start, { ...match, start, form: 'name', frame: readFrame(transcript, start) })
    // A name that was interrupted must not hide what the other speaker said.
    reached = Math.min(match.end, start + match.name.words.length + 1)
  }

  const inOrder = [...named.values()]
  const spoken = new Set(inOrder.filter(({ name }) => !name.everyday).map(({ name }) => name.spell))
  const unknown: UnknownName[] = []
  let passed = 0
  for (const sign of transcript.find((word) => CAST_WORDS.has(word) || WEAK_SIGNS.has(word))) {
    while ((inOrder[passed]?.start ?? Infinity) < sign) passed++
    const strong = CAST_WORDS.has(transcript.word(sign))
    const object = objectOf(transcript, sign, named)
    const [start] = object
    if (start === undefined) continue
    const words = object.map((at) => transcript.word(at))
    const known = named.get(start)
    if (known && (!known.name.everyday || !strong)) continue
    const put = (name: Name, length: number, form: Mention['form']): void => {
      const end = (object[length - 1] ?? start) + 1
      for (const at of object.slice(0, length)) named.delete(at)
      named.set(start, { name, start, end, form, inflection: '', frame: readFrame(transcript, start) })
    }

    if (FUNCTION_WORDS.has(words[0] ?? '')) {
      const recent = inOrder.slice(Math.max(0, passed - 12), passed)
      const meant =
        strong &&
        /^(it|that|this|again|another)$/.test(words[0] ?? '') &&
        antecedent(transcript, sign, recent)
      if (meant) put(meant.name, 1, 'pronoun')
      continue
    }
    if (CLASS_FEATURES.test(words.join(' ')) || (NOT_NAMES.has(words[0] ?? '') && !strong)) continue
    const likeness = strong ? sounds.closest(words) : sounds.closestSharingAWord(words)
    const hidesAName = object.slice(1, likeness?.length).some((at) => named.get(at)?.name.everyday === false)
    const mayHide = strong && likeness !== null && likeness.closeness > 0.85
    if (likeness && (mayHide || !hidesAName) && (!known || likeness.length > known.end - known.start)) {
      put(likeness.name, likeness.length, 'misheard')
      continue
    }
    if (!strong) continue
    const length = nameLength(transcript, object, table)
    if (known) {
      // "I cast Light Lance" is not Light.
      if (!transcript.isCapital(start) || !transcript.isCapital(known.end) || start + length <= known.end)
        continue
      named.delete(start)
    } else if (object.slice(1, length).some((at) => named.get(at)?.name.everyday === false)) continue
    if (length === 1 && NOT_NAMES.has(words[0] ?? '')) continue
    const whole = length === 1 ? wholeName(sounds.namesWith(words[0] ?? ''), spoken) : undefined
    if (whole) put(whole, 1, 'part')
    else unknown.push({ start, end: (object[length - 1] ?? start) + 1, frame: readFrame(transcript, start) })
  }
  const mentions = [...named.values()].sort((a, b) => a.start - b.start)
  return {
    mentions: withoutLoops(transcript, mentions, ({ name }) => name.spell),
    unknown: withoutLoops(transcript, unknown, ({ start }) => transcript.word(start)),
  }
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

/** The spell last spoken of: by anyone just now, or else by this speaker. */
function antecedent(transcript: Transcript, at: number, recent: Mention[]): Mention | undefined {
  return recent.findLast(({ start, name, frame }) => {
    const reach = transcript.speaker(start) === transcript.speaker(at) ? PRONOUN_REACH : PRONOUN_REACH / 8
    return at - start < reach && (!name.everyday || frame.verb === 'cast' || frame.verb === 'use')
  })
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

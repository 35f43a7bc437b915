import { readFrame } from './frame'
import { guessAfter } from './guesses'
import { CAST_WORDS, wordSet } from './lexicon'
import type { NameIndex } from './names'
import type { Mention, Span, UnknownName } from './spans'
import type { Table } from './table'
import type { Transcript } from './transcript'
import type { Vocabulary } from './vocabulary'

const WEAK_SIGNS = wordSet('use uses using will to throw do')
/** After one of these, a name that ends in "s" is a verb: "the lich counterspells it". */
const OBJECTS = wordSet('it him her them you the that himself herself itself away out onto behind back up')
const LONGEST_LOOP = 40

export function findMentions(
  transcript: Transcript,
  vocabulary: Vocabulary,
  table: Table,
): { mentions: Mention[]; unknown: UnknownName[] } {
  const spelt = findNames(transcript, vocabulary.names)
  const named = new Map(spelt.map((mention) => [mention.start, mention]))
  const spoken = new Set(spelt.filter(({ name }) => !name.everyday).map(({ name }) => name.spell))
  const search = { ...vocabulary, transcript, table, spelt, named, spoken }
  const unknown: UnknownName[] = []
  for (const sign of signsIn(transcript, vocabulary)) {
    const guess = guessAfter(search, sign)
    if (!guess) continue
    const { name, positions, form } = guess
    const [start = 0] = positions
    for (const at of positions) named.delete(at)
    const span = { start, end: (positions.at(-1) ?? start) + 1, frame: readFrame(transcript, start) }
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
    const conjugated =
      match.inflection === 's' && !match.name.everyday && OBJECTS.has(transcript.word(match.end))
    const frame = readFrame(transcript, start, conjugated)
    // "I polymorphed it" has its tense in the name, where "I cast absorbed elements" was only misheard.
    if (match.inflection === 'ed' && frame.mood === 'plain' && frame.verb !== 'cast') frame.mood = 'past'
    found.push({ ...match, start, form: 'name', frame })
    // A name that was interrupted must not hide what the other speaker said.
    reached = Math.min(match.end, start + match.name.words.length + 1)
  }
  return found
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

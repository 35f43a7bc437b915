import { range } from 'es-toolkit'
import { CAST_WORDS, FILLERS } from './lexicon'
import { Mark, type SourceWords } from './words'

/** How much others may say in the middle of someone's sentence. */
const INTERRUPTION = { units: 5, words: 40 }

const REMARK_WORDS = 5

/** The speaker's word before or after this one, across an interruption; -1 if there is none. */
export function ownNeighbour(stream: SourceWords, at: number, step: 1 | -1): number {
  const speaker = stream.speaker(at)
  for (let other = at + step; other >= 0 && other < stream.length; other += step) {
    if (stream.speaker(other) === speaker) return other
    const units = Math.abs(stream.unit(other) - stream.unit(at))
    if (units >= INTERRUPTION.units || Math.abs(other - at) > INTERRUPTION.words) break
  }
  return -1
}

/** Whether the speaker has got as far as "cast", and no further. */
function endsOnCast(stream: SourceWords, at: number): boolean {
  let last = at
  while (at - last < 3 && FILLERS.has(stream.word(last))) last--
  return CAST_WORDS.has(stream.word(last)) && !stream.has(last, Mark.question)
}

const UNFINISHED = /^(to|use|a|my|the|will|and|um|uh)$/

/** Whether the sentence of the word at `at` goes on with the speaker's next word, at `next`. */
function runsOn(stream: SourceWords, at: number, next: number): boolean {
  // Recognisers put a full stop where someone pauses to find the spell.
  if (stream.has(at, Mark.stop)) return endsOnCast(stream, at)
  if (next === at + 1) return true
  // A caption that opens in lower case, after one that has a capital, takes up a sentence.
  const resumes = !stream.isCapital(next) && stream.isCapital(stream.startOf(stream.unit(at)))
  return resumes || stream.has(at, Mark.pause) || endsOnCast(stream, at) || UNFINISHED.test(stream.word(at))
}

/** With no speakers, a line may take up a "cast" that was left hanging before someone's short remark. */
function brokenOffBefore(stream: SourceWords, at: number): number | undefined {
  const unit = stream.unit(at)
  if (stream.speaker(at) !== null || at !== stream.startOf(unit)) return undefined
  return [0, 1, 2]
    .map((back) => stream.startOf(unit - back) - 1)
    .find((last) => last < at && at - last <= REMARK_WORDS && endsOnCast(stream, last))
}

/** The positions of the sentence's words before `at`, in order, without stage directions. */
export function sentenceBefore(stream: SourceWords, at: number, limit: number): number[] {
  const skipped = stream.has(at, Mark.aside) ? 0 : Mark.aside
  const positions: number[] = []
  for (let current = at, steps = 0; steps < limit; steps++) {
    const previous = brokenOffBefore(stream, current) ?? ownNeighbour(stream, current, -1)
    if (previous < 0) break
    const inQuote = stream.has(previous, Mark.quoted) && !stream.has(at, Mark.quoted)
    // A quotation's full stop doesn't end the sentence that goes on in lower case.
    const goesOn = inQuote && !stream.isCapital(current) && previous === current - 1
    if (!goesOn && !runsOn(stream, previous, current)) break
    if (!stream.has(previous, skipped) && !inQuote) positions.push(previous)
    current = previous
  }
  return positions.reverse()
}

/** The positions of the sentence's words after `at`. */
export function sentenceAfter(stream: SourceWords, at: number, limit: number): number[] {
  const positions: number[] = []
  for (let current = at; positions.length < limit;) {
    const next = ownNeighbour(stream, current, 1)
    if (next < 0 || !runsOn(stream, current, next)) break
    positions.push(next)
    current = next
  }
  return positions
}

/** The positions of the speaker's own words on one side of `at`, the nearest first, whatever the sentences. */
export function ownWords(stream: SourceWords, at: number, step: 1 | -1, limit: number): number[] {
  const positions: number[] = []
  for (let next = ownNeighbour(stream, at, step); next >= 0 && positions.length < limit;) {
    positions.push(next)
    next = ownNeighbour(stream, next, step)
  }
  return positions
}

/** Some words as they were written, without what others said in the middle of them. */
export function writtenBySpeaker(
  stream: SourceWords,
  { start, end }: { start: number; end: number },
): string {
  return range(start, end)
    .filter((at) => stream.speaker(at) === stream.speaker(start))
    .map((at) => stream.written(at, at + 1))
    .filter(Boolean)
    .join(' ')
}

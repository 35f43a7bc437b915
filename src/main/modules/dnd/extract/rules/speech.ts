import { CAST_WORDS, FILLERS } from './lexicon'
import { Mark, type Transcript } from './transcript'

/** How much others may say in the middle of someone's sentence. */
const INTERRUPTION = { units: 3, words: 25 }

const REMARK_WORDS = 5

/** The speaker's word before or after this one, across an interruption; -1 if there is none. */
export function ownNeighbour(transcript: Transcript, at: number, step: 1 | -1): number {
  const speaker = transcript.speaker(at)
  for (let other = at + step; other >= 0 && other < transcript.length; other += step) {
    if (transcript.speaker(other) === speaker) return other
    const units = Math.abs(transcript.unit(other) - transcript.unit(at))
    if (units >= INTERRUPTION.units || Math.abs(other - at) > INTERRUPTION.words) break
  }
  return -1
}

/** Whether the speaker has got as far as "cast", and no further. */
function endsOnCast(transcript: Transcript, at: number): boolean {
  let last = at
  while (at - last < 3 && FILLERS.has(transcript.word(last))) last--
  return CAST_WORDS.has(transcript.word(last)) && !transcript.has(last, Mark.question)
}

const UNFINISHED = /^(to|use|a|my|the|will|and|um|uh)$/

/** Whether the sentence of the word at `at` goes on with the speaker's next word, at `next`. */
function runsOn(transcript: Transcript, at: number, next: number): boolean {
  // Recognisers put a full stop where someone pauses to find the spell.
  if (transcript.has(at, Mark.stop)) return endsOnCast(transcript, at)
  if (next === at + 1) return true
  return transcript.has(at, Mark.pause) || endsOnCast(transcript, at) || UNFINISHED.test(transcript.word(at))
}

/** With no speakers, a line may take up a "cast" that was left hanging before someone's short remark. */
function brokenOffBefore(transcript: Transcript, at: number): number | undefined {
  const unit = transcript.unit(at)
  if (transcript.speaker(at) !== null || at !== transcript.startOf(unit)) return undefined
  return [0, 1, 2]
    .map((back) => transcript.startOf(unit - back) - 1)
    .find((last) => last < at && at - last <= REMARK_WORDS && endsOnCast(transcript, last))
}

/** The positions of the sentence's words before `at`, in order, without stage directions. */
export function sentenceBefore(transcript: Transcript, at: number, limit: number): number[] {
  const skipped = transcript.has(at, Mark.aside) ? 0 : Mark.aside
  const positions: number[] = []
  for (let current = at, steps = 0; steps < limit; steps++) {
    const previous = brokenOffBefore(transcript, current) ?? ownNeighbour(transcript, current, -1)
    if (previous < 0) break
    const inQuote = transcript.has(previous, Mark.quoted) && !transcript.has(at, Mark.quoted)
    // A quotation's full stop doesn't end the sentence that goes on in lower case.
    const goesOn = inQuote && !transcript.isCapital(current) && previous === current - 1
    if (!goesOn && !runsOn(transcript, previous, current)) break
    if (!transcript.has(previous, skipped) && !inQuote) positions.push(previous)
    current = previous
  }
  return positions.reverse()
}

/** The positions of the sentence's words after `at`. */
export function sentenceAfter(transcript: Transcript, at: number, limit: number): number[] {
  const positions: number[] = []
  for (let current = at; positions.length < limit;) {
    const next = ownNeighbour(transcript, current, 1)
    if (next < 0 || !runsOn(transcript, current, next)) break
    positions.push(next)
    current = next
  }
  return positions
}

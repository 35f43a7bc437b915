import { diffArrays } from 'diff'
import { bisect } from '../../shared/bisect'
import type { Unit, UnitRange } from '../../shared/contracts/source'
import { couldBeMisheard } from '../../shared/text/likeness'
import { PHRASE_WORDS, type WordSpan, WordStream } from './word-stream'

export type Placement = UnitRange | 'lost' | 'ambiguous'

/** How the lines of an earlier transcript lie in a later one. */
export interface Placer {
  place(oldUnitId: number): Placement
  /** Whether the line was known again by words that no other line has, and not only by its surroundings. */
  isUnmistakable(oldUnitId: number): boolean
}

/** The words between two landmarks, in both transcripts. */
interface Stretch {
  old: WordSpan
  fresh: WordSpan
}

const MOST_EDITS = 1500
const SHARE_OF_WORDS_KEPT = 0.5
const SPARE_WORDS = 5
const LONGEST_MISHEARING = 12

/**
 * Aligns by words, because a better transcript is cut into other units. Phrases that both transcripts
 * have exactly once fix the landmarks, and a diff settles the stretch between two of them.
 */
export class Alignment implements Placer {
  private readonly old: WordStream
  private readonly fresh: WordStream
  private readonly spellings: string[]
  /** For each old position, the new one of the phrase that begins there, if both have it once; else -1. */
  private readonly twins: Int32Array
  /** The old positions of the most twins that are in order in both transcripts. */
  private readonly landmarks: number[]
  private readonly placements = new Map<number, Placement>()
  // In a text that repeats itself, one long stretch holds many lines.
  private readonly diffs = new Map<string, Map<number, number>>()
  private readonly repeats = new Map<string, [number[], number[]]>()

  constructor(oldUnits: readonly Unit[], newUnits: readonly Unit[]) {
    const numbers = new Map<string, number>()
    const old = (this.old = new WordStream(oldUnits, numbers))
    const fresh = (this.fresh = new WordStream(newUnits, numbers))
    this.spellings = [...numbers.keys()]
    this.twins = old.words.map((_, at) =>
      at + PHRASE_WORDS <= old.words.length && old.onlyPlaceOf(old.words, at) !== null
        ? (fresh.onlyPlaceOf(old.words, at) ?? -1)
        : -1,
    )
    this.landmarks = longestIncreasingSubsequence(this.twins)
  }

  place(oldUnitId: number): Placement {
    const known = this.placements.get(oldUnitId)
    if (known) return known
    const span = this.old.spanOf(oldUnitId)
    const placement = span ? (this.amongNeighbours(span) ?? this.elsewhere(span) ?? 'lost') : 'lost'
    this.placements.set(oldUnitId, placement)
    return placement
  }

  isUnmistakable(oldUnitId: number): boolean {
    const span = this.old.spanOf(oldUnitId)
    return span !== null && this.ownPhrases(span).length > 0
  }

  /** Old and new units that share a landmark. */
  *pairs(): Generator<[Unit, Unit]> {
    for (const at of this.landmarks) {
      const [was, is] = [this.old.unitAt(at), this.fresh.unitAt(this.twinOf(at))]
      if (was && is) yield [was, is]
    }
  }

  private amongNeighbours(span: WordSpan): Placement | null {
    const stretch = this.stretchAround(span)
    const [before, after] = this.repeatsIn(stretch, span)
    if (before.length === after.length) {
      const start = after[bisect(before.length, (i) => (before[i] ?? 0) >= span.from)]
      if (start !== undefined) return this.unitsOf(start, start + lengthOf(span) - 1)
    }
    // If the stretch's length changed too, an unknown copy of the line came or went. If not, one was misheard.
    const growth = (lengthOf(stretch.fresh) - lengthOf(stretch.old)) * Math.sign(after.length - before.length)
    if (after.length > 0 && growth > lengthOf(span) / 2) return 'ambiguous'
    return this.byKeptWords(span, stretch)
  }

  /** Finds a line of a scene that moved out of the landmarks' order, by the phrases that only it has. */
  private elsewhere(span: WordSpan): Placement | null {
    const own = this.ownPhrases(span)
    const middle = own[own.length >> 1]
    if (middle !== undefined) {
      const from = this.twinOf(middle) - (middle - span.from)
      const fresh = { from: Math.max(0, from - SPARE_WORDS), to: from + lengthOf(span) + SPARE_WORDS }
      return this.byKeptWords(span, { old: span, fresh })
    }
    if (lengthOf(span) < PHRASE_WORDS) return null
    const whole = ({ words }: WordStream): WordSpan => ({ from: 0, to: words.length })
    const [before, after] = this.repeatsIn({ old: whole(this.old), fresh: whole(this.fresh) }, span)
    return before.length === 1 && after.length > 1 ? 'ambiguous' : null
  }

  private byKeptWords(span: WordSpan, stretch: Stretch): Placement | null {
    const diff = getOrCompute(this.diffs, JSON.stringify(stretch), () => this.diff(stretch))
    const kept = positionsIn(span).flatMap((at) => diff.get(at) ?? [])
    const [first, last] = [kept[0], kept.at(-1)]
    if (first === undefined || last === undefined) return null
    // Common words strewn over a long stretch are no match.
    const together = last - first <= 2 * lengthOf(span) + 2 * SPARE_WORDS
    return together && kept.length >= SHARE_OF_WORDS_KEPT * lengthOf(span) ? this.unitsOf(first, last) : null
  }

  /** The new position of each old word that is still there, as it was or heard otherwise. */
  private diff({ old, fresh }: Stretch): Map<number, number> {
    const kept = new Map<number, number>()
    const words = (stream: WordStream, { from, to }: WordSpan): number[] => [
      ...stream.words.subarray(from, to),
    ]
    const letters = (run: number[]): string => run.map((word) => this.spellings[word]).join('')
    const changes = diffArrays(words(this.old, old), words(this.fresh, fresh), { maxEditLength: MOST_EDITS })
    let [before, after] = [old.from, fresh.from]
    let gone: number[] = []
    for (const { added, removed, count, value } of changes ?? []) {
      if (!added && !removed) for (let i = 0; i < count; i++) kept.set(before + i, after + i)
      if (added && gone.length <= LONGEST_MISHEARING && couldBeMisheard(letters(gone), letters(value))) {
        for (const i of gone.keys()) {
          kept.set(before - gone.length + i, after + Math.floor(((i + 0.5) * count) / gone.length))
        }
      }
      gone = removed ? value : []
      if (!added) before += count
      if (!removed) after += count
    }
    return kept
  }

  private stretchAround({ from, to }: WordSpan): Stretch {
    const { landmarks } = this
    const left = landmarks[bisect(landmarks.length, (i) => (landmarks[i] ?? 0) > from) - 1]
    const reach = Math.max(to - PHRASE_WORDS, left ?? 0)
    const right = landmarks[bisect(landmarks.length, (i) => (landmarks[i] ?? 0) >= reach)]
    return {
      old: { from: left ?? 0, to: right === undefined ? this.old.words.length : right + PHRASE_WORDS },
      fresh: {
        from: left === undefined ? 0 : this.twinOf(left),
        to: right === undefined ? this.fresh.words.length : this.twinOf(right) + PHRASE_WORDS,
      },
    }
  }

  private repeatsIn(stretch: Stretch, span: WordSpan): [number[], number[]] {
    const line = this.old.words.subarray(span.from, span.to)
    return getOrCompute(this.repeats, `${JSON.stringify(stretch)}${line.join()}`, () => [
      this.old.occurrences(line, stretch.old),
      this.fresh.occurrences(line, stretch.fresh),
    ])
  }

  private ownPhrases({ from, to }: WordSpan): number[] {
    return positionsIn({ from, to: to - PHRASE_WORDS + 1 }).filter((at) => this.twinOf(at) >= 0)
  }

  private twinOf(at: number): number {
    return this.twins[at] ?? -1
  }

  private unitsOf(firstWord: number, lastWord: number): Placement {
    const [first, last] = [this.fresh.unitAt(firstWord), this.fresh.unitAt(lastWord)]
    return first && last ? { start_unit_id: first.id, end_unit_id: last.id } : 'lost'
  }
}

function lengthOf({ from, to }: WordSpan): number {
  return to - from
}

function positionsIn(span: WordSpan): number[] {
  return Array.from({ length: Math.max(0, lengthOf(span)) }, (_, i) => span.from + i)
}

function getOrCompute<T>(known: Map<string, T>, key: string, make: () => T): T {
  const value = known.get(key) ?? make()
  known.set(key, value)
  return value
}

/** The indexes of the longest rising run of values, leaving out the negative ones. */
function longestIncreasingSubsequence(values: Int32Array): number[] {
  const previous = new Int32Array(values.length)
  const endOfLength: number[] = []
  values.forEach((value, index) => {
    if (value < 0) return
    const length = bisect(endOfLength.length, (i) => (values[endOfLength[i] ?? 0] ?? 0) >= value)
    previous[index] = endOfLength[length - 1] ?? -1
    endOfLength[length] = index
  })
  const rise: number[] = []
  for (let index = endOfLength.at(-1) ?? -1; index >= 0; index = previous[index] ?? -1) rise.push(index)
  return rise.reverse()
}

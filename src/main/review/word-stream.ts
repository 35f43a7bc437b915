import { bisect } from '../../shared/bisect'
import type { Unit } from '../../shared/contracts/source'
import { wordsIn } from '../../shared/text/words'

/** Word positions, the end excluded. */
export interface WordSpan {
  from: number
  to: number
}

export const PHRASE_WORDS = 4

/** A transcript as one run of numbered words, which keeps millions of them small and quick to search. */
export class WordStream {
  readonly words: Int32Array
  private readonly unitStarts: number[] = []
  private readonly positionsOfWord = new Map<number, number[]>()
  /** Each phrase's position, or null if it is repeated. */
  private readonly phrases = new Map<string, number | null>()

  /** Streams that are compared share their `numbers`. */
  constructor(
    private readonly units: readonly Unit[],
    numbers: Map<string, number>,
  ) {
    const words: number[] = []
    for (const { text } of units) {
      this.unitStarts.push(words.length)
      for (const word of wordsIn(text)) {
        let number = numbers.get(word)
        if (number === undefined) numbers.set(word, (number = numbers.size))
        const positions = this.positionsOfWord.get(number)
        if (positions) positions.push(words.length)
        else this.positionsOfWord.set(number, [words.length])
        words.push(number)
      }
    }
    this.words = Int32Array.from(words)
    for (let at = 0; at + PHRASE_WORDS <= words.length; at++) {
      const phrase = phraseAt(this.words, at)
      this.phrases.set(phrase, this.phrases.has(phrase) ? null : at)
    }
  }

  spanOf(unitId: number): WordSpan | null {
    const index = bisect(this.units.length, (i) => (this.units[i]?.id ?? 0) >= unitId)
    const [from = 0, to = this.words.length] = this.unitStarts.slice(index, index + 2)
    return this.units[index]?.id === unitId && from < to ? { from, to } : null
  }

  unitAt(position: number): Unit | undefined {
    return this.units[bisect(this.units.length, (i) => (this.unitStarts[i] ?? 0) > position) - 1]
  }

  /** Where this stream has the phrase that begins at `at` in `words`, if it has it exactly once. */
  onlyPlaceOf(words: Int32Array, at: number): number | null {
    return this.phrases.get(phraseAt(words, at)) ?? null
  }

  /** Where the line stands word for word. Only the places of its rarest word are tried. */
  occurrences(line: Int32Array, { from, to }: WordSpan = { from: 0, to: this.words.length }): number[] {
    const [offset, positions] = Array.from(line, (word, i): [number, number[]] => [
      i,
      this.positionsOfWord.get(word) ?? [],
    ]).reduce((rarest, other) => (other[1].length < rarest[1].length ? other : rarest))
    const firstAt = (start: number): number =>
      bisect(positions.length, (i) => (positions[i] ?? 0) - offset >= start)
    return positions
      .slice(firstAt(from), firstAt(to - line.length + 1))
      .map((position) => position - offset)
      .filter((start) => line.every((word, i) => this.words[start + i] === word))
  }
}

function phraseAt(words: Int32Array, at: number): string {
  return words.subarray(at, at + PHRASE_WORDS).join()
}

import { distance } from 'fastest-levenshtein'
import type { Unit } from '../../../shared/source'
import { bisect } from './bisect'

/** Word positions, the end excluded. */
export interface Span {
  from: number
  to: number
}

export const PHRASE_WORDS = 4
const SHARE_OF_LETTERS_MISHEARD = 0.4

export function wordsIn(text: string): string[] {
  return (
    text
      .toLowerCase()
      .replace(/['’]/g, '')
      .match(/[\p{L}\p{N}]+/gu) ?? []
  )
}

/** Whether one run of letters could be the other, misheard. */
export function soundsLike(a: string, b: string): boolean {
  const allowed = SHARE_OF_LETTERS_MISHEARD * Math.max(a.length, b.length)
  return Math.abs(a.length - b.length) <= allowed && distance(a, b) <= allowed
}

/** A transcript as one run of numbered words, which keeps millions of them small and quick to search. */
export class WordStream {
  readonly words: Int32Array
  private readonly unitStarts: number[] = []
  private readonly positionsOfWord = new Map<number, number[]>()
  /** A hash table of each phrase's first position, counted from 1, and negative if the phrase is repeated. */
  private readonly phrases: Int32Array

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
    this.phrases = new Int32Array(2 * words.length + 1)
    for (let at = 0; at + PHRASE_WORDS <= words.length; at++) {
      const slot = this.slotOf(this.words, at)
      const known = this.phrases[slot] ?? 0
      this.phrases[slot] = known === 0 ? at + 1 : -Math.abs(known)
    }
  }

  spanOf(unitId: number): Span | null {
    const index = bisect(this.units.length, (i) => (this.units[i]?.id ?? 0) >= unitId)
    const [from = 0, to = this.words.length] = this.unitStarts.slice(index, index + 2)
    return this.units[index]?.id === unitId && from < to ? { from, to } : null
  }

  unitAt(position: number): Unit | undefined {
    return this.units[bisect(this.units.length, (i) => (this.unitStarts[i] ?? 0) > position) - 1]
  }

  /** Where this stream has the phrase that begins at `at` in `words`, if it has it exactly once. */
  onlyPlaceOf(words: Int32Array, at: number): number | null {
    const known = this.phrases[this.slotOf(words, at)] ?? 0
    return known > 0 ? known - 1 : null
  }

  /** Where the line stands word for word. Only the places of its rarest word are tried. */
  occurrences(line: Int32Array, { from, to }: Span = { from: 0, to: this.words.length }): number[] {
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

  private slotOf(words: Int32Array, at: number): number {
    let hash = 0
    for (let i = 0; i < PHRASE_WORDS; i++) {
      hash = Math.imul(hash ^ (hash >>> 15) ^ (words[at + i] ?? 0), 0x9e3779b1)
    }
    for (let slot = (hash >>> 1) % this.phrases.length; ; slot = (slot + 1) % this.phrases.length) {
      const held = Math.abs(this.phrases[slot] ?? 0) - 1
      let same = 0
      while (held >= 0 && same < PHRASE_WORDS && this.words[held + same] === words[at + same]) same++
      if (held < 0 || same === PHRASE_WORDS) return slot
    }
  }
}

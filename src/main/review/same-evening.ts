import type { SessionDetails } from '../../shared/contracts/campaign'
import type { Unit } from '../../shared/contracts/source'
import { wordsIn } from '../../shared/text/words'

/** A MinHash sketch: the lowest hashes of a transcript's four-word phrases, in order. A short one has them all. */
export type Sketch = Uint32Array

const PHRASE_WORDS = 4
const SKETCH_SIZE = 256
// Two recognisers that differ in a quarter of their words still share about a third of their phrases.
const SHARE_OF_ONE_RECORDING = 0.3
/** A few lines may be only a table's usual opening, so they have to be more alike. */
const SHARE_IN_A_FEW_LINES = 0.75
const FEWEST_TO_COMPARE = 20

export function sketchOf(units: readonly Unit[]): Sketch {
  const words = units.flatMap(({ text }) => wordsIn(text)).map(hashOfWord)
  const phrases = new Uint32Array(Math.max(0, words.length - PHRASE_WORDS + 1))
  for (let at = 0; at < phrases.length; at++) {
    let hash = 0
    for (let i = at; i < at + PHRASE_WORDS; i++)
      hash = Math.imul(hash ^ (hash >>> 15) ^ (words[i] ?? 0), 0x85ebca6b)
    phrases[at] = hash
  }
  return phrases
    .sort()
    .filter((hash, at) => hash !== phrases[at - 1])
    .slice(0, SKETCH_SIZE)
}

function hashOfWord(word: string): number {
  let hash = 0x811c9dc5
  for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ word.charCodeAt(at), 0x01000193)
  return hash
}

export const packSketch = (sketch: Sketch): string =>
  Array.from(sketch, (hash) => hash.toString(36)).join(' ')
export const unpackSketch = (packed: string): Sketch =>
  Uint32Array.from(packed.match(/\w+/g) ?? [], (hash) => parseInt(hash, 36))

/** Whether one holds the other's speech, whole or in part, perhaps as another recogniser heard it. */
export function isSameRecording(a: Sketch, b: Sketch, { isExpected = false } = {}): boolean {
  const ceiling = Math.min(...[a, b].map((sketch) => sketch[SKETCH_SIZE - 1] ?? Infinity))
  const [x, y] = [a.filter((hash) => hash <= ceiling), new Set(b.filter((hash) => hash <= ceiling))]
  const fewer = Math.min(x.length, y.size)
  if (fewer < FEWEST_TO_COMPARE && !isExpected) return false
  const share =
    isExpected || Math.min(a.length, b.length) === SKETCH_SIZE ? SHARE_OF_ONE_RECORDING : SHARE_IN_A_FEW_LINES
  return x.filter((hash) => y.has(hash)).length >= Math.max(1, share * fewer)
}

export interface Evening extends Pick<SessionDetails, 'number'> {
  sketch: Sketch
}

/** Two numbers mean two sessions, however alike their words. */
export function isSameEvening(a: Evening, b: Evening): boolean {
  return (
    (a.number === null || b.number === null || a.number === b.number) && isSameRecording(a.sketch, b.sketch)
  )
}

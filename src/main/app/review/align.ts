import { diffArrays } from 'diff'
import type { Unit, UnitRange } from '../../../shared/source'

export type Placement = UnitRange | 'lost' | 'ambiguous'

export interface Alignment {
  /** Where an old unit's words are in the new transcript. */
  place(oldUnitId: number): Placement
  /** Old and new units that share a phrase which each transcript has only once. */
  pairs(): [Unit, Unit][]
}

interface Words {
  words: string[]
  unitOfWord: Unit[]
  spans: Map<number, Span>
}

/** Word positions, the end excluded. */
interface Span {
  from: number
  to: number
}

interface Landmark {
  before: number
  after: number
}

const PHRASE_WORDS = 4
const MOST_EDITS = 1500
const SHARE_OF_WORDS_KEPT = 0.5

/**
 * Aligns by words, because a better transcript is cut into other units. Phrases that both transcripts
 * have exactly once fix the landmarks, and a diff settles the stretch between two of them.
 */
export function align(oldUnits: readonly Unit[], newUnits: readonly Unit[]): Alignment {
  const [before, after] = [wordsOf(oldUnits), wordsOf(newUnits)]
  const landmarks = inOrder(sharedPhrases(before.words, after.words))
  const unitsAt = (from: number, last: number): Placement => {
    const [first, final] = [after.unitOfWord[from], after.unitOfWord[last]]
    return first && final ? { start_unit_id: first.id, end_unit_id: final.id } : 'lost'
  }

  function place(oldUnitId: number): Placement {
    const span = before.spans.get(oldUnitId)
    if (!span || span.from === span.to) return 'lost'
    const line = before.words.slice(span.from, span.to)
    const left = landmarks.findLast((landmark) => landmark.before <= span.from) ?? { before: 0, after: 0 }
    const right = landmarks.find((landmark) => landmark.before + PHRASE_WORDS >= span.to)
    const oldStretch = before.words.slice(left.before, right && right.before + PHRASE_WORDS)
    const newStretch = after.words.slice(left.after, right && right.after + PHRASE_WORDS)
    if (occurrences(line, newStretch).length > Math.max(1, occurrences(line, oldStretch).length)) {
      return 'ambiguous'
    }
    const kept = keptWords(oldStretch, newStretch, {
      from: span.from - left.before,
      to: span.to - left.before,
    })
    const [first, last] = [kept[0], kept.at(-1)]
    // Common words strewn over a long stretch are no match.
    const together = first !== undefined && last !== undefined && last - first <= 2 * line.length + 10
    if (together && kept.length >= SHARE_OF_WORDS_KEPT * line.length) {
      return unitsAt(left.after + first, left.after + last)
    }
    // A scene that moved is out of the landmarks' order, but may still be there word for word.
    if (line.length < PHRASE_WORDS || occurrences(line, before.words).length > 1) return 'lost'
    const [only, another] = occurrences(line, after.words)
    if (another !== undefined) return 'ambiguous'
    return only === undefined ? 'lost' : unitsAt(only, only + line.length - 1)
  }

  const placed = new Map<number, Placement>()
  return {
    place(oldUnitId) {
      const placement = placed.get(oldUnitId) ?? place(oldUnitId)
      placed.set(oldUnitId, placement)
      return placement
    },
    pairs: () =>
      landmarks.flatMap((landmark): [Unit, Unit][] => {
        const [was, is] = [before.unitOfWord[landmark.before], after.unitOfWord[landmark.after]]
        return was && is ? [[was, is]] : []
      }),
  }
}

function wordsOf(units: readonly Unit[]): Words {
  const all: Words = { words: [], unitOfWord: [], spans: new Map() }
  for (const unit of units) {
    const from = all.words.length
    for (const word of unit.text
      .toLowerCase()
      .replace(/['’]/g, '')
      .match(/[\p{L}\p{N}]+/gu) ?? []) {
      all.words.push(word)
      all.unitOfWord.push(unit)
    }
    all.spans.set(unit.id, { from, to: all.words.length })
  }
  return all
}

function sharedPhrases(before: string[], after: string[]): Landmark[] {
  const inAfter = uniquePhrases(after)
  return [...uniquePhrases(before)].flatMap(([phrase, position]) => {
    const other = inAfter.get(phrase) ?? null
    return position === null || other === null ? [] : [{ before: position, after: other }]
  })
}

/** Each phrase's position, or null for one that is repeated. */
function uniquePhrases(words: string[]): Map<string, number | null> {
  const positions = new Map<string, number | null>()
  for (let i = 0; i + PHRASE_WORDS <= words.length; i++) {
    const phrase = words.slice(i, i + PHRASE_WORDS).join(' ')
    positions.set(phrase, positions.has(phrase) ? null : i)
  }
  return positions
}

/** The longest run of landmarks that is in order in both transcripts. */
function inOrder(landmarks: Landmark[]): Landmark[] {
  interface Chain {
    last: Landmark
    earlier: Chain | undefined
  }
  const bestOfLength: Chain[] = []
  for (const landmark of landmarks) {
    let [low, high] = [0, bestOfLength.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if ((bestOfLength[middle]?.last.after ?? 0) < landmark.after) low = middle + 1
      else high = middle
    }
    bestOfLength[low] = { last: landmark, earlier: bestOfLength[low - 1] }
  }
  const chain: Landmark[] = []
  for (let link = bestOfLength.at(-1); link; link = link.earlier) chain.push(link.last)
  return chain.reverse()
}

function occurrences(line: string[], words: string[]): number[] {
  const starts: number[] = []
  for (let i = 0; i + line.length <= words.length; i++) {
    if (line.every((word, offset) => words[i + offset] === word)) starts.push(i)
  }
  return starts
}

/** The new positions of those words of the span that the new stretch still has. */
function keptWords(oldStretch: string[], newStretch: string[], span: Span): number[] {
  const kept: number[] = []
  let [before, after] = [0, 0]
  for (const { added, removed, count } of diffArrays(oldStretch, newStretch, { maxEditLength: MOST_EDITS }) ??
    []) {
    if (!added && !removed) {
      for (let i = Math.max(before, span.from); i < Math.min(before + count, span.to); i++) {
        kept.push(after + i - before)
      }
    }
    if (!added) before += count
    if (!removed) after += count
  }
  return kept
}

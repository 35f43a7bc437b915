import type { Unit } from '../../../../../shared/contracts/source'
import { isCapitalised, locateWords, opensSentence, type Word } from '../../../../../shared/text/words'

/** A word of a session, which is read as one run because subtitles cut names in two. */
export interface SpokenWord extends Word {
  unit: Unit
  /** Without its apostrophe, as the extractor's lists spell words. */
  plain: string
  /** Punctuation or another speaker comes before it. */
  followsBreak: boolean
  /** It has a capital that the start of a sentence doesn't explain. */
  isCapital: boolean
}

const PUNCTUATION = /[.,;:!?…()[\]—–]|--/

export function spokenWords(units: readonly Unit[]): SpokenWord[] {
  const words: SpokenWord[] = []
  for (const unit of units) {
    for (const { written, folded, start, end } of locateWords(unit.text)) {
      const last = words.at(-1)
      const gap =
        last?.unit === unit
          ? unit.text.slice(last.end, start)
          : (last?.unit.text.slice(last.end) ?? '') + unit.text.slice(0, start)
      // A line that opens with a capital is a new sentence, whether or not the last had its full stop.
      const isNewLine = last?.unit !== unit && (last?.unit.speaker !== unit.speaker || isCapitalised(written))
      words.push({
        written,
        folded,
        start,
        end,
        unit,
        plain: folded.includes("'") ? folded.replaceAll("'", '') : folded,
        followsBreak: isNewLine || (gap !== ' ' && PUNCTUATION.test(gap)),
        isCapital: isCapitalised(written) && !opensSentence(unit.text, start),
      })
    }
  }
  return words
}

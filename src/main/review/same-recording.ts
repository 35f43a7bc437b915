import type { Unit } from '../../shared/contracts/source'
import { wordsIn } from '../../shared/text/words'
import { PHRASE_WORDS } from './word-stream'

// Two transcripts that differ in a quarter of their words still share about a third of their phrases.
const SHARE_OF_PHRASES = 0.3

/** Whether `whole` holds the speech of `part`, perhaps as another recogniser heard it. */
export function holdsSpeechOf(whole: readonly Unit[], part: readonly Unit[]): boolean {
  const [known, sought] = [new Set(phrasesIn(whole)), phrasesIn(part)]
  return sought.filter((phrase) => known.has(phrase)).length > SHARE_OF_PHRASES * sought.length
}

function phrasesIn(units: readonly Unit[]): string[] {
  const words = units.flatMap(({ text }) => wordsIn(text))
  return words.slice(PHRASE_WORDS - 1).map((_, at) => words.slice(at, at + PHRASE_WORDS).join(' '))
}

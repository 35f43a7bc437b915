import type { Survey } from '../candidates'
import type { UnknownName } from '../candidates/spans'
import { COMMON, RARE } from '../candidates/vocabulary'
import { ASIDES } from '../text/lexicon'
import { Mark } from '../text/words'

/** Whether a name that no catalog has is being cast or used, and so is worth a reviewer's look. */
export function isDeclaredName(survey: Survey, span: UnknownName): boolean {
  const { stream } = survey
  const { frame, start } = span
  // "She casts a long shadow": of a third person, only a bare or capitalised name will do.
  const named = frame.determiner === '' || stream.isCapital(start)
  const isCast = frame.verb === 'cast' && (frame.subject === 'i' || (frame.subject === 'third' && named))
  const isUsed = frame.verb === 'use' && frame.subject === 'i'
  const meant = ['plain', 'intent', 'wish', 'request'].includes(frame.mood)
  return (isCast || isUsed) && meant && !stream.has(start, Mark.quoted) && readsAsAName(survey, span)
}

/** A declaration is often broken off, and what follows "cast" is then ordinary talk. */
function readsAsAName({ stream, table, vocabulary }: Survey, { start, end }: UnknownName): boolean {
  const words = stream.words(start, end)
  const [first = ''] = words
  if (vocabulary.uncatalogued.has(words.join(''))) return true
  if (/^\d/.test(first) || words.join('').length < 3) return false
  // A capital marks a name only within a sentence.
  const hasCapital =
    (stream.isCapital(start) && !stream.opens(start)) || (end - start > 1 && stream.isCapital(end - 1))
  if (words.length > 1) return hasCapital || !ASIDES.has(first)
  if (ASIDES.has(first) || table.isPerson(first)) return false
  return vocabulary.rank(first) >= (hasCapital ? COMMON : RARE)
}

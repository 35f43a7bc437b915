import type { ModelVerdict } from '../contracts/campaign'
import { counted } from '../text/names'

/** Whose list is a session's record, and why, in a sentence. */
export function verdictInWords({
  model,
  standing,
  asked,
  found,
  claimed,
  unnamed,
  read_nothing,
  is_overruled,
}: ModelVerdict): string {
  if (read_nothing && !is_overruled) return `The last run with ${model} read nothing, so nothing has changed.`
  const marks = `found ${found} of the campaign’s ${counted(asked, 'sure cast')}`
  if (is_overruled)
    return `You chose ${standing === 'model' ? `${model}’s` : 'the offline'} list. ${model} ${marks}.`
  if (standing === 'model')
    return `${model} ${marks}, so its list stands. What only the offline extractor found is a suggestion.`
  if (standing === 'both')
    return `${model} can’t be judged yet: it ${marks}. Both lists count, with their differences marked.`
  const why =
    2 * unnamed > claimed
      ? `gave ${unnamed} of its ${counted(claimed, 'cast')} with no line that names the spell`
      : marks.replace('found', 'found only')
  return `${model} ${why}, so the offline list stands. What only it found is a suggestion.`
}

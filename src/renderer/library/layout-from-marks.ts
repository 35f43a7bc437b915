import { LONGEST_LAYOUT } from '../../shared/contracts/source'

/** A stretch of the text that the user selected. */
export interface TextMark {
  from: number
  to: number
}

const MOST_LINES = 3

/**
 * The head that one marked turn shows: from the start of its line to the start of its speech.
 * Null if the marks overlap, or lie too far apart to be of one turn.
 */
export function layoutFromMarks(text: string, name: TextMark, time: TextMark | null): string | null {
  const marks = [{ ...name, field: '{name}' }, ...(time ? [{ ...time, field: '{time}' }] : [])]
  marks.sort((a, b) => a.from - b.from)
  let at = text.slice(0, marks[0]?.from).lastIndexOf('\n') + 1
  let head = ''
  for (const { from, to, field } of marks) {
    if (from < at || text.slice(from, to).includes('\n')) return null
    head += text.slice(at, from) + field
    at = to
  }
  const rest = text.slice(at)
  // Words such as "said:" belong to the head if the other turns have them too.
  const words = /^[^\n.!?\d]{1,24}?\p{L}[:>|»\])]+\s*/u.exec(rest)?.[0]
  const marksOnly = /^[^\p{L}\d\s]*(?:\s*[^\p{L}\d\s"“'‘([¿¡.…]+(?=\s))*\s*/u.exec(rest)?.[0] ?? ''
  const layout = head + (words && text.split(words).length > 3 ? words : marksOnly)
  const lines = layout.split('\n').filter((line) => line.trim() !== '')
  return layout.length <= LONGEST_LAYOUT && lines.length <= MOST_LINES ? layout : null
}

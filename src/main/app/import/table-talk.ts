import { sumBy } from 'es-toolkit'
import { groupBy } from '../../../shared/group-by'
import type { Source, Unit } from '../../../shared/contracts/source'

/** Layouts that notes can pass for. Any other is written only by recognisers and chat programs. */
const PROSE_FORMATS = ['text', 'markdown', 'screenplay', 'timed-lines', 'word', 'html', 'table', 'json']
/** People say these to each other all the time, and seldom write them about a game. */
const SPOKEN =
  /\b(?:yeah|yep|okay|ok|alright|gonna|wanna|um+|uh+|oh|hmm|like|just|you|you['’](?:re|ll|ve)|i['’](?:m|ll)|that['’]s|it['’]s)\b/gi
export const CHATTER = /\b(?:yeah|yep|okay|alright|gonna|wanna|um+|uh+|hmm)\b/gi
const PERSONAL = /\b(?:i|we|you|my|your|me)\b/gi
const NOTE_MARKUP = /^\s*(?:#{1,6} |[-*+] |\d+\. |>|\|)|\[\[/
const QUOTATION = /^[^"“]{0,60}["“].*["”][*_\s]*$/
const WORDS_OF_A_SHORT_SESSION = 4000
const FEWEST_WORDS_OF_PROSE = 150

/** Whether a file holds people talking, and not notes about them. `raw` is its text, if it is a text file. */
export function isTableTalk({ format, units }: Source, raw: string): boolean {
  const text = units.map((unit) => unit.text).join(' ')
  const words = text.split(' ').length
  const rate = (pattern: RegExp): number => (text.match(pattern)?.length ?? 0) / words
  const share = (holds: (unit: Unit) => boolean): number =>
    sumBy(units, (unit) => (holds(unit) ? unit.text.length : 0)) / text.length
  if (!PROSE_FORMATS.includes(format) || (units.length > 1 && share(({ start }) => start !== null) > 0.8))
    return true

  const lines = raw.split('\n').filter((line) => line.trim() !== '')
  const markup = lines.filter((line) => NOTE_MARKUP.test(line)).length / Math.max(1, lines.length)
  // Notes that quote the table put its words in quotation marks, or under headings.
  const quoted = lines.filter((line) => QUOTATION.test(line)).length / Math.max(1, lines.length)
  const isExcerpt =
    words < WORDS_OF_A_SHORT_SESSION &&
    (quoted > 0.2 || (markup > 0.04 && lines.filter((line) => NOTE_MARKUP.test(line)).length > 2))
  if (isExcerpt || (quoted > 0.4 && markup > 0)) return false
  // Hours of chatter are a transcript, whatever headings an editor has put between them.
  if (words >= WORDS_OF_A_SHORT_SESSION && rate(CHATTER) > 0.015) return true
  const turns = groupBy(units, ({ speaker }) => speaker)
  const isRegular = ({ speaker }: Unit): boolean => speaker !== null && (turns.get(speaker)?.length ?? 0) > 1
  const changes = units.filter(({ speaker }, i) => speaker !== units[i - 1]?.speaker).length
  // A few voices that take turns. A note's "Race:" and "Goal:" come once each, or head long stretches of prose.
  const takesTurns = share(isRegular) > 0.8 && changes >= Math.max(3, words / 120, turns.size * 1.5)
  if (takesTurns && rate(PERSONAL) > 0.02 && (markup < 0.15 || changes >= lines.length * 0.5)) return true
  if (markup >= 0.15 || (markup > 0 && words < WORDS_OF_A_SHORT_SESSION / 4)) return false
  if (words < FEWEST_WORDS_OF_PROSE)
    return (
      markup === 0 &&
      turns.size > 1 &&
      share(({ speaker }) => speaker !== null) > 0.8 &&
      rate(PERSONAL) > 0.02
    )
  return rate(SPOKEN) > 0.05 && rate(CHATTER) > 0.004 && words * rate(CHATTER) >= 3
}

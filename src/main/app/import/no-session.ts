import { countBy, sum, uniq } from 'es-toolkit'
import type { Source } from '../../../shared/contracts/source'
import { dateIn } from '../../notes/dates'
import { hasBlanks } from '../../notes/own-note'
import { CHATTER } from './table-talk'

/** A virtual tabletop's log is typed, and has a speaker for each monster. */
const PLAYED_IN_WRITING = /roll20|foundry|fantasy|discord/
const TEMPLATE = /(?<![a-z])(?:templates?|prompts?)(?![a-z])/i
const CALLS_CHAT = /(?:^|[^a-z]|new|saved)chat\.txt$/i
const LARGEST_TABLE = 12
const CROWD = 24
const SHARE_OF_THE_TABLE = 0.8
const RATE_OF_CHATTER = 0.004
const MOST_DAYS = 3
const WORDS_TO_A_LINK = 200
const LONGEST_HEAD = 80
const CHATTER_OF_AN_EVENING = 50

/** Why a file that is laid out as a transcript is none of a session. Null if nothing speaks against it. */
export function whyNoSession(path: string, { format, units }: Source, raw: string): string | null {
  if (PLAYED_IN_WRITING.test(format)) return null
  if (CALLS_CHAT.test(path)) return 'It is the chat of a call, and not what was said.'
  const text = units.map((unit) => unit.text).join(' ')
  const words = text.split(' ').length
  // Whatever its name and its speakers, hours of "yeah" and "okay" were spoken.
  const chatter = text.match(CHATTER)?.length ?? 0
  const isSpoken = chatter / words > RATE_OF_CHATTER
  if (isSpoken && chatter > CHATTER_OF_AN_EVENING) return null
  if (TEMPLATE.test(path) || hasBlanks(raw.slice(0, 2000))) return 'It is a template.'

  const heads = raw.split('\n').filter((line) => line.length <= LONGEST_HEAD && /\d:\d\d/.test(line))
  const days = uniq(heads.flatMap((line) => /\d+\/\d+\/\d+/.exec(line)?.[0] ?? dateIn(line)?.date ?? []))
  const links = text.match(/https?:\/\//g)?.length ?? 0
  if (days.length > MOST_DAYS || (links > MOST_DAYS && links * WORDS_TO_A_LINK > words))
    return 'It reads as messages that were posted, and not as an evening of play.'

  const turns = Object.values(countBy(units, ({ speaker }) => `:${speaker}`)).sort((a, b) => b - a)
  if (turns.length > CROWD && sum(turns.slice(0, LARGEST_TABLE)) < SHARE_OF_THE_TABLE * units.length)
    return `It would have ${turns.length} speakers, so those are likely headings.`
  return null
}

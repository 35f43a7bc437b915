import type { SessionDetails } from '../../shared/contracts/campaign'
import { EPISODE_CODE } from '../../shared/contracts/play-order'
import { dateIn, type DateOrders } from './dates'

const EXTENSIONS = /(\.(?:transcript|[a-z][a-z\d]{1,4})){1,3}$/i
/** Evenings that a table counts apart from its sessions. Their count is part of their title. */
export const SIDE_SERIES =
  /(?<![a-z])(?:interlude|intermission|one[ _-]?shot|side[ _-]?(?:quest|session|story)|bonus|special|prologue|prelude|epilogue|flashback|downtime)(?:[ _-](?:session|episode))?[ _.#-]*(?:\d{1,3}|(?<![a-z])[ivxl]+)(?![a-z\d'’])/i
/** A campaign's initials and a count, as in `SM_04_The_ferry`. */
const AFTER_INITIALS = /^\p{Lu}{2,4} (\d{2,3})(?= )/u
const NAMED_NUMBER =
  /(?<![\p{L}'’\d])(?:(?:session|episode|sess|ep|game|#)[ _.#-]*|[se])(\d{1,4}(?:\.\d(?!\d))?)(?!\d|[-.]\d\d?[-.]\d)/iu
const LEADING_NUMBER = /^(\d{1,3})(?=$|[ _]|[.-](?!\d))/
/** A chapter may be the adventure's, so it counts only where nothing else does. */
const CHAPTER = /^chapter[ _.#-]*(\d{1,3})(?=$|[ _:]|[.-](?!\d))(?!.*\b(?:part|pt)\b)/i
const LAST_NUMBER = /(?<=\p{L} )(\d{1,3})$/u
const COUNTS_SOMETHING_ELSE =
  /\b(?:part|pt|take|track|copy|level|jan|feb|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?|oct|nov|dec|\w+(?:uary|ber)) \d+$/i

/** A first guess at a session's title, date and number, from the name of its file or folder. */
export function guessDetails(fileName: string, orders?: DateOrders): SessionDetails {
  const stem = fileName.replace(EXTENSIONS, '')
  const dated = dateIn(stem, orders)
  const date = dated?.date ?? null
  // A date that could be either of two days stays as it was written, and gives no number.
  const words = date
    ? tidy(stem.replace(dated?.text ?? '', ' '))
    : /\D/.test(dated?.text ?? '')
      ? stem
      : tidy(stem)
  const counting = words.replace(SIDE_SERIES, '…')
  const inCode = EPISODE_CODE.exec(counting)
  const apart = inCode
    ? null
    : (NAMED_NUMBER.exec(counting) ??
      LEADING_NUMBER.exec(counting) ??
      AFTER_INITIALS.exec(counting) ??
      CHAPTER.exec(counting))
  const isCount = counting === words && !COUNTS_SOMETHING_ELSE.test(words)
  const numbered = inCode ?? apart ?? (isCount ? LAST_NUMBER.exec(words) : null)
  const number = numbered ? Number(numbered[1]) : null
  // A code such as C2E14 reads better whole than with its number taken out.
  const rest = apart ? tidy(words.replace(apart[0], ' ')) : words
  const title = /^session$/i.test(rest) ? '' : rest.charAt(0).toUpperCase() + rest.slice(1)
  return { title: title.slice(0, 200).trim() || `Session ${number ?? date ?? ''}`.trim(), date, number }
}

function tidy(text: string): string {
  const spaced = text.includes(' ') && !/^\s|\s$/.test(text) ? text : text.replaceAll('-', ' ')
  return spaced
    .replace(/\(\s*\)|\[\s*\]/g, '')
    .replace(/[_\s]+/g, ' ')
    .replace(/^[ .,:–-]+|[ .,:–-]+$/g, '')
}

import { type SessionDetails, sessionDetailsSchema } from '../../../shared/contracts/campaign'
import { EPISODE_CODE } from '../../../shared/contracts/play-order'

const EXTENSIONS = /(\.(?:transcript|[a-z][a-z\d]{1,4})){1,3}$/i
const YEAR_FIRST =
  /(?:GMT)?(?<!\d)(20\d\d)(?:[-_. ](\d\d?)[-_. ](\d\d?)|(\d\d)(\d\d))(?:[T_ -]\d\d?[-_.:]?\d\d[-_.:]?\d\d)?(?!\d)/
const YEAR_LAST = /(?<!\d)(\d\d?)[-_.](\d\d?)[-_.](20\d\d)(?!\d)/
const NAMED_NUMBER =
  /(?<![\p{L}'’\d])(?:(?:session|episode|sess|ep|game|#)[ _.#-]*|[se])(\d{1,4}(?:\.\d(?!\d))?)(?!\d|[-.]\d\d?[-.]\d)/iu
const LEADING_NUMBER = /^(\d{1,3})(?=$|[ _]|[.-](?!\d))/
const LAST_NUMBER = /(?<=\p{L} )(\d{1,3})$/u
const COUNTS_SOMETHING_ELSE =
  /\b(?:part|pt|take|track|copy|level|jan|feb|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?|oct|nov|dec|\w+(?:uary|ber)) \d+$/i

/** A first guess at a session's title, date and number, from the name of its file or folder. */
export function guessDetails(fileName: string): SessionDetails {
  const stem = fileName.replace(EXTENSIONS, '')
  const dated = dateIn(stem)
  const date = dated?.date ?? null
  // A date that could be either of two days stays as it was written, and gives no number.
  const words = dated ? tidy(stem.replace(dated.text, ' ')) : YEAR_LAST.test(stem) ? stem : tidy(stem)
  const inCode = EPISODE_CODE.exec(words)
  const apart = inCode ? null : (NAMED_NUMBER.exec(words) ?? LEADING_NUMBER.exec(words))
  const numbered = inCode ?? apart ?? (COUNTS_SOMETHING_ELSE.test(words) ? null : LAST_NUMBER.exec(words))
  const number = numbered ? Number(numbered[1]) : null
  // A code such as C2E14 reads better whole than with its number taken out.
  const rest = apart ? tidy(words.replace(apart[0], ' ')) : words
  const title = /^session$/i.test(rest) ? '' : rest.charAt(0).toUpperCase() + rest.slice(1)
  return { title: title.slice(0, 200).trim() || `Session ${number ?? date ?? ''}`.trim(), date, number }
}

function dateIn(stem: string): { date: string; text: string } | null {
  const iso = (...fields: (string | undefined)[]): string | undefined =>
    sessionDetailsSchema.shape.date.safeParse(fields.map((field) => field?.padStart(2, '0')).join('-'))
      .data ?? undefined
  const [first = '', ...fields] = YEAR_FIRST.exec(stem) ?? []
  const certain = iso(...fields.filter(Boolean))
  if (certain) return { date: certain, text: first }
  const [last = '', a, b, year] = YEAR_LAST.exec(stem) ?? []
  const [only, another] = new Set([iso(year, a, b), iso(year, b, a)].filter(Boolean))
  return only && !another ? { date: only, text: last } : null
}

function tidy(text: string): string {
  const spaced = text.includes(' ') && !/^\s|\s$/.test(text) ? text : text.replaceAll('-', ' ')
  return spaced
    .replace(/\(\s*\)|\[\s*\]/g, '')
    .replace(/[_\s]+/g, ' ')
    .replace(/^[ .,:–-]+|[ .,:–-]+$/g, '')
}

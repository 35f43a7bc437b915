import { type SessionDetails, sessionDetailsSchema } from '../../../shared/campaign'

const EXTENSIONS = /(\.[a-z][a-z\d]{1,4}){1,3}$/i
// Only year-first dates: 01-02-2026 could be either of two days.
const DATE =
  /(?<!\d)(20\d\d)[-_. ]?(0[1-9]|1[0-2])[-_. ]?(0[1-9]|[12]\d|3[01])(?:[T_ -]\d\d[-_.:]?\d\d[-_.:]?\d\d)?(?!\d)/
const EPISODE = /(?<=\d)[ _-]?e(\d{1,4})(?!\d)/i
const NAMED_NUMBER = /(?<![a-z])(?:session|episode|sess|ep|game|s|e|#)[ _.#-]*(\d{1,4})(?!\d)/i
const LEADING_NUMBER = /^(\d{1,3})(?=$|[ _]|[.-](?!\d))/

/** A first guess at a session's title, date and number, from the name of its file or folder. */
export function guessDetails(fileName: string): SessionDetails {
  const stem = fileName.replace(EXTENSIONS, '')
  const dated = DATE.exec(stem)
  const date = sessionDetailsSchema.shape.date.safeParse(dated?.slice(1).join('-')).data ?? null
  const undated = tidy(date === null ? stem : stem.replace(DATE, ' '))
  const episode = EPISODE.exec(undated)
  const numbered = episode ?? NAMED_NUMBER.exec(undated) ?? LEADING_NUMBER.exec(undated)
  const number = numbered ? Number(numbered[1]) : null
  // A code such as C2E14 reads better whole than with its number taken out.
  const rest = numbered && !episode ? tidy(undated.replace(numbered[0], ' ')) : undated
  const title = rest.charAt(0).toUpperCase() + rest.slice(1)
  return { title: title.slice(0, 200) || `Session ${number ?? date ?? ''}`.trim(), date, number }
}

function tidy(text: string): string {
  const spaced = text.includes(' ') && !/^\s|\s$/.test(text) ? text : text.replaceAll('-', ' ')
  return spaced
    .replace(/\(\s*\)|\[\s*\]/g, '')
    .replace(/[_\s]+/g, ' ')
    .replace(/^[ .,:–-]+|[ .,:–-]+$/g, '')
}

/** Safe as a file's name on every system, and still recognisable. */
export function slugOf(text: string, maxLength: number): string {
  const words = text
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g)
  return (words ?? []).join('-').slice(0, maxLength).replace(/-$/, '')
}

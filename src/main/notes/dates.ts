import { memoize, uniq } from 'es-toolkit'
import { sessionDetailsSchema } from '../../shared/contracts/campaign'
import { groupBy } from '../../shared/group-by'

/** The ways in which a date such as 061526 or 01-02-2026 may be meant. */
export type DateOrders = readonly ('mdy' | 'dmy' | 'ymd')[]
const ANY_ORDER: DateOrders = ['mdy', 'dmy', 'ymd']

const YEAR_FIRST =
  /(?:GMT)?(?<!\d)(20\d\d)(?:[-_./ ](\d\d?)[-_./ ](\d\d?)|(\d\d)(\d\d))(?:[T_ -]\d\d?[-_.:]?\d\d[-_.:]?\d\d)?(?!\d)/
const YEAR_LAST = /(?<!\d)(\d\d?)[-_./](\d\d?)[-_./](20\d\d)(?!\d)/
const SHORT_YEAR = /(?<!\d)(\d\d?)([-_./])(\d\d?)\2(\d\d)(?!\d|\2\d\d?(?!\d))/
const RUN_TOGETHER = /(?<![a-z\d])(\d\d)(\d\d)((?:20)?\d\d)(?![a-z\d])/i
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ')
const MONTH = `(?<![a-z])(${MONTHS.join('|')})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\\.?`
const DAY = '(?<!\\d)(\\d\\d?)(?:st|nd|rd|th)?'
const MONTH_FIRST = new RegExp(`${MONTH}[ _-]${DAY},?[ _-](20\\d\\d)(?!\\d)`, 'i')
const DAY_FIRST = new RegExp(`${DAY}[ _-]${MONTH},?[ _-](20\\d\\d)(?!\\d)`, 'i')
/** Six digits that would be an earlier year, or one still to come, are more likely some other number. */
const EARLIEST_SHORT_YEAR = 2010
const FEWEST_FOR_A_HABIT = 3

interface WrittenDate {
  text: string
  /** Null where it could be either of two days. */
  date: string | null
}

function iso(...fields: (string | undefined)[]): string | undefined {
  const padded = fields.map((field) => field?.padStart(2, '0')).join('-')
  return sessionDetailsSchema.shape.date.safeParse(padded).data ?? undefined
}

function certainDateIn(words: string): WrittenDate | null {
  const monthOf = (name: string = ''): string => String(MONTHS.indexOf(name.toLowerCase()) + 1)
  const [first, us, uk] = [YEAR_FIRST.exec(words), MONTH_FIRST.exec(words), DAY_FIRST.exec(words)]
  const found = [
    first && { text: first[0], date: iso(...first.slice(1).filter(Boolean)) },
    us && { text: us[0], date: iso(us[3], monthOf(us[1]), us[2]) },
    uk && { text: uk[0], date: iso(uk[3], monthOf(uk[2]), uk[1]) },
  ].find((each) => each?.date)
  return found?.date ? { text: found.text, date: found.date } : null
}

/** A date whose order isn't plain, with the day that each order makes of it. */
function doubtfulDateIn(words: string): { text: string; daysIn: (orders: DateOrders) => string[] } | null {
  const [text, a = '', b = '', c = ''] =
    YEAR_LAST.exec(words) ?? SHORT_YEAR.exec(words)?.toSpliced(2, 1) ?? RUN_TOGETHER.exec(words) ?? []
  if (text === undefined) return null
  const inFull = (year: string): string | undefined => {
    if (year.length !== 2) return year.length === 4 ? year : undefined
    const full = 2000 + Number(year)
    return full >= EARLIEST_SHORT_YEAR && full <= new Date().getFullYear() + 1 ? String(full) : undefined
  }
  const days = { mdy: iso(inFull(c), a, b), dmy: iso(inFull(c), b, a), ymd: iso(inFull(a), b, c) }
  return { text, daysIn: (orders) => uniq(orders.flatMap((order) => days[order] ?? [])) }
}

/** The date in a name or a field. One that the given orders can't read may still have only one meaning. */
export function dateIn(words: string, orders: DateOrders = ANY_ORDER): WrittenDate | null {
  const [certain, doubtful] = [certainDateIn(words), doubtfulDateIn(words)]
  if (certain || !doubtful) return certain
  const [only, another] = doubtful.daysIn(doubtful.daysIn(orders).length > 0 ? orders : ANY_ORDER)
  return only === undefined ? null : { text: doubtful.text, date: another === undefined ? only : null }
}

/** Keeps the orders that make most sense of all these names. Where they don't tell, several are left. */
function narrowed(names: readonly string[]): DateOrders {
  const certain = new Set(names.flatMap((name) => certainDateIn(name)?.date ?? []))
  const doubtful = names.flatMap((name) => (certainDateIn(name) ? [] : (doubtfulDateIn(name) ?? [])))
  const daysOf = memoize((order: DateOrders[number]) =>
    uniq(doubtful.flatMap(({ daysIn }) => daysIn([order]))),
  )
  const weekdayOf = (day: string): number => new Date(day).getUTCDay()
  const merits: ((days: string[]) => number)[] = [
    // A month is never 15.
    (days) => days.length,
    // Another file has the same day, written out.
    (days) => days.filter((day) => certain.has(day)).length,
    // The year is the field that seldom changes.
    (days) => (days.length < FEWEST_FOR_A_HABIT ? 0 : -uniq(days.map((day) => day.slice(0, 4))).length),
    // A table has its day of the week.
    (days) => Number(days.length >= FEWEST_FOR_A_HABIT && uniq(days.map(weekdayOf)).length === 1),
  ]
  return merits.reduce((left, meritOf) => {
    const best = Math.max(...left.map((order) => meritOf(daysOf(order))))
    return left.filter((order) => meritOf(daysOf(order)) === best)
  }, ANY_ORDER)
}

/** Settles each folder's dates by the names in it, and then by all the others. */
export function dateOrdersAmong(
  names: readonly { folder: string; name: string }[],
): (folder: string) => DateOrders {
  const dated = names.filter(({ name }) => dateIn(name))
  const byFolder = groupBy(dated, ({ folder }) => folder)
  const namesOf = (some: typeof dated = []): string[] => some.map(({ name }) => name)
  const overall = narrowed(namesOf(dated))
  return memoize((folder: string) => {
    const own = narrowed(namesOf(byFolder.get(folder)))
    const both = own.filter((order) => overall.includes(order))
    return both.length > 0 ? both : own
  })
}

import { basename, dirname, resolve } from 'node:path'
import type { SessionDetails } from '../../../shared/contracts/campaign'
import type { DateOrders } from '../../notes/dates'
import { guessDetails } from '../../notes/guess-details'
import { statedDate, statementIn } from '../../notes/stated-details'
import { isNamedWithCare, readTitle, titleIn } from '../../notes/titles'
import type { Examined } from './examine'

/** The details that something gives. Those that it doesn't are absent, so that hints can be laid over each other. */
export type DetailHints = { [Key in keyof SessionDetails]?: NonNullable<SessionDetails[Key]> }

const ZOOM_STAMP = /GMT(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)/

function hintsIn(name: string, orders: DateOrders): DetailHints {
  const { title: words, number, date } = guessDetails(name.replace(ZOOM_STAMP, ''), orders)
  const title = titleIn(words)
  return { ...(title && { title }), ...(number !== null && { number }), ...(date !== null && { date }) }
}

/** Zoom names a recording by the time in Greenwich, where an American evening is already the next day. */
export function zoomDate(name: string): string | undefined {
  const [, year, month, day, hour, minute] = ZOOM_STAMP.exec(name) ?? []
  const began = new Date(`${year}-${month}-${day}T${hour}:${minute}Z`)
  return Number.isNaN(began.getTime()) ? undefined : began.toLocaleDateString('sv-SE')
}

/**
 * Each detail from the first that gives it: the file's name, its folder's, and its front matter. A folder that
 * holds other sessions too says nothing of this one.
 */
export function hintsOf(
  { place, head, wasNamed }: Examined,
  hasFolderToItself: boolean,
  orders: DateOrders,
): { hints: DetailHints; trustsFolder: boolean; hasChanceTitle: boolean } {
  const own = hintsIn(basename(place), orders)
  // A file that was picked out of a folder may have any number of others beside it.
  const trustsFolder = hasFolderToItself && (!wasNamed || Object.keys(own).length === 0)
  const folder = trustsFolder
    ? folderHints(dirname(resolve(place)), wasNamed || own.number !== undefined, orders)
    : {}
  const stated = statementIn(head)
  const [titled, date] = [readTitle(stated.title ?? ''), statedDate(stated, orders)]
  const title = titleIn(titled.title ?? '')
  const number = stated.number ?? titled.number
  const front = { ...(title && { title }), ...(number !== undefined && { number }), ...(date && { date }) }
  const hasChanceTitle = own.title !== undefined && !isNamedWithCare(basename(place), own)
  return { hints: { ...front, ...folder, ...own }, trustsFolder, hasChanceTitle }
}

/** A folder such as "Transcripts" within a session's own is passed through. */
function folderHints(folder: string, isWary: boolean, orders: DateOrders): DetailHints {
  const hints = hintsIn(`${basename(folder)}.dir`, orders)
  if (Object.keys(hints).length === 0) {
    const above = hintsIn(`${basename(dirname(folder))}.dir`, orders)
    return /session|episode/i.test(basename(dirname(folder))) || above.date ? above : {}
  }
  // Without a number or a date, its name may be the campaign's or the owner's.
  return isWary && hints.number === undefined && hints.date === undefined ? {} : hints
}

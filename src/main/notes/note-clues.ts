import { posix } from 'node:path'
import { memoize, once } from 'es-toolkit'
import type { SessionDetails } from '../../shared/contracts/campaign'
import { nameKey } from '../../shared/text/names'
import { dateIn, type DateOrders, dateOrdersAmong } from './dates'
import { guessDetails, SIDE_SERIES } from './guess-details'
import { statedDate, statementIn } from './stated-details'
import { isNamedWithCare, readTitle, titleIn } from './titles'

export const HEAD_BYTES = 8000

export interface NoteStart {
  /** Within the folder, with forward slashes. */
  path: string
  /** Its start, which is enough to tell what kind of note it is. */
  head: string
}

/** What a note says of the session that it is about. */
export interface NoteClues extends Pick<SessionDetails, 'number' | 'date'> {
  /** The best that it gives, without its number. */
  title?: string
  /** Its first heading, which is its title or only that of its first section. */
  heading?: string
  /** All that it goes by, as keys. */
  titles: string[]
  /** Its path, tags and first heading, which say what kind of note it is. */
  labels: string
  link?: string
}

const FOLDERS_NOTE =
  /^(?:notes?|recap|summary|synopsis|index|readme|session(?:[ _-](?:notes|summary|recap))?)\.md$/i
const WORD_AND_COUNT = /^(.*\/)?(\p{L}+)[ _-]*0*(\d+)\.md$/u

/** What a note's name, or its folder's for a name such as `notes.md`, says of its session. */
export function namedDetails(path: string, orders?: DateOrders): SessionDetails {
  const name = posix.basename(path)
  return guessDetails(FOLDERS_NOTE.test(name) ? `${posix.basename(posix.dirname(path))}.dir` : name, orders)
}

/** Reads each note in the light of the others, and of `otherNames`, which settle its dates and its series. */
export function clueReader(
  notes: readonly NoteStart[],
  otherNames: readonly string[] = [],
): (note: NoteStart) => NoteClues {
  const statementOf = memoize(({ head }: NoteStart) => statementIn(head))
  const orders = once(() =>
    dateOrdersAmong([
      ...otherNames.map((name) => ({ folder: '', name })),
      ...notes.flatMap((note) =>
        [posix.basename(note.path), ...statementOf(note).dates].map((name) => ({
          folder: posix.dirname(note.path),
          name,
        })),
      ),
    ]),
  )
  const counts = notes.map(({ path }) => WORD_AND_COUNT.exec(path) ?? [])
  const sessionCounts = new Set(
    counts
      .filter(([, , word = '']) => /^(?:session|episode)$/i.test(word))
      .map(([, folder, , count]) => `${folder}${count}`),
  )
  /** `tale-3.md` beside `session-3.md` may be that session's too, unless the two give different days. */
  function isOfOtherSeries(path: string, date: string | null): boolean {
    const [, folder, word = '', count] = WORD_AND_COUNT.exec(path) ?? []
    if (/^(?:session|episode)$/i.test(word) || !sessionCounts.has(`${folder}${count}`)) return false
    return notes.some((other, at) => {
      if (counts[at]?.[1] !== folder || counts[at]?.[3] !== count) return false
      const day = statedDate(statementOf(other), orders()(posix.dirname(path)))
      return day !== null && date !== null && day !== date
    })
  }

  return memoize((note: NoteStart): NoteClues => {
    const folder = posix.dirname(note.path)
    const [order, stated] = [orders()(folder), statementOf(note)]
    const named = namedDetails(note.path, order)
    const [titled, headed] = [readTitle(stated.title ?? ''), readTitle(stated.heading ?? '')]
    // Without a number or a date, a folder's name may be the campaign's or the owner's.
    const name = posix.basename(note.path)
    const isUnnamed = !isNamedWithCare(FOLDERS_NOTE.test(name) ? '' : name, named)
    const fromName = isUnnamed ? undefined : readTitle(titleIn(named.title) ?? '').title
    const date =
      statedDate(stated, order) ??
      named.date ??
      // A folder that is named for a date holds that evening's files, whatever they are called.
      dateIn(posix.basename(folder), order)?.date ??
      dateIn(stated.heading ?? '', order)?.date ??
      null
    const isAside =
      isOfOtherSeries(note.path, date) ||
      (named.number === null &&
        [named.title, stated.title ?? ''].some((title) => SIDE_SERIES.exec(title)?.index === 0))
    const title = titled.title ?? (headed.number === undefined ? undefined : headed.title) ?? fromName
    return {
      title,
      heading: headed.title,
      date,
      number: isAside ? null : (stated.number ?? named.number ?? titled.number ?? headed.number ?? null),
      link: stated.link,
      titles: [named.title, stated.title, titled.title, title].flatMap((each) => (each ? nameKey(each) : [])),
      labels: nameKey(
        [note.path, stated.title, ...stated.kinds, /^#{1,2} .*/m.exec(note.head)?.[0]].join(' / '),
      ),
    }
  })
}

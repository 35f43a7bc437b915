import * as z from 'zod'

/** Such as C2E14 or S02E14. */
export const EPISODE_CODE = /(?<![a-z\d])[cs]\d{1,2}[ _-]?ep?(\d{1,4})(?!\d)/i

interface Dated {
  title: string
  date: string | null
  number: number | null
  added_at: string
}

/** The 2 of C2E14. */
function seriesIn(title: string): number | null {
  const code = EPISODE_CODE.exec(title)?.[0]
  return code === undefined ? null : parseInt(code.slice(1), 10)
}

/** By number, then date, then when they were added. Titles such as C1E14 and C2E03 put one series before the next. */
export function inOrderOfPlay<T extends { session: Dated }>(all: readonly T[]): T[] {
  const last = Number.MAX_SAFE_INTEGER
  const series = new Map(all.map(({ session }) => [session, seriesIn(session.title)]))
  // Within a single series, giving a session a title of its own must not move it.
  const hasSeveral = new Set([...series.values()].filter((number) => number !== null)).size > 1
  return all.toSorted(
    ({ session: a }, { session: b }) =>
      (hasSeveral ? (series.get(a) ?? last) - (series.get(b) ?? last) : 0) ||
      (a.number ?? last) - (b.number ?? last) ||
      (a.date ?? a.added_at).localeCompare(b.date ?? b.added_at) ||
      a.added_at.localeCompare(b.added_at),
  )
}

/** A place in the order of play. It outlasts the session that it was taken from. */
export const playPointSchema = z.strictObject({
  series: z.int().optional(),
  session: z.number().optional(),
  date: z.iso.date().optional(),
  /** When the session was added, which orders those that have no number. */
  added: z.string().optional(),
})
export type PlayPoint = z.infer<typeof playPointSchema>

export function playPointOf({ title, number, date, added_at }: Dated): PlayPoint {
  const series = seriesIn(title)
  return {
    ...(series !== null && { series }),
    ...(number === null ? { added: added_at } : { session: number }),
    ...(date !== null && { date }),
  }
}

export function isBefore(a: PlayPoint, b: PlayPoint): boolean {
  if (a.series !== undefined && b.series !== undefined && a.series !== b.series) return a.series < b.series
  if (a.session !== undefined && b.session !== undefined) return a.session < b.session
  if (a.date !== undefined && b.date !== undefined && a.date !== b.date) return a.date < b.date
  if (a.session !== undefined || b.session !== undefined) return a.session !== undefined
  const timeOf = ({ date, added = '' }: PlayPoint): string => `${date ?? added} ${added}`
  return timeOf(a) < timeOf(b)
}

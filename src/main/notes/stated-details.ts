import type { SessionDetails } from '../../shared/contracts/campaign'
import { recordingLinkSchema } from '../../shared/contracts/recording'
import { dateIn, type DateOrders } from './dates'
import { fieldsOf, frontMatterOf } from './front-matter'

const DATE_KEY =
  /^(?:(?:session|play|real|irl|recording)[ _-]?)?date(?:[ _-]?played)?$|^(?:played|recorded)(?:[ _-]?(?:on|at))?$/i
const NUMBER_KEY = /^(?:session|episode)(?:[ _-]?(?:number|num|no|#))?$|^number$/i
/** A field that is written in the note itself, as in `**Date:** 14 March 2026` or `session:: 4`. */
const FIELD_IN_BODY = /^[-*>#\s]{0,6}([a-z][a-z _#-]{2,20})\**::?\** +(.{1,60})$/gim
const OPENING_LINES = 15
const SAYS_RECORDING = /recording|podcast|video|audio|(?<![a-z])(?:vod|youtube|twitch|stream|watch|listen)/i
const ADDRESS = /https?:\/\/[^\s<>"'()[\]|\\]{4,500}/g
const PICTURE = /\.(?:png|jpe?g|gif|webp|svg)(?:\?|$)/i
const LONGEST_LABEL = 40

/** What the top of a note or a transcript says of its session, as it was written. */
export interface Statement {
  /** From the front matter. */
  title?: string
  heading?: string
  number?: number
  dates: string[]
  /** The address of the recording. */
  link?: string
  /** Its tags, its type and the like. */
  kinds: string[]
}

export function statementIn(head: string): Statement {
  const front = Object.entries(fieldsOf(head).fields)
  const opening = head
    .slice(frontMatterOf(head).end)
    .split(/\r?\n/)
    .filter((line) => line.trim() !== '')
    .slice(0, OPENING_LINES)
  const inBody = [...opening.join('\n').matchAll(FIELD_IN_BODY)].map(
    ([, key = '', value]) => [key, value] as const,
  )
  const valuesOf = (key: RegExp, fields: readonly (readonly [string, unknown])[]): string[] =>
    fields.flatMap(([name, value]) =>
      key.test(name) && typeof value === 'string' && value.trim() !== '' ? value.trim() : [],
    )
  const number = valuesOf(NUMBER_KEY, [...front, ...inBody]).find((value) => /^\d{1,4}(\.\d+)?$/.test(value))
  const link = [...valuesOf(SAYS_RECORDING, front), ...linesOnRecording(opening)]
    .flatMap((text) => text.match(ADDRESS) ?? [])
    .find((address) => !PICTURE.test(address) && recordingLinkSchema.safeParse(address).success)
  return {
    title: valuesOf(/^title$/i, front)[0]?.slice(0, 200),
    heading: /^# +(.{1,200})$/.exec(opening[0] ?? '')?.[1],
    number: number === undefined ? undefined : Number(number),
    dates: valuesOf(DATE_KEY, [...front, ...inBody]),
    link,
    kinds: front.flatMap(([name, value]) =>
      /^(?:tags?|type|category|status)$/i.test(name)
        ? JSON.stringify(value)
        : /^session/i.test(name)
          ? name
          : [],
    ),
  }
}

/** A note may link to music or a map as well, so an address counts only after a word for a recording. */
function linesOnRecording(lines: string[]): string[] {
  const isLabel = (text: string = ''): boolean => text.length <= LONGEST_LABEL && SAYS_RECORDING.test(text)
  return lines.filter((line, at) => isLabel(line.split(/https?:/, 1)[0]) || isLabel(lines[at - 1]))
}

export function statedDate({ dates }: Statement, orders: DateOrders): SessionDetails['date'] {
  return dates.map((written) => dateIn(written, orders)?.date).find(Boolean) ?? null
}

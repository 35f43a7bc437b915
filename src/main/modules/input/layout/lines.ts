import type { Turn } from '../format'
import { nameIn } from '../parts/labels'
import { ANY_TIME, timesIn } from '../parts/time'

/** What one line would be as a turn's head. Only the whole file can tell whether it is one. */
export interface LineHead extends Pick<Turn, 'start' | 'end'> {
  name: string | null
  /** The head with N for its name and T for its time, as in `[T] N: `. */
  shape: string
  /** What follows it on the line. */
  speech: string
}

export interface LayoutLine extends Turn {
  written: string
  followsBlank: boolean
  head: LineHead | null
  isStamped: boolean
  /** A head that has the line to itself, or the speech right below one. */
  role: 'above' | 'below' | null
}

const HEAD_CHARACTERS = 140
const RULE = /^[-=_*]{3,200}$/
const TIME = new RegExp(ANY_TIME, 'u')
const BEFORE_TIME = /[\s,;:|@·•=/~#([{<–—-]{1,20}$/
const AFTER_TIME = /^\s?[\])}>]?(?:[\s,;:|·•=/~>–—]|[-.](?=\s|$)){0,20}/
const ENCLOSED_NAME = /^([[(<{][^[\]<>{}]{1,60}?[\])>}])(?=[\s:]|$)(?:\s{0,4}[:|>–—-](?=\s|$))?\s*/
const PARTED_NAME = /^([^:|\t\]]{1,80}?)(?:\s{0,4}[:|\t\]]:?|\s[·•=/~>–—-]{1,2}\s|[>—]|\s{2,9}|$)\s*/
const MARKED_NAME = /^(?![|[(])([^:.!?]{1,40}?) [-–—|>·»=~]{1,2} /
const LONE_NAME = /^(?!.* [-–—|>·»=~] .* .* )([^:：!?]{0,59}[^:：!?.,…—-]) ?[:：]?$/

function untimedHead(line: string): LineHead | null {
  const [head = '', written] = (line.length <= 62 && LONE_NAME.exec(line)) || (MARKED_NAME.exec(line) ?? [])
  const name = written && nameIn(written)
  if (!name) return null
  return { name, start: null, end: null, shape: head.replace(written, 'N'), speech: line.slice(head.length) }
}

function timedHead(line: string): LineHead | null {
  const opening = line.slice(0, HEAD_CHARACTERS)
  const time = /\d/.test(opening) ? TIME.exec(opening) : null
  if (!time) return null
  const [before, after] = [line.slice(0, time.index), line.slice(time.index + time[0].length)]
  let speech = after.replace(AFTER_TIME, '')
  let written = before.replace(BEFORE_TIME, '')
  const comesFirst = !/[\p{L}\d\p{So}]/u.test(written)
  if (comesFirst) {
    // A name may have a dash or a bar of its own, where it has the rest of the line.
    const parted = ENCLOSED_NAME.exec(speech) ?? PARTED_NAME.exec(speech)
    written = parted?.[1] ?? ''
    if (parted && nameIn(written)) speech = speech.slice(parted[0].length)
  }
  // Speech doesn't look like `[name] 0:04` or `name<tab>0:04`, so there the name may be anything.
  const odd = after === '' ? /^\[(.{1,100})\] $|^([^:]{0,99}[^\s:])(?:\s{2,9}|\t)$/.exec(before) : null
  const name = odd?.[1] ?? (written.includes(':') ? null : nameIn(written)) ?? odd?.[2] ?? null
  if (!comesFirst && (!name || (after !== '' && / [-–—|>] /.test(name) && /^ \p{Ll}/u.test(after))))
    return null
  const [left, right] = [before, after.slice(0, after.length - speech.length)]
  const named = (part: string): string => (name ? part.replace(name, 'N') : part)
  const shape = comesFirst ? `${left}T${named(right)}` : `${named(left)}T${right}`
  return { name, ...timesIn(time), shape: shape.replace(/\d+|(\s)\s+/g, '$1$1'), speech }
}

/** The lines that aren't blank, each with its possible head. */
export function layoutLines(texts: readonly string[]): LayoutLine[] {
  const lines: LayoutLine[] = []
  let followsBlank = true
  for (const raw of texts) {
    const text = raw.trim()
    const isBlank = text === '' || RULE.test(text)
    if (!isBlank) {
      lines.push({
        speaker: null,
        start: null,
        end: null,
        text,
        hadLabel: false,
        written: text,
        followsBlank,
        head: timedHead(text) ?? untimedHead(text),
        isStamped: false,
        role: null,
      })
    }
    followsBlank = isBlank
  }
  return lines
}

/** Whether what happens at these places is a habit: of the whole file, or of a stretch with its own layout. */
export function isHabit(places: readonly number[], fewest: number, linesEach: number): boolean {
  const run = 10
  return (
    places.length >= fewest || places.some((at, i) => at - (places[i - run] ?? -Infinity) <= run * linesEach)
  )
}

/** Whether a new turn could start at this line, which a wrapped sentence's next line can't. */
export function followsPause(lines: readonly LayoutLine[], at: number): boolean {
  return lines[at]?.followsBlank === true || /[.!?…—"”)\]]$/.test(lines[at - 1]?.written.slice(-1) ?? '.')
}

export function placesWhere(lines: readonly LayoutLine[], holds: (line: LayoutLine) => boolean): number[] {
  const places: number[] = []
  lines.forEach((line, at) => holds(line) && places.push(at))
  return places
}

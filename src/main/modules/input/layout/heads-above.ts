import { groupBy } from 'es-toolkit'
import { mayOpenSpeech } from '../parts/labels'
import { tally } from '../parts/tally'
import { timesIn } from '../parts/time'
import { stampOf } from './heads-inline'
import { followsPause, isHabit, type LayoutLine, placesWhere } from './lines'

const INITIALS = /^\p{Lu}[\p{Lu}\d]{0,2}$/u
const LABEL = /^([^:]{1,60}): /

const loneName = (line?: LayoutLine): string | null => (line?.head?.speech === '' ? line.head.name : null)
const hasTime = (line?: LayoutLine): boolean => line?.head?.shape.includes('T') ?? false
const isLoneTime = (line?: LayoutLine): boolean => line?.head?.speech === '' && line.head.name === null

/** An avatar's initials stand above a name wherever they stand, and are neither a speaker nor speech. */
function withoutAvatars(lines: LayoutLine[]): LayoutLine[] {
  const isInitials = (line: LayoutLine): boolean => INITIALS.test(line.written)
  const all = tally(lines.filter(isInitials).map(({ written }) => written))
  const above = lines.filter(
    (line, at) =>
      isInitials(line) &&
      !isLoneTime(lines[at - 1]) &&
      !loneName(lines[at - 1]) &&
      loneName(lines[at + 1]) &&
      (!loneName(lines[at + 2]) || hasTime(lines[at + 2])),
  )
  const counts = tally(above.map(({ written }) => written))
  const isAvatar = ({ written }: LayoutLine): boolean =>
    (counts.get(written) ?? 0) > (all.get(written) ?? 0) * 0.6
  const places = placesWhere(lines, isAvatar)
  if (!isHabit(places, Math.max(2, lines.length * 0.05), 6)) return lines
  return lines.filter((line, at) => !isAvatar(line) || !loneName(lines[at + 1]))
}

/** The shapes and the names of heads that have a line to themselves, and keep coming back with speech below. */
function habitsOf(lines: readonly LayoutLine[]): { shapes: Set<string>; names: Set<string> } {
  const spoken = lines.filter((line) => !isLoneTime(line))
  const inline = tally(
    spoken.flatMap(({ head, written }) => (head?.speech && head.name) || (LABEL.exec(written)?.[1] ?? [])),
  )
  const alone = tally(spoken.map(loneName))
  const recurs = (name?: string | null): boolean =>
    (alone.get(name ?? '') ?? 0) + (inline.get(name ?? '') ?? 0) > 1
  const heads = spoken.flatMap((line, at) => {
    const [name, below] = [loneName(line), spoken[at + 1]]
    if (!name || !below || recurs(loneName(below)) || recurs(LABEL.exec(below.written)?.[1])) return []
    return /^[[(]?\d+:\d\d/.test(below.written) && hasTime(line)
      ? []
      : [{ at, name, shape: line.head?.shape ?? '' }]
  })
  const [shapes, names] = [new Set<string>(), new Set<string>()]
  // Some recognisers write no punctuation, and there a short line is no name.
  const isProse = spoken.some(({ written }) => /[.!?]/.test(written.slice(-1)))
  // A colon more or less makes no other shape.
  for (const [shape, group] of Object.entries(groupBy(heads, ({ shape }) => shape.replace(/ ?[:：]/g, '')))) {
    const usual = group.filter(({ name }) => recurs(name))
    const people = new Set(usual.map(({ name }) => name))
    const isTimed = shape.includes('T')
    const isSure = /^\[N\] T$|^N(?:\s\s|\t)T$/.test(shape)
    const share = isTimed || usual.length > people.size * 8 ? 0.04 : 0.2
    const fewest = isSure ? Math.min(2, spoken.length / 11) : Math.max(2, spoken.length * share)
    const proof = (isTimed && spoken.length < 24) || isSure || usual.length * 2 > group.length ? group : []
    const mayBeSpeech = !isTimed && (!isProse || (people.size < 2 && usual.length < spoken.length * 0.25))
    if (
      mayBeSpeech ||
      !isHabit(
        proof.map(({ at }) => at),
        fewest,
        3,
      )
    )
      continue
    for (const each of group) shapes.add(each.shape)
    for (const name of people) names.add(name)
  }
  if (shapes.size > 0) for (const [name, count] of inline) if (count > 2) names.add(name)
  return { shapes, names }
}

/** Gives each name the time on the line next to it, on the side where the file mostly has it, or before its speech. */
function takeLoneTimes(lines: readonly LayoutLine[]): LayoutLine[] {
  const heads = placesWhere(lines, ({ role, isStamped }) => role === 'above' && !isStamped)
  const count = (side: number): number => heads.filter((at) => isLoneTime(lines[at + side])).length
  const usual = count(1) >= count(-1) ? 1 : -1
  const taken = new Set<LayoutLine>()
  // One time alone is no habit. It may be the recording's length.
  for (const side of [usual, -usual].filter((each) => count(each) > (heads.length > 3 ? 1 : 0))) {
    for (const at of heads) {
      const [line, time] = [lines[at], lines[at + side]]
      if (!line || line.isStamped || !time?.head || !isLoneTime(time) || taken.has(time)) continue
      Object.assign(line, { start: time.head.start, end: time.head.end, isStamped: true })
      taken.add(time)
    }
  }
  // A time that is all of a turn was spoken.
  lines.forEach((line, at) => {
    const isTurn =
      lines[at - 1]?.role === 'above' && (at === lines.length - 1 || lines[at + 1]?.role === 'above')
    if (isTurn && isLoneTime(line) && !taken.has(line)) line.role = 'below'
  })
  const stamps = heads.flatMap((at) => {
    const [line, below] = [lines[at], lines[at + 1]]
    const stamp = below?.role === 'below' ? stampOf(below.text) : null
    return line && below && stamp && !line.isStamped ? [{ line, below, stamp, at }] : []
  })
  if (
    isHabit(
      stamps.map(({ at }) => at),
      Math.max(2, heads.length * 0.3),
      3,
    )
  ) {
    for (const { line, below, stamp } of stamps) {
      Object.assign(line, timesIn(stamp), { isStamped: true })
      below.text = below.text.slice(stamp[0].length)
    }
  }
  return lines.filter((line) => !taken.has(line))
}

/** The lines with the heads that stand above their speech marked, or null if the file has no such habit. */
export function withHeadsAbove(all: LayoutLine[]): LayoutLine[] | null {
  if (!all.some(loneName)) return null
  const lines = withoutAvatars(all)
  const { shapes, names } = habitsOf(lines)
  if (shapes.size === 0) return null
  // Parts that were joined may write one name in other capitals.
  const spellings = new Map([...names].reverse().map((name) => [name.toLowerCase(), name]))
  const known = (line?: LayoutLine): string | undefined =>
    spellings.get(
      loneName(line)
        ?.toLowerCase()
        .replace(/^[/\\]/, '') ?? '',
    )
  const spoken = lines.filter((line) => !isLoneTime(line))
  spoken.forEach((line, at) => {
    const { head } = line
    const [name, below] = [loneName(line), spoken[at + 1]]
    const isBelow = spoken[at - 1]?.role === 'above'
    const hasSpeech = below !== undefined && !known(below)
    const isNew = (): boolean =>
      hasTime(line)
        ? (shapes.has(head?.shape ?? '') && (hasSpeech || !isBelow)) ||
          (hasSpeech && line.followsBlank && at > 0)
        : shapes.has(head?.shape ?? '') &&
          hasSpeech &&
          !isBelow &&
          (followsPause(spoken, at) || line.written.endsWith(':')) &&
          !/(?:^| )\p{Ll}/u.test(line.written.endsWith(':') ? '' : line.written.replace(/\(.*/, '')) &&
          !mayOpenSpeech(line.written)
    // Right below a head, a name with nothing below it is somebody being called.
    if (
      head &&
      name &&
      (known(line) ? !isBelow || hasSpeech || hasTime(line) || line.written.endsWith(':') : isNew())
    ) {
      const speaker = known(line) ?? name
      Object.assign(line, { speaker, start: head.start, end: head.end, text: '', role: 'above' })
      line.isStamped = hasTime(line)
    } else if (isBelow) line.role = 'below'
  })
  return takeLoneTimes(lines)
}

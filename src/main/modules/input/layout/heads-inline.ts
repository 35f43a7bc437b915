import { groupBy } from 'es-toolkit'
import { takeLabels } from '../parts/labels'
import { linesBySpeaker } from '../parts/tally'
import { ANY_TIME, timesIn } from '../parts/time'
import { bareNames } from './bare-names'
import { followsPause, isHabit, type LayoutLine, layoutLines, placesWhere } from './lines'

const STAMP = new RegExp(
  String.raw`^(?:[[(]\s{0,9})?${ANY_TIME}(?:\s{0,9}[\])]|(?=[:,]?\s|$))(?:\s{0,9}[-–—|:,·•>](?=\s))?\s*`,
  'u',
)
const SURE_STAMP = /^[[(]|^\d\d:\d\d:\d\d/

export function stampOf(text: string): RegExpExecArray | null {
  return /^[[(\d]/.test(text) ? STAMP.exec(text) : null
}

function takeStamp(line: LayoutLine, isUsual: boolean): void {
  const stamp = isUsual || SURE_STAMP.test(line.text) ? stampOf(line.text) : null
  if (stamp) Object.assign(line, timesIn(stamp), { isStamped: true, text: line.text.slice(stamp[0].length) })
}

function takeName(line: LayoutLine, speaker: string, text: string): void {
  Object.assign(line, { speaker, text, hadLabel: true })
}

/** Takes the heads whose shape, whatever it is, keeps coming back with the same few names. */
function takeShapes(lines: readonly LayoutLine[], order: RegExp): void {
  if (!lines.some(({ speaker, head }) => speaker === null && head?.name && head.speech)) return
  const heads = lines.flatMap((line, at) =>
    line.speaker === null && line.head?.name && line.head.speech && order.test(line.head.shape)
      ? [{ line, at, ...line.head, name: line.head.name }]
      : [],
  )
  const usual = Object.values(groupBy(heads, ({ shape }) => shape)).filter((group) => {
    const isFew =
      (group.length < 8 && group[0]?.shape.includes('T')) ||
      new Set(group.map(({ name }) => name)).size <= group.length * 0.7
    const fewest = Math.max(Math.min(2, lines.length), lines.length * 0.3)
    const isAll = group.length === lines.length && lines.length <= 12 && group[0]?.shape.includes('T')
    return (
      (isFew || isAll) &&
      isHabit(
        group.map(({ at }) => at),
        fewest,
        1.5,
      )
    )
  })
  const shapes = new Set(usual.map((group) => group[0]?.shape))
  const names = new Set(usual.flat().map(({ name }) => name))
  for (const { speaker } of lines) if (speaker !== null) names.add(speaker)
  for (const { line, name, shape, start, end, speech } of heads) {
    const isMarked = /T[\])]|T:/.test(shape) && !shape.includes('N:')
    if (!shapes.has(shape) && !(names.has(name) && (isMarked || (shapes.size > 0 && shape.includes('T')))))
      continue
    takeName(line, name, speech)
    if (shape.includes('T')) Object.assign(line, { start, end, isStamped: true })
  }
}

/** Takes the names that no punctuation ends: everybody's, or in a labelled file those that lack their colon. */
function takeBareNames(lines: readonly LayoutLine[]): void {
  if (lines.every(({ speaker }) => speaker !== null)) return
  const known = linesBySpeaker(lines)
  const stamps = lines.filter(({ isStamped }) => isStamped).length
  const hasStamps = stamps > lines.length * 0.3
  if (known.size === 0 && !hasStamps) return
  const open = lines.filter(
    (line, at) =>
      line.speaker === null && line.text && (hasStamps ? line.isStamped : followsPause(lines, at)),
  )
  const learnt =
    open.length < 3
      ? null
      : bareNames(
          open.map(({ text }) => text),
          known.size > 0 ? 1 : 2,
        )
  // Where only changes of speaker are labelled, a line may well start with the name of someone who is spoken of.
  const labelsAll = open.length < lines.length * 0.4
  const names = labelsAll && known.size <= 100 ? [...known.keys()].sort((a, b) => b.length - a.length) : []
  open.forEach((line, i) => {
    const name = names.find((each) => line.text.startsWith(each)) ?? learnt?.[i]
    if (!name) return
    const rest = line.text.slice(name.length)
    const startsSentence = /^(?:;? {1,9}[\p{Lu}\d"“]|$)/u.test(rest) && !name.endsWith(',')
    if (startsSentence || (learnt?.[i] === name && line.isStamped && !labelsAll)) {
      takeName(line, name.replace(/,$/, ''), rest.replace(/^;?\s*/, ''))
    }
  })
}

/** Takes the names and times that share a line with their speech. Returns whether they are a recogniser's. */
export function takeInlineHeads(lines: readonly LayoutLine[]): boolean {
  // "7:30 suits me" is speech, unless many lines start that way.
  const bare = placesWhere(
    lines,
    ({ head, text }) => head !== null && /^\d/.test(text) && stampOf(text) !== null,
  )
  const usesBareStamps = isHabit(bare, Math.max(lines.length * 0.15, lines.length > 2 ? 2 : 1), 2)
  for (const line of lines) {
    const standsAlone = line.head?.speech === '' && !line.head.name && line.text.includes(':')
    if (line.head) takeStamp(line, usesBareStamps || standsAlone)
  }
  const spoken = lines.filter(({ text }) => text !== '')
  takeShapes(spoken, /N.*T/)
  const byRecogniser = takeLabels(spoken.filter(({ speaker }) => speaker === null))
  takeShapes(spoken, /N/)
  if (!byRecogniser) takeBareNames(spoken)
  for (const line of spoken) if (line.speaker !== null && !line.isStamped) takeStamp(line, false)
  return byRecogniser
}

export function hasTimedHeads(texts: readonly string[]): boolean {
  const lines = layoutLines(texts)
  takeInlineHeads(lines)
  return (
    lines.filter(({ speaker, isStamped }) => speaker !== null && isStamped).length >
    Math.max(1, lines.length / 2)
  )
}

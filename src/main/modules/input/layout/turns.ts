import { type OpenedFile, type Turn, untimed } from '../format'
import { isSentence, TITLE_LINES } from '../parts/blocks'
import { isSoundNote, labelsOnlyChanges } from '../parts/labels'
import { linesBySpeaker } from '../parts/tally'
import { takeInlineHeads } from './heads-inline'
import { withInnerTimes } from './inner-times'
import type { LayoutLine } from './lines'

const isMarker = ({ speaker, text }: LayoutLine): boolean => speaker === null && text === ''

/** Where heads stand above the speech, a label within it is speech too, unless it is a speaker's or has a time. */
function restoreSpeech(lines: readonly LayoutLine[]): void {
  const counts = linesBySpeaker(lines)
  const isSure = (line?: LayoutLine): boolean =>
    line?.hadLabel === true && (line.isStamped || (counts.get(line.speaker ?? '') ?? 0) > 2)
  lines.forEach((line, at) => {
    const isAmongHeads = line.hadLabel && (lines[at - 1]?.hadLabel || lines[at + 1]?.hadLabel)
    if (line.role || isMarker(line) || isSure(line) || isAmongHeads) return
    Object.assign(line, untimed(null, line.written), { isStamped: false, hadLabel: false })
  })
}

/** Without what the top of the file says about the recording: its title, its length, and fields such as `Cast:`. */
function withoutHeader(lines: readonly LayoutLine[], hasTitles: boolean): LayoutLine[] {
  if (lines[0]?.speaker && lines.every(({ isStamped }) => !isStamped)) return [...lines]
  const counts = linesBySpeaker(lines)
  const recurs = ({ speaker }: LayoutLine): boolean => (counts.get(speaker ?? '') ?? 0) > 1
  const [first, second] = lines.filter(({ start }) => start !== null)
  const top = lines.findIndex(recurs)
  const isLength =
    first?.start &&
    lines.indexOf(first) < top &&
    first.text === '' &&
    (second ? first.start > (second.start ?? 0) : lines.length - top > 3)
  const stamped = lines.filter(({ speaker, isStamped }) => speaker !== null && isStamped)
  const stampsAll = stamped.length > 5 && stamped.length > lines.filter(({ speaker }) => speaker).length * 0.7
  const body = lines.findIndex(
    (line) =>
      !(isLength && line === first) && (line.isStamped || (line.speaker && (!stampsAll || recurs(line)))),
  )
  return lines.filter((line, at) => {
    if (isLength && line === first) return false
    // Above the first head, a sentence is speech whose head is lost.
    return at >= body || (line.speaker === null && (!hasTitles || isSentence(line.text)))
  })
}

/** TASMAS puts every turn in quotes, and leaves those inside as they are. */
function withoutOuterQuotes(turns: Turn[]): Turn[] {
  const isQuoted = ({ text }: Turn): boolean => text.length > 1 && text[0] === '"' && text.endsWith('"')
  const quoted = turns.filter(isQuoted)
  if (quoted.length >= turns.length * 0.8) for (const turn of quoted) turn.text = turn.text.slice(1, -1)
  return turns
}

/** Puts each head together with its speech. The heads that stand above theirs are already marked. */
export function turnsOf(transcript: OpenedFile, all: readonly LayoutLine[]): Turn[] {
  const above = all.filter(({ role }) => role === 'above')
  const byRecogniser = takeInlineHeads(all.filter(({ role }) => role === null))
  if (above.length > 0) restoreSpeech(all)
  // A heading has all the paragraphs below it, whereas after `Marta:` each is a turn of its own.
  const hasHeadings =
    above.filter(({ head }) => !/N\W{0,2}[:：]$/.test(head?.shape ?? '')).length > above.length * 0.1
  const lines = withoutHeader(all, hasHeadings)
  transcript.skip(TITLE_LINES, all.length - lines.length)
  const spoken = lines.filter((line) => !isMarker(line))
  const hasStamps = spoken.filter(({ isStamped }) => isStamped).length > spoken.length * 0.15
  const carries = !byRecogniser && labelsOnlyChanges(spoken.filter((line) => line.isStamped || !hasStamps))
  const timesHaveNames = above.filter(({ head }) => head?.shape.includes('T')).length * 2 > above.length

  const turns: Turn[] = []
  const unstamped = new Set<Turn>()
  let marker: LayoutLine | null = null
  let speaker: string | null = null
  let open: Turn | null = null
  let isHeaded = false
  for (const line of lines) {
    const goesOn = isHeaded || !line.followsBlank || open?.text === ''
    if (isMarker(line)) {
      marker = line
      open = null
      // Otter heads a turn with its time alone where it can't tell who speaks.
      if (hasHeadings && timesHaveNames) speaker = null
    } else if (line.speaker === null && !isHeaded && isSoundNote(line.text)) {
      turns.push({ ...untimed(null, line.text), start: line.start, end: line.end })
      if (open?.text !== '') open = null
    } else if (open && line.speaker === null && !line.isStamped && goesOn) {
      open.text += ` ${line.text}`
    } else {
      // Teams gives a head twice, once for the eye and once for a screen reader.
      if (open?.text === '' && line.role === 'above' && open.speaker === line.speaker) turns.pop()
      speaker = line.speaker ?? (carries || (!line.isStamped && !byRecogniser) ? speaker : null)
      if (line.speaker !== null) isHeaded = hasHeadings && line.role === 'above'
      if (line.role === 'above' && line.isStamped) marker = null
      const time = line.start === null && marker ? marker : line
      const turn: Turn = {
        speaker,
        start: time.start,
        end: time.end,
        text: line.text,
        hadLabel: line.hadLabel,
      }
      turns.push(turn)
      if (!line.isStamped) unstamped.add(turn)
      // Only a head shows where a turn starts, so only then can a line be a wrapped one.
      const wraps: boolean = line.isStamped
        ? hasStamps
        : speaker !== null && (!byRecogniser || line.text === '')
      open = wraps || isHeaded || line.role === 'above' ? turn : null
    }
  }
  return withoutOuterQuotes(withInnerTimes(turns, unstamped))
}

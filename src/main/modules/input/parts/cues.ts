import type { Skipped, OpenedFile } from '../format'
import { parseSeconds } from './time'

export interface SubtitleCue {
  start: number | null
  end: number | null
  lines: string[]
  /** The line above its times. */
  id?: string | null
}

const STAMP = String.raw`\d{1,4}(?: ?[:.,;] ?\d{1,9}){1,3}`
const TIMING = new RegExp(
  String.raw`^(?:\d{1,7}\s{1,4})?(${STAMP})\s{0,9}(?:[-–—]{1,3} ?(?:>|&gt;)|→)\s{0,9}(${STAMP})(?=\s|$)(.*)$`,
)
const SBV_TIMING = /^(\d{1,2}:\d\d:\d\d\.\d{3}),(\d{1,2}:\d\d:\d\d\.\d{3})$/
const DAMAGED_TIMING = /^-?\d[\w:.,-]{0,20}\s{0,9}-->/
const SETTINGS = /^(?:\s+(?:align|position|line|size|vertical|region|[XY][12]):\S+)+/
const NOT_SPEECH = /^(?:NOTE(?:\s|$)|(?:STYLE|REGION)$)/

const COMMENTS: Skipped = ['comment or style block', 'comment or style blocks']
const BEFORE_CUES: Skipped = ['line before the first cue', 'lines before the first cue']

/** A line that holds a cue's times and no speech. */
export function isTiming(line: string): boolean {
  return SBV_TIMING.test(line) || TIMING.exec(line)?.[3]?.replace(SETTINGS, '').trim() === ''
}

/** Cues are found by their timing lines, because the blank lines between them can't be relied on. */
export function readCues(transcript: OpenedFile): SubtitleCue[] {
  const cues: SubtitleCue[] = []
  const isVtt = /^WEBVTT/i.test(transcript.head[0] ?? '')
  let body: string[] = []
  let id: string | null = null
  let damaged = 0
  const closeCue = (): void => {
    const cue = cues.at(-1)
    const lines = speechOf(body, isVtt || !cue, transcript)
    if (cue) cue.lines = cue.lines.concat(lines)
    else if (!isVtt) transcript.skip(BEFORE_CUES, lines.length)
    body = []
  }
  for (const raw of transcript.text.split('\n')) {
    const line = raw.trim()
    const timing = TIMING.exec(line) ?? SBV_TIMING.exec(line)
    if (!timing && !DAMAGED_TIMING.test(line)) {
      body.push(raw)
      continue
    }
    id = takeId(body, id, cues.length === 0, isVtt)
    closeCue()
    if (!timing) damaged++
    const [start, end] = [timing?.[1] ?? line.split('-->')[0], timing?.[2]].map((stamp) =>
      parseSeconds(stamp?.replaceAll(' ', '') ?? ''),
    )
    const speech = timing?.[3]?.replace(SETTINGS, '').trim()
    cues.push({ start: start ?? null, end: end ?? null, lines: speech ? [speech] : [], id })
  }
  const endsEarly = dropUnfinishedCue(body, id)
  closeCue()
  if (endsEarly || cues.at(-1)?.lines.length === 0) {
    transcript.warn('cut_off', 'its last cue has no text, so the file may be cut off.')
  }
  if (damaged > 0)
    transcript.warn(
      'bad_times',
      `the timing of ${damaged} of its cues could not be read. Their text is kept.`,
    )
  return cues
}

/** Takes the next cue's number or name off the end of this one's lines. A spoken "17" stays. */
function takeId(body: string[], previous: string | null, isFirst: boolean, isVtt: boolean): string | null {
  const at = body.findLastIndex((line) => line.trim() !== '')
  const line = body[at]?.trim() ?? ''
  const touchesTiming = at === body.length - 1
  const hasSpeechAbove = body.slice(0, Math.max(0, at)).some((above) => above.trim() !== '')
  const standsApart = body[at - 1] === '' || (body[at - 1]?.trim() === '' && hasSpeechAbove)
  const isId = /^\d{1,9}$/.test(line)
    ? isFirst ||
      (touchesTiming && standsApart) ||
      (previous !== null && (touchesTiming || Number(line) === Number(previous) + 1))
    : touchesTiming &&
      isVtt &&
      !NOT_SPEECH.test(line) &&
      (standsApart || ((isFirst || previous !== null) && /^(?=.*\d)[\w/-]{3,80}$/.test(line)))
  if (!isId) return null
  body.length = at
  return line
}

function dropUnfinishedCue(body: string[], previousId: string | null): boolean {
  const from = body.findLastIndex((line, i) => line.trim() !== '' && body[i - 1]?.trim() === '')
  const rest = from > 0 ? body.slice(from).join('\n').trim() : ''
  const isUnfinished =
    /^(?:\S{1,80}\n)?\d{1,2}:[\d:.,]{0,12} ?-{0,2}$/.test(rest) ||
    (previousId !== null && /^\d{1,9}(?:\n\d{1,2})?$/.test(rest) && parseInt(rest) === Number(previousId) + 1)
  if (isUnfinished) body.length = from
  return isUnfinished
}

function speechOf(body: readonly string[], hasComments: boolean, transcript: OpenedFile): string[] {
  const lines: string[] = []
  let inComment = false
  body.forEach((raw, i) => {
    const line = raw.trim()
    // "NOTE THE DOOR" as a cue's first line is speech.
    const mayOpen = hasComments ? i > 0 : body[i - 1]?.trim() === '' && lines.length > 0
    if (line === '') inComment = false
    else if (!inComment && mayOpen && NOT_SPEECH.test(line)) {
      inComment = true
      transcript.skip(COMMENTS)
    } else if (!inComment) lines.push(line)
  })
  return lines
}

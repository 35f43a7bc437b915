import { sumBy } from 'es-toolkit'
import { type Turn, untimed } from '../format'
import { isSoundNote, labelsOnlyChanges, takeLabels } from './labels'
import { splitOnlyLine, splitParagraphs } from './run-on-turns'
import { ARROW, CLOCK, parseSeconds, TIME_OF_DAY } from './time'
import { withUsualHeads } from './turn-heads'

const SECONDS = String.raw`\d{1,6}(?:\.\d{1,20})?s?`
const TIME = String.raw`${CLOCK}|(?:\d{1,2}h ?)?\d{1,3}m ?\d{1,2}s`
const AFTER = String.raw`(?:\s{0,9}[-–—|:](?=\s))?\s*`
const BRACKETED_STAMP = new RegExp(
  String.raw`^[[(]\s{0,9}(?:${TIME_OF_DAY}|(${TIME}|${SECONDS}(?=${ARROW}\d)|\d{1,6}(?:\.\d{1,20}s?|s))(?:${ARROW}(${TIME}|${SECONDS}))?)\s{0,9}[\])]${AFTER}`,
)
const BARE_STAMP = new RegExp(
  String.raw`^(?:${TIME_OF_DAY}|(${TIME}|\d{1,6}\.\d{1,20}s?(?=${ARROW}\d))(?:${ARROW}(${TIME}|${SECONDS}))?)(?=:?\s|$)${AFTER}`,
)

const SAMPLE_LINES = 200
const RULE = /^[-=_*]{3,200}$/

interface LineOfTurn extends Turn {
  isStamped: boolean
  followsBlank: boolean
}

function mayBeStamp(text: string): boolean {
  const first = text.charCodeAt(0)
  return (first >= 48 && first <= 57) || text[0] === '[' || text[0] === '('
}

export function startsWithStamp(text: string): boolean {
  return mayBeStamp(text) && (BRACKETED_STAMP.test(text) || BARE_STAMP.test(text))
}

function takeStamp(line: LineOfTurn, stamp: RegExpExecArray | null): void {
  if (!stamp) return
  line.isStamped = true
  line.start = parseSeconds(stamp[1] ?? '')
  line.end = parseSeconds(stamp[2] ?? '')
  line.text = line.text.slice(stamp[0].length)
}

function stampedLines(texts: readonly string[]): LineOfTurn[] {
  const lines: LineOfTurn[] = []
  let followsBlank = true
  let bare = 0
  for (const raw of texts) {
    const trimmed = raw.trim()
    const text = RULE.test(trimmed) ? '' : trimmed
    if (text !== '') {
      lines.push({
        speaker: null,
        start: null,
        end: null,
        text,
        hadLabel: false,
        isStamped: false,
        followsBlank,
      })
      if (mayBeStamp(text) && BARE_STAMP.test(text)) bare++
    }
    followsBlank = text === ''
  }
  // "7:30 suits me" is speech, unless many lines start that way.
  const usesBareStamps = bare > lines.length * 0.15 && (bare > 1 || lines.length <= 2)
  for (const line of lines) {
    if (!mayBeStamp(line.text)) continue
    const stamp = BARE_STAMP.exec(line.text)
    const isSure = usesBareStamps || stamp?.[0] === line.text || /^\d\d:\d\d:\d\d/.test(line.text)
    takeStamp(line, stamp && isSure ? stamp : BRACKETED_STAMP.exec(line.text))
  }
  return lines
}

function withLineBreaks(texts: readonly string[]): readonly string[] {
  const spoken = texts.filter((text) => /\S/.test(text))
  const only = spoken.length === 1 ? spoken[0]?.trim() : undefined
  const lines = only === undefined ? texts : splitOnlyLine(only, startsWithStamp(only))
  return only !== undefined && lines.length > 1 ? lines : splitParagraphs(lines)
}

const LINE_NUMBER = /^\[(\d{1,7})\] /

/** As `notarius source` and prompts print them. A diariser's `[1]` recurs, but these count up. */
function withoutLineNumbers(texts: readonly string[]): readonly string[] {
  const first = Number(LINE_NUMBER.exec(texts.find(Boolean) ?? '')?.[1])
  if (Number.isNaN(first)) return texts
  const numbers = texts.flatMap((text) => LINE_NUMBER.exec(text)?.[1] ?? [])
  const countsUp = numbers.length > 2 && numbers.every((number, i) => Number(number) === first + i)
  return countsUp ? texts.map((text) => text.replace(LINE_NUMBER, '')) : texts
}

/** Lines of speech, each with or without a time stamp and a speaker's label. */
export function readSpokenLines(texts: readonly string[]): Turn[] {
  const lines = withLineBreaks(withoutLineNumbers(texts))
  const sample = lines.filter((line) => /\S/.test(line)).slice(0, SAMPLE_LINES)
  const facts = (some: readonly string[]): number =>
    sumBy(
      readUsualLines(some),
      ({ speaker, start, hadLabel }) => Number(speaker !== null && hadLabel) + Number(start !== null),
    )
  const rewritten = withUsualHeads(sample, sample)
  const isUnusual = rewritten !== sample && facts(rewritten) > facts(sample) * 1.1
  return readUsualLines(isUnusual ? withUsualHeads(lines, sample) : lines)
}

function readUsualLines(texts: readonly string[]): Turn[] {
  const lines = stampedLines(texts)
  const spoken = lines.filter(({ text }) => text !== '')
  const byRecogniser = takeLabels(spoken)
  const hasStamps = spoken.filter((line) => line.isStamped).length > spoken.length * 0.15
  const carries = !byRecogniser && labelsOnlyChanges(spoken.filter((line) => line.isStamped || !hasStamps))

  const turns: Turn[] = []
  let marker: LineOfTurn | null = null
  let speaker: string | null = null
  let open: Turn | null = null
  for (const line of lines) {
    if (line.speaker !== null && !line.isStamped && mayBeStamp(line.text)) {
      takeStamp(line, (/^\d\d:\d\d:\d\d/.test(line.text) ? BARE_STAMP : BRACKETED_STAMP).exec(line.text))
    }
    if (line.text === '' && line.speaker === null) {
      marker = line
      open = null
    } else if (line.speaker === null && isSoundNote(line.text)) {
      turns.push({ ...untimed(null, line.text), start: line.start, end: line.end })
      if (open?.text !== '') open = null
    } else if (open && line.speaker === null && !line.isStamped && (!line.followsBlank || open.text === '')) {
      open.text += ` ${line.text}`
    } else {
      speaker = line.speaker ?? (carries || (!line.isStamped && !byRecogniser) ? speaker : null)
      const time = line.start === null && marker ? marker : line
      const turn = { speaker, start: time.start, end: time.end, text: line.text, hadLabel: line.hadLabel }
      turns.push(turn)
      // Only a label or a stamp shows where a turn starts, so only then can a line be a wrapped one.
      const wraps = line.isStamped ? hasStamps : speaker !== null && (!byRecogniser || line.text === '')
      open = wraps ? turn : null
    }
  }
  return withoutOuterQuotes(turns)
}

/** TASMAS puts every turn in quotes, and leaves those inside as they are. */
function withoutOuterQuotes(turns: Turn[]): Turn[] {
  const isQuoted = ({ text }: Turn): boolean => text.length > 1 && text[0] === '"' && text.endsWith('"')
  const quoted = turns.filter(isQuoted)
  if (quoted.length >= turns.length * 0.8) for (const turn of quoted) turn.text = turn.text.slice(1, -1)
  return turns
}

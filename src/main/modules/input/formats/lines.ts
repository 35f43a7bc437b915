import type { Format, OpenedFile, Skipped, Turn } from '../format'
import { withHeadsAbove } from '../layout/heads-above'
import { stampOf } from '../layout/heads-inline'
import { type LayoutLine, layoutLines } from '../layout/lines'
import { withLineBreaks } from '../layout/run-on-turns'
import { turnsOf } from '../layout/turns'
import { linesWithoutFooters } from '../parts/blocks'

const LOG_LINE =
  /^\s{0,9}(?:(?:whisper|ggml|output)_\w{1,60} ?:|system_info:|main: |Detect(?:ing|ed) language|\[by:whisper|\S{1,200}\.py:\d+: \w*Warning|warnings\.warn\()/
const LOG_LINES: Skipped = ["line of the recogniser's log", "lines of the recogniser's log"]

interface FoundLayout {
  key: string
  lines: LayoutLine[]
  footers: Parameters<OpenedFile['skip']>[]
}

// Each key asks in turn whether the layout is its own, and the file is worked through only once.
const found = new WeakMap<OpenedFile, FoundLayout>()

function findLayout(transcript: OpenedFile, mayStandAbove: boolean): FoundLayout {
  const footers: FoundLayout['footers'] = []
  const all = linesWithoutFooters({ ...transcript, skip: (...what) => footers.push(what) })
  const head = transcript.head.filter((line) => !LOG_LINE.test(line))
  const isTimed = head.filter(stampOf).length > head.length * 0.3
  const texts = isTimed ? all.filter((line) => !LOG_LINE.test(line)) : all
  footers.push([LOG_LINES, all.length - texts.length])
  // Subtitles whose times were stripped keep their first line.
  if (texts[0]?.trim() === 'WEBVTT') texts.shift()
  const lines = layoutLines(texts)
  const headed = mayStandAbove ? withHeadsAbove(lines) : null
  if (!headed) {
    const broken = withLineBreaks(texts)
    return {
      key: isTimed ? 'timed-lines' : 'text',
      lines: broken === texts ? lines : layoutLines(broken),
      footers,
    }
  }
  const shapes = headed.flatMap(({ role, head }) => (role === 'above' ? (head?.shape ?? []) : []))
  const most = (shape: RegExp): boolean =>
    shapes.filter((each) => shape.test(each)).length * 2 > shapes.length
  return {
    key: most(/^\[N\] T$/) ? 'zoom-captions' : most(/T/) ? 'otter' : 'screenplay',
    lines: headed,
    footers,
  }
}

function read(transcript: OpenedFile, standsAbove: boolean): Turn[] {
  const { key, lines, footers } = found.get(transcript) ?? findLayout(transcript, standsAbove)
  if (standsAbove && !lines.some(({ role }) => role === 'above')) return []
  for (const what of footers) transcript.skip(...what)
  const turns = turnsOf(transcript, lines)
  // Zoom gives the time of day. Other programs use its layout, and count from zero.
  const isTimeOfDay = key === 'zoom-captions' && (turns[0]?.start ?? Infinity) > 300
  return isTimeOfDay ? turns.map((turn) => ({ ...turn, start: null, end: null })) : turns
}

/** One reader works out every layout. A key only names what it found, or says where to look for the heads. */
function lineFormat(key: string, label: string, standsAbove: boolean): Format {
  return {
    key,
    label,
    mayShowTimeOfDay: true,
    recognises(transcript) {
      if (!found.has(transcript)) found.set(transcript, findLayout(transcript, true))
      return found.get(transcript)?.key === key
    },
    read: (transcript) => read(transcript, standsAbove),
  }
}

export const lineFormats: Format[] = [
  lineFormat('zoom-captions', 'Zoom captions', true),
  lineFormat('otter', 'Name and time above each turn (Otter, Teams)', true),
  lineFormat('screenplay', 'Name above each turn', true),
  lineFormat('timed-lines', 'Lines with time stamps', false),
  lineFormat('text', 'Plain text', false),
]

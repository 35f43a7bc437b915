import { isNumberedLabel } from '../../../../shared/text/speakers'
import type { Format, OpenedFile, Turn } from '../format'
import { type SubtitleCue, isTiming, readCues } from '../parts/cues'
import { carryLabels, labelsOnlyChanges, looksLikeName, nameIn, takeLabels } from '../parts/labels'
import { entityDecoder } from '../parts/markup'
import { withoutGrowingRepeats, withoutHighlightRepeats, withoutRollingRepeats } from '../parts/repeats'

// Only tags that players know, so that "hp < 5" and "<laughs>" stay.
const TAG =
  /<\/?(?:[ibusc]|em|strong|font|span|lang|ruby|rt)(?:[.\s][^<>]{0,200})?>|<\/v>|<\d[\d:.]{4,14}>|\{\\[^{}]{1,100}\}|\{\/?[ibu]\}/gi
const LINE_BREAK = /<br ?\/?>|\\N|(?=<v[\s.])/gi
const VOICE = /^<v(?:\.[^\s<>]{1,100})?(?:\s([^<>]{0,200}))?>/i
const HIGHLIGHT = /<(?:u|b|font)[ >]/i
const NEW_SPEAKER = /^(?:>>+ ?|[-–] ?(?=[^\d\s-]))/
const CAPITAL_LABEL = /^(?:\p{Lu}[\p{Lu}\d_ .'’-]{1,30}|\[[^[\]]{1,40}\]): /u

async function read(transcript: OpenedFile): Promise<Turn[]> {
  const decode = await entityDecoder(transcript.text)
  const all = readCues(transcript)
  const highlighted = new Set(all.filter(({ lines }) => lines.some((line) => HIGHLIGHT.test(line))))
  for (const cue of all) {
    cue.lines = cue.lines
      .flatMap((line) => line.split(LINE_BREAK))
      .map((line) => decode(line.replace(TAG, '')).trim())
      .filter((line) => line !== '')
  }
  const cues = withoutGrowingRepeats(withoutRollingRepeats(withoutHighlightRepeats(all, highlighted)))
  const inBrackets = bracketedNames(cues)
  if (inBrackets.size > 0) for (const cue of cues) cue.lines = withVoices(cue.lines, inBrackets)
  if (opensWithNames(cues)) {
    return cues.map(({ start, end, lines }) => {
      const isNamed = lines.length > 1 && looksLikeName(lines[0] ?? '')
      return {
        speaker: (isNamed && lines[0]) || null,
        start,
        end,
        text: lines.slice(Number(isNamed)).join(' '),
      }
    })
  }

  const changes = new Set<Turn>()
  const labels = new Set(
    cues.map(({ lines }) => labelOf(lines[0] ?? '')).filter((label) => label && looksLikeName(label)),
  )
  const inIds = namesInIds(all)
  const turns = cues.flatMap((cue) =>
    turnsOf(cue, labels, changes).map((turn) => {
      turn.speaker ??= inIds.get(cue.id ?? '') ?? null
      return turn
    }),
  )
  if (inBrackets.size > 0) carryLabels(turns, changes)
  if (turns.some(({ speaker }) => speaker !== null)) return turns
  const byRecogniser = takeLabels(turns)
  // Zoom's WebVTT labels every cue that it can, whereas subtitlers label a change of speaker.
  const labelled = turns.filter(({ speaker }) => speaker !== null)
  const isSubtitled =
    !isVtt(transcript) ||
    labelled.length < turns.length * 0.6 ||
    labelled.every(({ speaker }) => speaker === speaker?.toUpperCase())
  if (!byRecogniser && isSubtitled && labelsOnlyChanges(turns)) carryLabels(turns, changes)
  return turns
}

/** By a cue's id, the speaker that it names, as in `Speaker 1` or Webex's `7 "Marta" (4071)`. Mere ids don't recur. */
function namesInIds(cues: readonly SubtitleCue[]): Map<string, string> {
  const named = cues.flatMap(({ id }): [string, string][] => {
    const quoted = /^\d{1,9} "(.{1,100})"/.exec(id ?? '')?.[1]
    const name = quoted ?? nameIn(id?.replace(/^\d{1,9}[\s:.|–-]{1,3}/, '') ?? '')
    return id && name ? [[id, name]] : []
  })
  const names = new Set(named.map(([, name]) => name))
  const isSure = named.every(([id, name]) => id.includes(`"${name}"`) || isNumberedLabel(name))
  return new Map(named.length >= cues.length / 2 && (isSure || names.size <= named.length * 0.7) ? named : [])
}

/** The lines such as `(Marta)` that name who speaks below them, where most cues open with one. */
function bracketedNames(cues: readonly SubtitleCue[]): Set<string> {
  const isName = (line: string): boolean => /^[[(].{1,80}[\])]$/.test(line) && nameIn(line) !== null
  const opening = cues.filter(({ lines }) => lines.length > 1 && isName(lines[0] ?? ''))
  const isHabit = opening.length > 1 && opening.length >= cues.length * 0.5
  return new Set(isHabit ? cues.flatMap(({ lines }) => lines.slice(0, -1).filter(isName)) : [])
}

/** Meet parts two speakers in one cue with a dash on a line of its own. */
function withVoices(lines: readonly string[], names: ReadonlySet<string>): string[] {
  return lines.flatMap((line, i) => {
    if (names.has(line)) return `<v ${nameIn(line)}>`
    return line === '()' ? '>>' : line === '-' && /^[[(]/.test(lines[i + 1] ?? '(') ? [] : line
  })
}

function labelOf(line: string): string {
  return /^[^:]{1,60}(?=: )/.exec(line)?.[0] ?? ''
}

/** Older Teams transcripts give the speaker a line of their own in each cue. */
function opensWithNames(cues: readonly SubtitleCue[]): boolean {
  const names = cues.flatMap(({ lines: [name = '', speech] }) =>
    speech && !/[.,:!?]$|[<:]/.test(name) && looksLikeName(name) ? [name] : [],
  )
  return names.length >= cues.length * 0.8 && new Set(names).size <= names.length * 0.7
}

/** One turn, unless a second person speaks within the cue. */
function turnsOf(
  { start, end, lines }: SubtitleCue,
  labels: ReadonlySet<string>,
  changes: Set<Turn>,
): Turn[] {
  const turns: Turn[] = []
  for (const line of lines) {
    const voice = VOICE.exec(line)
    const speaker = voice?.[1]?.trim() ?? null
    // A dash that a wrapped sentence happens to put first is no change of speaker.
    const continuesSentence =
      /^[-–] ?\p{Ll}/u.test(line) && /[\p{L}\d,]$/u.test(turns.at(-1)?.text.slice(-2) ?? '')
    const mark = continuesSentence || turns.at(-1)?.speaker ? null : NEW_SPEAKER.exec(line)
    const text = line.slice((voice ?? mark)?.[0].length)
    const current = turns.at(-1)
    const isChange = voice
      ? speaker !== current?.speaker
      : current?.speaker === null && (mark || CAPITAL_LABEL.test(line) || labels.has(labelOf(line)))
    if (current && !isChange) current.text += ` ${text}`
    else {
      const turn = { speaker, start, end, text }
      turns.push(turn)
      if (mark) changes.add(turn)
    }
  }
  return turns.length > 0 ? turns : [{ speaker: null, start, end, text: '' }]
}

function isVtt({ head }: OpenedFile): boolean {
  return /^WEBVTT/i.test(head[0] ?? '')
}

export const webVtt: Format = {
  key: 'vtt',
  label: 'WebVTT subtitles',
  recognises: (transcript) =>
    isVtt(transcript) &&
    (transcript.head.length < 5 || /\d ?(?:[-–—]{1,3} ?(?:>|&gt;)|→)/.test(transcript.text)),
  read,
}

export const subRip: Format = {
  key: 'srt',
  label: 'SRT subtitles',
  recognises: ({ head }) => head.filter(isTiming).length > head.length * 0.08,
  read,
}

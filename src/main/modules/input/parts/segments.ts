import { groupBy, minBy } from 'es-toolkit'
import { isObject, textAt, valueAt } from '../../../encoding/loose-json'
import type { Turn } from '../format'
import { parseSeconds, toMilliseconds } from './time'

/** A time that is missing, negative or no number is unknown. */
export function timeAt(value: unknown, ...path: (string | number)[]): number | null {
  const time = valueAt(value, ...path)
  if (typeof time === 'string') return parseSeconds(time)
  return typeof time === 'number' && time >= 0 && time < Number.MAX_SAFE_INTEGER ? toMilliseconds(time) : null
}

export function speakerAt(value: unknown, key: string): string | null {
  const speaker = valueAt(value, key)
  const names = isObject(speaker)
    ? [
        'alias',
        'nickname',
        'name',
        'displayName',
        'display_name',
        'global_name',
        'username',
        'label',
        'id',
      ].map((name) => textAt(speaker, name))
    : [textAt(speaker)]
  return names.find((name) => name !== '') ?? null
}

const SPEAKER_KEYS = ['speaker_name', 'speaker', 'speaker_label', 'speaker_raw', 'speaker_id']

/** A segment with the usual names for its speaker and times. */
export function segment(value: unknown, textKey: string): Turn {
  return {
    speaker: SPEAKER_KEYS.reduce<string | null>((found, key) => found ?? speakerAt(value, key), null),
    start: timeAt(value, 'start'),
    end: timeAt(value, 'end'),
    text: textAt(value, textKey),
  }
}

export function fromMilliseconds(turn: Turn): Turn {
  return inSeconds([turn], 1000)[0] ?? turn
}

export function inSeconds(turns: Turn[], perSecond: number): Turn[] {
  const seconds = (time: number | null): number | null =>
    time === null ? null : Math.round(time / (perSecond / 1000)) / 1000
  return perSecond === 1
    ? turns
    : turns.map((turn) => ({ ...turn, start: seconds(turn.start), end: seconds(turn.end) }))
}

function median(values: number[]): number {
  return values.sort((a, b) => a - b)[(values.length - 1) >> 1] ?? 0
}

/** The usual length of a turn, and of one character in it, in the file's own unit of time. */
function paceOf(turns: readonly Turn[]): { turn: number; character: number } {
  const spans = turns
    .map(({ start, end, text }, i) => ({
      text,
      length: start === null ? 0 : (end ?? turns[i + 1]?.start ?? start) - start,
    }))
    .filter(({ length }) => length > 0)
  return {
    turn: median(spans.map(({ length }) => length)),
    character: median(spans.map(({ length, text }) => length / (text.length + 1))),
  }
}

/** For numbers that name no unit: as seconds, the usual turn would be minutes long, and far too long for its words. */
export function countsMilliseconds(turns: readonly Turn[]): boolean {
  const hasEnds = turns.some(({ end }) => end !== null)
  // The gap to the next turn may be a silence, so it proves less than an end does.
  if (!hasEnds && turns.some(({ start }) => !Number.isInteger(start ?? 0))) return false
  const pace = paceOf(turns)
  return pace.turn > (hasEnds ? 120 : 600) && pace.character > 2
}

const SECONDS_FOR_A_CHARACTER = 0.06
/** Centiseconds, milliseconds, microseconds, Azure's ticks and nanoseconds. */
const SMALL_UNITS = [100, 1000, 1e6, 1e7, 1e9]

/** The unit of time in which these turns, or single words, are spoken at a human pace. */
export function unitsPerSecond(turns: readonly Turn[], areWords: boolean = false): number {
  const pace = paceOf(turns)
  if (!(areWords ? pace.turn > 5 : countsMilliseconds(turns))) return 1
  const error = (unit: number): number => Math.abs(Math.log(pace.character / unit / SECONDS_FOR_A_CHARACTER))
  return minBy(SMALL_UNITS, error) ?? 1
}

const PAUSE_SECONDS = 1.5

/** One turn for each change of speaker. Where nobody is named, one for each sentence or pause. */
export function joinWords(words: readonly Turn[]): Turn[] {
  const turns: Turn[] = []
  // Where a space starts each word, an entry without one is the rest of a word.
  const arePieces = words.filter(({ text }) => /^ \S/.test(text)).length > words.length * 0.3
  let previous: Turn | undefined
  for (const word of words) {
    if (word.text.trim() === '') continue
    const turn = turns.at(-1)
    const pauses = (word.start ?? 0) - (previous?.end ?? Infinity) > PAUSE_SECONDS
    const continues =
      turn?.speaker === null
        ? word.speaker === null && !pauses && !/[.!?]["”]?$/.test(previous?.text ?? '')
        : (word.speaker ?? turn?.speaker) === turn?.speaker
    if (turn && continues) {
      turn.text += arePieces || /^[.,!?;:]+$/.test(word.text) ? word.text : ` ${word.text}`
      turn.end = word.end ?? turn.end
    } else turns.push({ ...word })
    previous = word
  }
  return turns
}

/** One channel has no change of speaker to end a turn, so its silences do. */
export function atPauses(words: readonly Turn[]): Turn[][] {
  const runs: Turn[][] = []
  let end = -Infinity
  for (const word of words) {
    if (runs.length === 0 || (word.start ?? end) - end > PAUSE_SECONDS) runs.push([])
    runs.at(-1)?.push(word)
    end = word.end ?? word.start ?? end
  }
  return runs
}

/**
 * Puts the turns of several channels in order of time. A channel is its own speaker unless the file names one.
 * Words are joined within their channel, so that two people who talk at once keep their sentences.
 */
export function mergeChannels(
  turns: Turn[],
  channels: readonly string[],
  join: (words: Turn[]) => Turn[] = (same) => same,
): Turn[] {
  const byChannel = Object.entries(
    groupBy(
      turns.map((turn, i) => ({ turn, channel: channels[i] ?? '' })),
      ({ channel }) => `Channel ${channel}`,
    ),
  )
  if (byChannel.length < 2) return join(turns)
  return byStart(
    byChannel.flatMap(([name, own]) =>
      atPauses(own.map(({ turn }) => turn))
        .flatMap((run) => join(run))
        .map((turn) => ({ ...turn, speaker: turn.speaker ?? name })),
    ),
  )
}

export function byStart(turns: Turn[]): Turn[] {
  return turns.every(({ start }) => start !== null)
    ? turns.sort((a, b) => (a.start ?? 0) - (b.start ?? 0))
    : turns
}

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

const SPEAKER_KEYS = ['speaker_name', 'speaker', 'speaker_label', 'speaker_id']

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
  const seconds = (time: number | null): number | null => (time === null ? null : Math.round(time) / 1000)
  return { ...turn, start: seconds(turn.start), end: seconds(turn.end) }
}

function median(values: number[]): number {
  return values.sort((a, b) => a - b)[(values.length - 1) >> 1] ?? 0
}

/** For numbers that name no unit: as seconds, the usual turn would be minutes long, and far too long for its words. */
export function countsMilliseconds(turns: readonly Turn[]): boolean {
  const spans = turns
    .map(({ start, end, text }, i) => ({
      text,
      length: start === null ? 0 : (end ?? turns[i + 1]?.start ?? start) - start,
    }))
    .filter(({ length }) => length > 0)
  const hasEnds = turns.some(({ end }) => end !== null)
  // The gap to the next turn may be a silence, so it proves less than an end does.
  if (!hasEnds && turns.some(({ start }) => !Number.isInteger(start ?? 0))) return false
  return (
    median(spans.map(({ length }) => length)) > (hasEnds ? 120 : 600) &&
    median(spans.map(({ length, text }) => length / (text.length + 1))) > 2
  )
}

const PAUSE_SECONDS = 1.5

/** One turn for each change of speaker. Where nobody is named, one for each sentence or pause. */
export function joinWords(words: readonly Turn[]): Turn[] {
  const turns: Turn[] = []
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
      turn.text += /^[.,!?;:]+$/.test(word.text) ? word.text : ` ${word.text}`
      turn.end = word.end ?? turn.end
    } else turns.push({ ...word })
    previous = word
  }
  return turns
}

export function byStart(turns: Turn[]): Turn[] {
  return turns.every(({ start }) => start !== null)
    ? turns.sort((a, b) => (a.start ?? 0) - (b.start ?? 0))
    : turns
}

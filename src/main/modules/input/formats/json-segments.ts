import { sumBy } from 'es-toolkit'
import { isObject, listAt, textAt, valueAt } from '../../../encoding/loose-json'
import { headerKey } from '../../../encoding/table'
import type { Format, Turn } from '../format'
import { type Field, placesOf, unitOf } from '../parts/fields'
import { takeLabels } from '../parts/labels'
import { htmlToText } from '../parts/markup'
import { inSeconds, joinWords, mergeChannels, speakerAt, timeAt, unitsPerSecond } from '../parts/segments'
import { channelOf, displayNames, speakersByTime, type SpeechList, speechLists } from '../parts/speech-lists'
import { toMilliseconds } from '../parts/time'

const SAMPLE_ENTRIES = 200
const SPEECH_LISTS =
  /^speakers$|segments?$|utterances|turns|units|chunks|sentences|paragraphs|monologues|messages|events|cues|captions|phrases|^transcript(?:ion)?$/i
const WORD_LISTS = /words|^(?:items|word|tokens)$/i
/** Keys that mean speech only in an entry that has a time. */
const TIMED_TEXT_KEYS = ['display', 'Display', 'segment', 'w', 'token', 'value', 't']
const UNITS_PER_SECOND = { seconds: 1, milliseconds: 1000, ticks: 1e7 }

/** Rev.ai and YouTube give a segment's text in pieces. */
function pieces(entry: unknown): string {
  const rev = listAt(entry, 'elements').map((element) => textAt(element, 'value'))
  return [...rev, ...listAt(entry, 'segs').map((piece) => textAt(piece, 'utf8'))].join('')
}

function keysFor(field: Field, entries: unknown[]): string[] {
  const keys = [...new Set(entries.slice(0, SAMPLE_ENTRIES).filter(isObject).flatMap(Object.keys))]
  const found = placesOf(field, keys.map(headerKey)).flatMap((place) => keys[place] ?? [])
  if (field === 'start' || field === 'end')
    return keys.includes('s') && keys.includes('e') ? [...found, field.charAt(0)] : found
  if (field === 'speaker') return found
  return [
    ...found,
    'punctuated_word',
    'word',
    ...(keysFor('start', entries).length > 0 ? TIMED_TEXT_KEYS : []),
  ]
}

function textOf(entry: unknown, keys: string[]): string {
  const key = keys.find((candidate) => typeof valueAt(entry, candidate) === 'string')
  return key === undefined ? pieces(entry) : textAt(entry, key)
}

function hasText({ entries }: SpeechList): boolean {
  const keys = keysFor('text', entries)
  return entries.slice(0, SAMPLE_ENTRIES).some((entry) => textOf(entry, keys) !== '')
}

function wholeText(json: unknown): string {
  return ['text', 'transcript', 'transcription'].map((key) => textAt(json, key)).find(Boolean) ?? ''
}

/** A time may also be a pair, as Hugging Face gives it, a range in a string, or an object. */
function timesAt(entry: unknown, key: string): (number | null)[] {
  const value = valueAt(entry, key)
  if (Array.isArray(value)) return [timeAt(value, 0), timeAt(value, 1)]
  if (isObject(value)) {
    const start = ['relative', 'start', 'from', 'seconds']
      .map((inner) => timeAt(value, inner))
      .find((time) => time !== null)
    const nanos = (timeAt(value, 'nanos') ?? 0) / 1e9
    return [
      start === undefined && nanos === 0 ? null : toMilliseconds((start ?? 0) + nanos),
      timeAt(value, 'end') ?? timeAt(value, 'to'),
    ]
  }
  const range =
    typeof value === 'string' ? /^([\d:.,]{3,16}) ?(?:-->|[-–]) ?([\d:.,]{3,16})$/.exec(value) : null
  return range ? [timeAt(range, 1), timeAt(range, 2)] : [timeAt(entry, key)]
}

function readEntries(entries: unknown[], areWords: boolean): Turn[] {
  const textKeys = keysFor('text', entries)
  const startKey =
    keysFor('start', entries).find((key) => entries.some((entry) => timesAt(entry, key)[0] !== null)) ?? ''
  const [endKey = ''] = keysFor('end', entries)
  const [durationKey = ''] = keysFor('duration', entries)
  const speakerKey =
    keysFor('speaker', entries).find(
      (key) => key !== startKey && entries.some((entry) => speakerAt(entry, key)),
    ) ?? ''
  const turns = entries.map((entry): Turn => {
    const [given, pairedEnd] = timesAt(entry, startKey)
    const start = given ?? timeAt(entry, 'elements', 0, 'ts')
    const duration = timeAt(entry, durationKey)
    const end =
      timesAt(entry, endKey)[0] ??
      pairedEnd ??
      (start !== null && duration !== null ? toMilliseconds(start + duration) : null)
    return { speaker: speakerAt(entry, speakerKey), start, end, text: textOf(entry, textKeys) }
  })
  const isClock = entries.some((entry) => /[:hms]/i.test(textAt(entry, startKey)))
  const unit = isClock ? 'seconds' : unitOf(headerKey(startKey))
  return inSeconds(turns, unit ? UNITS_PER_SECOND[unit] : unitsPerSecond(turns, areWords))
}

interface SegmentListCandidate {
  list: SpeechList
  turns: Turn[]
  areWords: boolean
  letters: number
}

function candidateOf(list: SpeechList): SegmentListCandidate {
  const keys = keysFor('text', list.entries)
  const texts = list.entries.map((entry) => textOf(entry, keys))
  const areWords = WORD_LISTS.test(list.key)
    ? texts.filter((text) => /\S\s+\S/.test(text)).length < texts.length / 2
    : texts.length > 10 && !texts.some((text) => /\S\s+\S/.test(text))
  return {
    list,
    areWords,
    turns: readEntries(list.entries, areWords),
    letters: sumBy(texts, (text) => text.replaceAll(' ', '').length),
  }
}

/** Of the lists that hold the speech, the one that says most of who spoke and when. Segments go before words. */
function bestList(json: unknown): SegmentListCandidate | undefined {
  const isTimed = ({ turns }: SegmentListCandidate): boolean => turns.some(({ start }) => start !== null)
  const candidates = speechLists(json)
    .filter(hasText)
    .map(candidateOf)
    .filter((each) => !each.list.isNested || isTimed(each))
  const most = Math.max(0, ...candidates.map(({ letters }) => letters))
  const merit = (each: SegmentListCandidate): number =>
    Number(each.turns.some(({ speaker }) => speaker !== null)) * 8 +
    Number(isTimed(each)) * 4 +
    (each.areWords ? 0 : SPEECH_LISTS.test(each.list.key) ? 2 : 1)
  return candidates
    .filter(({ letters }) => letters >= most * 0.4)
    .sort((a, b) => merit(b) - merit(a) || b.turns.length - a.turns.length)[0]
}

/** The JSON of other recognisers and of people's own scripts, by the usual names of its fields. */
export const jsonSegments: Format = {
  key: 'json',
  label: 'JSON segments',
  mayShowTimeOfDay: true,
  recognises: ({ json }) =>
    wholeText(json) !== '' || Array.isArray(valueAt(json, 'segments')) || bestList(json) !== undefined,
  async read({ json, name }) {
    const best = bestList(json)
    if (!best && wholeText(json) === '') return []
    const entries = best?.turns ?? readEntries([json], false)
    const [names, byTime] = [displayNames(json), speakersByTime(json)]
    for (const entry of entries) {
      const speaker = entry.speaker ?? byTime.get(entry.start ?? -1) ?? null
      entry.speaker = names.get(speaker ?? '') ?? speaker
    }
    const turns = mergeChannels(
      entries,
      best?.list.entries.map(channelOf) ?? [],
      best?.areWords ? joinWords : undefined,
    )
    if (best?.areWords) return turns
    // A Foundry message's content is HTML.
    for (const turn of turns)
      if (/<\/(?:p|div|span)>/.test(turn.text)) turn.text = await htmlToText(turn.text, name)
    if (turns.every(({ speaker }) => speaker === null)) takeLabels(turns)
    return turns
  },
}

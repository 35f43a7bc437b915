import { isObject, listAt, textAt, valueAt } from '../../../encoding/loose-json'
import { headerKey } from '../../../encoding/table'
import type { Format, Turn } from '../format'
import { type Field, placesOf, unitOf } from '../parts/fields'
import { takeLabels } from '../parts/labels'
import { htmlToText } from '../parts/markup'
import { countsMilliseconds, fromMilliseconds, joinWords, speakerAt, timeAt } from '../parts/segments'
import { toMilliseconds } from '../parts/time'

const SAMPLE_ENTRIES = 200
const DEEPEST_LIST = 3
const SPEECH_LISTS =
  /^speakers$|segments|utterances|turns|units|chunks|sentences|paragraphs|monologues|messages|events|cues|captions|^transcript(?:ion)?$/i
const WORD_LISTS = /words|^items$/i

/** Rev.ai and YouTube give a segment's text in pieces. */
function pieces(entry: unknown): string {
  const rev = listAt(entry, 'elements').map((element) => textAt(element, 'value'))
  return [...rev, ...listAt(entry, 'segs').map((piece) => textAt(piece, 'utf8'))].join('')
}

function keysFor(field: Field, entries: unknown[]): string[] {
  const keys = [...new Set(entries.slice(0, SAMPLE_ENTRIES).filter(isObject).flatMap(Object.keys))]
  const found = placesOf(field, keys.map(headerKey)).flatMap((place) => keys[place] ?? [])
  return field === 'text' ? [...found, 'word'] : found
}

function textOf(entry: unknown, keys: string[]): string {
  const key = keys.find((candidate) => typeof valueAt(entry, candidate) === 'string')
  return key === undefined ? pieces(entry) : textAt(entry, key)
}

interface List {
  entries: unknown[]
  rank: number
}

/** Lists of entries with text. One of segments ranks above one of unknown name, and that above words. */
function* listsIn(value: unknown, key: string, depth: number): Generator<List> {
  if (Array.isArray(value)) {
    const textKeys = keysFor('text', value)
    if (value.slice(0, SAMPLE_ENTRIES).some((entry) => textOf(entry, textKeys) !== '')) {
      yield { entries: value, rank: WORD_LISTS.test(key) ? 2 : SPEECH_LISTS.test(key) ? 0 : 1 }
    }
    if (value.length === 1) yield* listsIn(value[0], key, depth + 1)
  } else if (isObject(value) && depth < DEEPEST_LIST) {
    for (const [name, inner] of Object.entries(value)) yield* listsIn(inner, name, depth + 1)
  }
}

function bestList(json: unknown): List | undefined {
  return [...listsIn(json, '', 0)].sort((a, b) => a.rank - b.rank || b.entries.length - a.entries.length)[0]
}

function wholeText(json: unknown): string {
  return ['text', 'transcript', 'transcription'].map((key) => textAt(json, key)).find(Boolean) ?? ''
}

function readEntries(entries: unknown[]): Turn[] {
  const [textKeys, speakerKeys, startKeys, endKeys] = [
    keysFor('text', entries),
    keysFor('speaker', entries),
    keysFor('start', entries),
    keysFor('end', entries),
  ]
  const startKey = startKeys.find((key) => entries.some((entry) => timeAt(entry, key) !== null)) ?? ''
  const speakerKey =
    speakerKeys.find((key) => key !== startKey && entries.some((entry) => speakerAt(entry, key))) ?? ''
  const turns = entries.map((entry): Turn => {
    // Hugging Face pipelines give `timestamp: [start, end]`.
    const start =
      timeAt(entry, startKey) ?? timeAt(entry, 'timestamp', 0) ?? timeAt(entry, 'elements', 0, 'ts')
    const duration = timeAt(entry, 'duration')
    const end =
      timeAt(entry, endKeys[0] ?? '') ??
      timeAt(entry, 'timestamp', 1) ??
      (start !== null && duration !== null ? toMilliseconds(start + duration) : null)
    return { speaker: speakerAt(entry, speakerKey), start, end, text: textOf(entry, textKeys) }
  })
  const isClock = entries.some((entry) => /[:hms]/.test(textAt(entry, startKey)))
  const unit =
    unitOf(headerKey(startKey)) ?? (!isClock && countsMilliseconds(turns) ? 'milliseconds' : 'seconds')
  return unit === 'milliseconds' ? turns.map(fromMilliseconds) : turns
}

/** The JSON of other recognisers and of people's own scripts, by the usual names of its fields. */
export const jsonSegments: Format = {
  key: 'json',
  label: 'JSON segments',
  mayShowTimeOfDay: true,
  recognises: ({ json }) =>
    bestList(json) !== undefined || wholeText(json) !== '' || Array.isArray(valueAt(json, 'segments')),
  async read({ json, name }) {
    const list = bestList(json)
    if (!list && wholeText(json) === '') return []
    const turns = list ? readEntries(list.entries) : readEntries([json])
    const areWords = turns.length > 10 && turns.every(({ text }) => !/\S\s+\S/.test(text))
    if (list?.rank === 2 || areWords) return joinWords(turns)
    // A Foundry message's content is HTML.
    for (const turn of turns)
      if (/<\/(?:p|div|span)>/.test(turn.text)) turn.text = await htmlToText(turn.text, name)
    if (turns.every(({ speaker }) => speaker === null)) takeLabels(turns)
    return turns
  },
}

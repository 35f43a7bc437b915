import { isObject, type JsonObject, listAt, textAt, valueAt } from '../../../encoding/loose-json'
import { speakerAt } from './segments'

/** The entries that lie at one path in a JSON file, gathered from all of its channels or results. */
export interface SpeechList {
  key: string
  /** Whether it is gathered from the entries of another list. */
  isNested: boolean
  entries: unknown[]
}

const DEEPEST_LIST = 5
const CHANNEL_KEYS = ['channel', 'channel_label', 'channel_index', 'channelTag', 'channel_id', 'channelId']
const HOLDS_SPEECH = /words|items|tokens|channels|results?$|segments|utterances|sentences|paragraphs/i
const OWNER_KEYS = ['speaker', 'speaker_name', 'speaker_label', 'speaker_raw', 'speaker_id', 'participant']

export function channelOf(entry: unknown): string {
  return CHANNEL_KEYS.map((key) => textAt(entry, key)).find(Boolean) ?? ''
}

/** An entry with the recogniser's best guess, and the speaker's name, among its own fields. */
function flattened(entry: unknown): unknown {
  if (!isObject(entry)) return entry
  const best = valueAt(entry, 'alternatives', 0) ?? valueAt(entry, 'nBest', 0) ?? valueAt(entry, 'NBest', 0)
  const name = speakerAt(entry, 'speaker_info')
  if (!isObject(best) && name === null) return entry
  return { ...entry, ...(isObject(best) && best), ...(name !== null && { speaker_name: name }) }
}

/** Who speaks, and on which channel, may be said once for a whole list of words. */
function ownerOf(entry: JsonObject): JsonObject {
  return Object.fromEntries(
    [...OWNER_KEYS, ...CHANNEL_KEYS].flatMap((key) => (key in entry ? [[key, entry[key]]] : [])),
  )
}

export function speechLists(json: unknown): SpeechList[] {
  const lists = new Map<string, SpeechList>()
  function visit(value: unknown, path: string[], owner: JsonObject | null): void {
    if (path.length > DEEPEST_LIST) return
    if (isObject(value)) {
      for (const [key, inner] of Object.entries(value)) visit(inner, [...path, key], owner)
    } else if (Array.isArray(value)) {
      const key = path.at(-1) ?? ''
      const list = lists.get(path.join('\n')) ?? { key, isNested: owner !== null, entries: [] }
      lists.set(path.join('\n'), list)
      value.forEach((raw, place) => {
        const entry = flattened(raw)
        list.entries.push(owner && isObject(entry) ? { ...owner, ...entry } : entry)
        if (!isObject(entry)) return
        for (const [name, inner] of Object.entries(entry)) {
          if (typeof inner !== 'object') continue
          if (value.length === 1 && owner === null && !HOLDS_SPEECH.test(name))
            visit(inner, [...path, name], null)
          else if (HOLDS_SPEECH.test(name)) {
            const channel = /channels/i.test(key) && channelOf(entry) === '' ? { channel: place } : {}
            visit(
              inner,
              [...path, name],
              value.length === 1 && !owner && !OWNER_KEYS.some((each) => each in entry)
                ? null
                : { ...owner, ...channel, ...ownerOf(entry) },
            )
          }
        }
      })
    }
  }
  visit(json, [], null)
  return [...lists.values()].map((list) => ({ ...list, entries: withoutUntaggedCopies(list.entries) }))
}

/** Google gives every word twice: in its sentence, and again with its speaker in the last result. */
function withoutUntaggedCopies(entries: unknown[]): unknown[] {
  const tagged = entries.filter((entry) => valueAt(entry, 'speakerTag') ?? valueAt(entry, 'speaker_tag'))
  return tagged.length > 0 && tagged.length * 2 === entries.length ? tagged : entries
}

/** The names that a file gives its speakers' numbers, in a list or a map beside the speech. */
export function displayNames(json: unknown): Map<string, string> {
  const names = new Map<string, string>()
  for (const key of ['speakers', 'speaker_names', 'speakerNames', 'speaker_map', 'participants']) {
    const table = valueAt(json, key) ?? valueAt(json, 'metadata', key)
    if (isObject(table)) for (const id of Object.keys(table)) names.set(id, speakerAt(table, id) ?? id)
    listAt(table).forEach((entry, place) => {
      const id = ['id', 'speaker_id', 'speakerId', 'speaker', 'label']
        .map((field) => textAt(entry, field))
        .find(Boolean)
      const name = ['display_name', 'displayName', 'name', 'speaker_name']
        .map((field) => textAt(entry, field))
        .find(Boolean)
      if (name) names.set(id ?? String(place), name)
    })
  }
  return names
}

/** Older AWS files give the speakers apart from the words, under each word's time. */
export function speakersByTime(json: unknown): Map<number, string> {
  const items = listAt(json, 'results', 'speaker_labels', 'segments').flatMap((each) => listAt(each, 'items'))
  return new Map(items.map((item) => [Number(textAt(item, 'start_time')), textAt(item, 'speaker_label')]))
}

import { sumBy, uniq } from 'es-toolkit'
import type { ReadingChoice } from '../../../shared/contracts/campaign'
import { type Failure, toFailure } from '../../../shared/contracts/errors'
import { hasCoarseTimes } from '../../../shared/contracts/source'
import { isNumberedLabel } from '../../../shared/text/speakers'
import { wordPartsIn } from '../../../shared/text/words'
import { decodeText } from '../../encoding/text'
import { HEAD_BYTES } from '../../notes/note-clues'
import { type Sketch, sketchOf } from '../../review/same-evening'
import { readSource, readTranscriptFiles } from '../pipeline/transcript'
import type { DroppedItem } from './find-files'
import { whyNoSession } from './no-session'
import { isTableTalk } from './table-talk'

/** What reading a dropped file showed. It is far smaller than the file, since a drop may have thousands. */
export interface Examined extends DroppedItem {
  failure: Failure | null
  isTalk: boolean
  digest: string
  format: string | null
  speakers: number
  /** Those with a name of their own. */
  namedSpeakers: number
  lines: number
  words: number
  seconds: number | null
  sketch: Sketch
  /** Its lines have times of their own, and not a mark now and then. */
  hasFineTimes: boolean
  /** The start of a text file. */
  head: string
  /** Each word that is said, once. */
  wordsSaid: string
  /** Its speakers' labels. */
  labels: string[]
  /** The recording, if its header names it. */
  link?: string
  /** Why it is no session, though it is laid out as one. */
  doubt: string | null
}

export async function examine(item: DroppedItem, reading: ReadingChoice): Promise<Examined> {
  const unread: Examined = {
    ...item,
    failure: null,
    isTalk: false,
    digest: '',
    format: null,
    speakers: 0,
    namedSpeakers: 0,
    lines: 0,
    words: 0,
    seconds: null,
    sketch: new Uint32Array(),
    hasFineTimes: false,
    head: '',
    wordsSaid: '',
    labels: [],
    doubt: null,
  }
  if (item.stray !== undefined) return unread
  try {
    const files = await readTranscriptFiles(item.paths)
    const raw =
      files[0] && /\.(md|markdown|txt)(\.\w+)?$/i.test(item.place) ? await decodeText(files[0].bytes) : ''
    // A slice would keep the whole text in memory.
    unread.head = Buffer.from(raw.slice(0, HEAD_BYTES)).toString()
    const source = await readSource(files, reading)
    const { units, format, digest } = source
    const labels = uniq(units.flatMap(({ speaker }) => speaker ?? []))
    const readsAsTalk = item.paths.length > 1 || isTableTalk(source, raw)
    const doubt = readsAsTalk && !item.wasNamed ? whyNoSession(item.shown, source, raw) : null
    const isTalk = readsAsTalk && doubt === null
    const last = units.findLast(({ start }) => start !== null)
    const ends = last?.end ?? last?.start ?? null
    return {
      ...unread,
      isTalk,
      doubt,
      labels,
      link: source.link,
      hasFineTimes: ends !== null && !hasCoarseTimes(units),
      wordsSaid: isTalk ? uniq(wordPartsIn(units.map(({ text }) => text).join(' '))).join(' ') : '',
      digest,
      format,
      speakers: labels.length,
      namedSpeakers: labels.filter((label) => !isNumberedLabel(label)).length,
      lines: units.length,
      words: sumBy(units, ({ text }) => text.split(' ').length),
      // Captions may give the time of day.
      seconds: ends === null ? null : Math.max(0, ends - (units[0]?.start ?? 0)),
      sketch: sketchOf(isTalk ? units : []),
    }
  } catch (error) {
    return { ...unread, failure: toFailure(error) }
  }
}

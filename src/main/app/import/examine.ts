import { sumBy, uniq } from 'es-toolkit'
import type { ReadingChoice, SessionDetails } from '../../../shared/contracts/campaign'
import { type Failure, toFailure } from '../../../shared/contracts/errors'
import { isNumberedLabel } from '../../../shared/text/speakers'
import { decodeText } from '../../encoding/text'
import { type Sketch, sketchOf } from '../../review/same-evening'
import { readSource, readTranscriptFiles } from '../pipeline/transcript'
import type { DroppedItem } from './find-files'
import { statedDetails } from './front-matter'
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
  /** What its own front matter says. */
  stated: Partial<SessionDetails>
}

export async function examine(item: DroppedItem, reading: ReadingChoice): Promise<Examined> {
  const unread = {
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
    stated: {},
  }
  if (item.stray !== undefined) return unread
  try {
    const files = await readTranscriptFiles(item.paths)
    const raw =
      files[0] && /\.(md|markdown|txt)(\.\w+)?$/i.test(item.place) ? await decodeText(files[0].bytes) : ''
    Object.assign(unread, { stated: statedDetails(raw) })
    const source = await readSource(files, reading)
    const { units, format, digest } = source
    const labels = uniq(units.flatMap(({ speaker }) => speaker ?? []))
    const isTalk = item.paths.length > 1 || isTableTalk(source, raw)
    const last = units.findLast(({ start }) => start !== null)
    const ends = last?.end ?? last?.start ?? null
    return {
      ...unread,
      isTalk,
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

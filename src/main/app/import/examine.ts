import { uniq } from 'es-toolkit'
import type { ReadingChoice, SessionDetails } from '../../../shared/contracts/campaign'
import { type Failure, toFailure } from '../../../shared/contracts/errors'
import { isNumberedLabel } from '../../../shared/text/speakers'
import { decodeText } from '../../encoding/text'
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
  /** A sample of its phrases, as hashes. The same phrase is sampled in every file or in none. */
  phrases: Set<number>
  /** What its own front matter says. */
  stated: Partial<SessionDetails>
}

const PHRASE_WORDS = 4
const SAMPLED_FROM = 16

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
    phrases: new Set<number>(),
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
    const words = isTalk
      ? (units
          .map(({ text }) => text)
          .join(' ')
          .toLowerCase()
          .match(/[\p{L}\p{N}]+/gu) ?? [])
      : []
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
      words: words.length,
      // Captions may give the time of day.
      seconds: ends === null ? null : Math.max(0, ends - (units[0]?.start ?? 0)),
      phrases: sampledPhrases(words),
    }
  } catch (error) {
    return { ...unread, failure: toFailure(error) }
  }
}

function sampledPhrases(words: string[]): Set<number> {
  const hashes = words.map((word) =>
    [...word].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16_777_619), 7),
  )
  const phrases = new Set<number>()
  for (let at = 0; at + PHRASE_WORDS <= words.length; at++) {
    const hash =
      hashes
        .slice(at, at + PHRASE_WORDS)
        .reduce((all, word) => Math.imul(all ^ (all >>> 13), 31) + word, 0) >>> 4
    // A short file keeps its opening whole, or its sample would be empty.
    if (hash % SAMPLED_FROM === 0 || at < 200) phrases.add(hash)
  }
  return phrases
}

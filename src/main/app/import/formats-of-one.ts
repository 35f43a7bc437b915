import { basename, dirname, join } from 'node:path'
import { memoize } from 'es-toolkit'
import { trackName } from '../../modules/input/file-names'
import { guessDetails } from '../../notes/guess-details'
import { isSameEvening, isSameRecording } from '../../review/same-evening'
import type { Examined } from './examine'

const VERSION_WORDS =
  /(?:[ ._-]+(?:transcript|cleaned|clean|raw|cc|captions|words|copy|corrected|edited|\(\d\)))+$/i

const CORRECTED =
  /(?<![a-z])(?:(?:spell[ _-]?)?(?:corrected|checked)|edited|proofread|revised|fixed)(?![a-z])/i
const RAW = /(?<![a-z])(?:raw|un(?:edited|corrected)|originals?|duplicates?|backups?|old)(?![a-z])/i

function stemOf({ place }: Examined): string {
  return join(
    dirname(place),
    trackName(basename(place))
      .stem.replace(VERSION_WORDS, '')
      .replace(/\.(?:flac|wav|mp3|m4a|mp4)$/i, ''),
  )
}

/** The name says it, or else the nearest folder within the drop that says anything. */
function editionOf({ shown }: Examined): 'corrected' | 'raw' | null {
  for (const name of shown.split('/').reverse()) {
    if (CORRECTED.test(name)) return 'corrected'
    if (RAW.test(name)) return 'raw'
  }
  return null
}

/**
 * The whole recording before a part of it, then speakers and names, the owner's corrections, and times. JSON has
 * them most exactly.
 */
function byRichness(a: Examined, b: Examined): number {
  const isFarLonger = (x: Examined, y: Examined): number => Number(x.words > y.words * 1.5)
  const merits = (file: Examined): number =>
    [
      file.speakers > 0,
      file.namedSpeakers > 0,
      editionOf(file) === 'corrected',
      file.hasFineTimes,
      file.seconds !== null,
      CORRECTED.test(basename(file.place)),
      /\.json$/i.test(file.place),
      /\.(vtt|srt)$/i.test(file.place),
      /clean/i.test(basename(file.place)),
      editionOf(file) !== 'raw',
    ].reduce((score, has) => score * 2 + Number(has), 0)
  return isFarLonger(b, a) - isFarLonger(a, b) || merits(b) - merits(a) || a.place.length - b.place.length
}

/** The versions of one recording, with the richest first. */
export type Versions = [Examined, ...Examined[]]

export function versionsAmong(transcripts: readonly Examined[]): Versions[] {
  const eveningOf = memoize((file: Examined) => ({
    stem: stemOf(file),
    sketch: file.sketch,
    number:
      guessDetails(basename(file.place)).number ??
      guessDetails(`${basename(dirname(file.place))}.dir`).number,
  }))
  const areOne = (a: Examined, b: Examined): boolean =>
    eveningOf(a).stem === eveningOf(b).stem
      ? isSameRecording(a.sketch, b.sketch, { isExpected: true })
      : isSameEvening(eveningOf(a), eveningOf(b))
  const recordings: Versions[] = []
  for (const file of transcripts.toSorted(byRichness)) {
    const versions = recordings.find(([richest]) => areOne(richest, file))
    if (versions) versions.push(file)
    else recordings.push([file])
  }
  // Whole files and parts don't sort in one line, so each recording's own versions are compared again.
  return recordings.map((versions) => versions.sort(byRichness))
}

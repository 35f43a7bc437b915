import { basename, dirname, join } from 'node:path'
import { trackName } from '../../modules/input/file-names'
import { type Evening, isSameEvening, isSameRecording } from '../../review/same-evening'
import type { Examined } from './examine'
import { guessDetails } from './guess-details'

const VERSION_WORDS = /(?:[ ._-]+(?:transcript|cleaned|clean|raw|cc|captions|words|copy|\(\d\)))+$/i

function stemOf({ place }: Examined): string {
  return join(
    dirname(place),
    trackName(basename(place))
      .stem.replace(VERSION_WORDS, '')
      .replace(/\.(?:flac|wav|mp3|m4a|mp4)$/i, ''),
  )
}

function areOneRecording(a: Examined, b: Examined): boolean {
  if (stemOf(a) === stemOf(b)) return isSameRecording(a.sketch, b.sketch, { isExpected: true })
  const eveningOf = ({ place, sketch }: Examined): Evening => ({
    sketch,
    number: guessDetails(basename(place)).number ?? guessDetails(`${basename(dirname(place))}.dir`).number,
  })
  return isSameEvening(eveningOf(a), eveningOf(b))
}

/** The whole recording before a part of it, then speakers, names and times. JSON has them most exactly. */
function byRichness(a: Examined, b: Examined): number {
  const isFarLonger = (x: Examined, y: Examined): number => Number(x.words > y.words * 1.5)
  const merits = ({ speakers, namedSpeakers, seconds, place }: Examined): number =>
    [
      speakers > 0,
      namedSpeakers > 0,
      seconds !== null,
      /\.json$/i.test(place),
      /\.(vtt|srt)$/i.test(place),
      /clean/i.test(basename(place)),
    ].reduce((score, has) => score * 2 + Number(has), 0)
  return isFarLonger(b, a) - isFarLonger(a, b) || merits(b) - merits(a) || a.place.length - b.place.length
}

/** For each file that is only another version of a recording, the richest version. */
export function poorerVersions(transcripts: readonly Examined[]): Map<Examined, Examined> {
  const kept: Examined[] = []
  const poorer = new Map<Examined, Examined>()
  for (const file of transcripts.toSorted(byRichness)) {
    const richer = kept.find((other) => areOneRecording(other, file))
    if (richer) poorer.set(file, richer)
    else kept.push(file)
  }
  return poorer
}

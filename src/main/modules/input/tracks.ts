import { NotariusError } from '../../../shared/contracts/errors'
import { inMebibytes, limits } from '../../../shared/contracts/limits'
import { compareText } from '../../../shared/text/names'
import type { Warning } from '../../../shared/contracts/source'
import { isNumberedLabel } from '../../../shared/text/speakers'
import type { InputFile } from '../../engine/contracts/modules'
import { trackName } from './file-names'
import type { Turn } from './format'
import { type Choices, type FileTurns, readFile } from './read-file'

/** Whisper saves each track in all of these at once. The first has the most in it. */
const BEST_ENDINGS = ['json', 'srt', 'vtt', 'tsv', 'csv']

/** A file's own names for its speakers stand. A recogniser's, in a track of one person, are noise. */
export function nameSpeaker(turns: Turn[], speaker: string): void {
  const named = turns.filter(({ speaker }) => speaker !== null && !isNumberedLabel(speaker))
  const labelled = named.filter(({ hadLabel }) => hadLabel)
  const own = labelled.length > 0 ? labelled : named
  if (own.length > Math.max(1, turns.length / 2)) return
  for (const turn of labelled) turn.text = `${turn.speaker}: ${turn.text}`
  for (const turn of turns) turn.speaker = speaker
}

export async function readTracks(files: InputFile[], choices: Choices): Promise<FileTurns> {
  const warnings: Warning[] = []
  const tracks = chooseTracks(files, warnings)
  if (tracks.reduce((sum, { bytes }) => sum + bytes.length, 0) > limits.transcriptBytes) {
    throw new NotariusError(
      'too_large',
      `The tracks are too large together: the limit for a transcript is ${inMebibytes(limits.transcriptBytes)}.`,
    )
  }

  const readings: FileTurns[] = []
  const sessions: string[] = []
  const timed: { turn: Turn; at: number }[] = []
  for (const file of tracks) {
    const reading = await readUnlessSilent(file, choices)
    if (!reading) {
      warnings.push({ code: 'skipped', message: `${file.name}: skipped, as it holds no speech.` })
      continue
    }
    readings.push(reading)
    warnings.push(...reading.warnings)
    nameSpeaker(reading.turns, trackName(file.name).speaker)
    if (
      new Set(reading.turns.map(({ speaker }) => speaker ?? '').filter(Boolean)).size > 1 &&
      sessions.push(file.name) > 1
    ) {
      throw new NotariusError(
        'several_sessions',
        `${sessions.join(' and ')} each have several speakers, so they are not tracks of one session. Open them one by one.`,
      )
    }
    let at = reading.turns.find(({ start }) => start !== null)?.start ?? Number.MAX_VALUE
    if (at === Number.MAX_VALUE) {
      warnings.push({
        code: 'untimed_track',
        message: `${file.name}: it has no times, so its lines come after the others, not among them. Transcribe the track to JSON, SRT or VTT.`,
      })
    }
    for (const turn of reading.turns) timed.push({ turn, at: (at = turn.start ?? at) })
  }
  if (!readings[0]) {
    throw new NotariusError(
      'empty_transcript',
      `${tracks.map(({ name }) => name).join(', ')}: every track is empty.`,
    )
  }
  return {
    format: readings[0].format,
    turns: timed.sort((a, b) => a.at - b.at).map(({ turn }) => turn),
    warnings,
  }
}

async function readUnlessSilent(file: InputFile, choices: Choices): Promise<FileTurns | null> {
  try {
    return await readFile(file, choices)
  } catch (error) {
    if (error instanceof NotariusError && error.code === 'empty_transcript') return null
    throw error
  }
}

/** Leaves out what would say everything twice: a track's other formats, and a transcript merged from them. */
function chooseTracks(files: InputFile[], warnings: Warning[]): InputFile[] {
  const rank = ({ name }: InputFile): number => {
    const place = BEST_ENDINGS.findIndex((ending) => name.toLowerCase().endsWith(`.${ending}`))
    return place < 0 ? BEST_ENDINGS.length : place
  }
  const hasNumbered = files.filter(({ name }) => trackName(name).isNumbered).length > 1
  const byStem = new Map<string, InputFile>()
  for (const file of files.toSorted((a, b) => rank(a) - rank(b) || compareText(a.name, b.name))) {
    const { stem, isNumbered } = trackName(file.name)
    const twin = byStem.get(stem)
    const isMerged = hasNumbered && !isNumbered && /transcript|summary|merged|combined/i.test(stem)
    if (!twin && !isMerged) byStem.set(stem, file)
    else {
      const reason = twin ? `${twin.name} is the same track` : "it is not one speaker's track"
      warnings.push({ code: 'skipped', message: `${file.name}: skipped, as ${reason}.` })
    }
  }
  return [...byStem.values()].sort((a, b) => compareText(a.name, b.name))
}

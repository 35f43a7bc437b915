import { messageOf, NotariusError } from '../../../shared/contracts/errors'
import { counted } from '../../../shared/text/names'
import type { Columns, Warning } from '../../../shared/contracts/source'
import type { InputFile } from '../../engine/contracts/modules'
import { clockRestart, doubtsAbout } from './doubts'
import type { Format, Skipped, OpenedFile, Turn } from './format'
import { jsonFormats, mayBeTaughtOver, recognise } from './formats'
import { taught } from './formats/taught'
import { recordingLink } from './link'
import { openFile } from './open'
import { headOf } from './parts/document'
import { withoutPictures } from './parts/pictures'
import { tidy } from './units'

export interface Choices {
  format: Format | undefined
  columns: Columns | undefined
  /** The layouts that a user taught. Unless the format is `taught`, one is used only where it reads more. */
  layouts: readonly string[]
}

export interface FileTurns {
  format: Format
  turns: Turn[]
  warnings: Warning[]
  link?: string
}

const NO_TEXT: Skipped = ['entry with no text', 'entries with no text']

export async function readFile(file: InputFile, choices: Choices): Promise<FileTurns> {
  try {
    const reading = await readTurns(file, choices)
    const mayBeTaught = !choices.format && choices.layouts.length > 0 && mayBeTaughtOver(reading.format)
    const other = mayBeTaught && (await readTurns(file, { ...choices, format: taught }).catch(() => null))
    return other && readsBetter(other, reading) ? other : reading
  } catch (error) {
    if (error instanceof NotariusError) throw error
    throw new NotariusError('unexpected', `${file.name} could not be read: ${messageOf(error)}`)
  }
}

/** A campaign also has files from other programs, which a layout that was taught for one must not spoil. */
function readsBetter(other: FileTurns, usual: FileTurns): boolean {
  const named = ({ turns }: FileTurns): string[] => turns.flatMap(({ speaker }) => speaker ?? [])
  const timed = ({ turns }: FileTurns): number => turns.filter(({ start }) => start !== null).length
  const doubts = ({ warnings }: FileTurns): number =>
    warnings.filter(({ code }) => code === 'doubtful_reading').length
  const [mine, theirs] = [named(other), named(usual)]
  const [people, others] = [new Set(mine), new Set(theirs)]
  const losesNothing =
    mine.length >= theirs.length * 0.9 && timed(other) >= timed(usual) * 0.9 && doubts(other) <= doubts(usual)
  const renames = people.size <= others.size && mine.some((name) => !others.has(name))
  const gains =
    renames ||
    mine.length > theirs.length * 1.1 ||
    timed(other) > timed(usual) * 1.1 ||
    doubts(other) < doubts(usual)
  return losesNothing && gains && people.size <= Math.max(2, mine.length * 0.7)
}

async function readTurns(file: InputFile, choices: Choices): Promise<FileTurns> {
  const { name } = file
  const warnings: Warning[] = []
  const skipped = new Map<Skipped, number>()
  const transcript: OpenedFile = {
    name,
    ...(await openFile(file, !choices.format || jsonFormats.includes(choices.format))),
    columns: choices.columns,
    layouts: choices.layouts,
    skip(what, count = 1) {
      if (count > 0) skipped.set(what, (skipped.get(what) ?? 0) + count)
    },
    warn: (code, message) => warnings.push({ code, message: `${name}: ${message}` }),
  }
  if (transcript.json === undefined && transcript.head[0]?.[0] !== '<') {
    transcript.text = withoutPictures(transcript.text, transcript.skip)
    transcript.head = headOf(transcript.text)
  }
  const format = choices.format ?? recognise(transcript)
  if (!format) {
    throw new NotariusError(
      'unknown_format',
      `${name} is JSON, but not a transcript that Notarius knows: it has no list of segments, utterances or messages with text.`,
    )
  }

  const all = await format.read(transcript)
  for (const turn of all) {
    turn.text = tidy(turn.text)
    turn.speaker = (turn.speaker && tidy(turn.speaker)) || null
  }
  const turns = all.filter(({ text }) => text !== '')
  if (turns.length === 0) {
    throw choices.format && !format.recognises(transcript)
      ? new NotariusError(
          'wrong_format',
          `${name} can't be read as "${format.label}". Choose another format, or let Notarius recognise it.`,
        )
      : new NotariusError(
          'empty_transcript',
          `${name} holds no speech: read as "${format.label}", it is empty.`,
        )
  }
  transcript.skip(NO_TEXT, all.length - turns.length)
  for (const [what, count] of skipped) transcript.warn('skipped', `skipped ${counted(count, ...what)}.`)
  for (const doubt of doubtsAbout(turns, file.bytes))
    transcript.warn('doubtful_reading', `it may be misread: ${doubt}`)
  const restart = clockRestart(turns)
  if (restart > 0)
    transcript.warn('clock_restarts', `its clock starts again at turn ${restart}. Times are kept as written.`)
  return { format, turns, warnings, link: recordingLink(transcript) }
}

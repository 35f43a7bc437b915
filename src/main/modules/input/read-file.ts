import { messageOf, NotariusError } from '../../../shared/contracts/errors'
import { counted } from '../../../shared/text/names'
import type { Columns, Warning } from '../../../shared/contracts/source'
import type { InputFile } from '../../engine/contracts/modules'
import { doubtsAbout } from './doubts'
import type { Format, Skipped, OpenedFile, Turn } from './format'
import { jsonFormats, recognise } from './formats'
import { recordingLink } from './link'
import { openFile } from './open'
import { headOf } from './parts/document'
import { withoutPictures } from './parts/pictures'
import { tidy } from './units'

export interface Choices {
  format: Format | undefined
  columns: Columns | undefined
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
    return await readTurns(file, choices)
  } catch (error) {
    if (error instanceof NotariusError) throw error
    throw new NotariusError('unexpected', `${file.name} could not be read: ${messageOf(error)}`)
  }
}

async function readTurns(file: InputFile, choices: Choices): Promise<FileTurns> {
  const { name } = file
  const warnings: Warning[] = []
  const skipped = new Map<Skipped, number>()
  const transcript: OpenedFile = {
    name,
    ...(await openFile(file, !choices.format || jsonFormats.includes(choices.format))),
    columns: choices.columns,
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
  for (const doubt of doubtsAbout(turns)) transcript.warn('doubtful_reading', `it may be misread: ${doubt}`)
  return { format, turns, warnings, link: recordingLink(transcript) }
}

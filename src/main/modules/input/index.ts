import * as z from 'zod'
import { NotariusError } from '../../../shared/contracts/errors'
import { columnsSchema, taughtLayoutsSchema } from '../../../shared/contracts/source'
import type { InputFile, Module, Reader } from '../../engine/contracts/modules'
import { trackName } from './file-names'
import type { Format, Turn } from './format'
import { knownFormats } from './formats'
import { type Choices, readFile, type FileTurns } from './read-file'
import { nameSpeaker, readTracks } from './tracks'
import { toUnits } from './units'

export { isIgnoredFile, isTrackSet } from './file-names'
export { textToMark } from './formats/taught'

const optionsSchema = z.strictObject({
  columns: columnsSchema.optional(),
  layouts: taughtLayoutsSchema.optional(),
})

/** No recording is silent for this long, so a first stamp past it shows the time of day. */
const LATEST_FIRST_OFFSET = 6 * 3600

export const formats: { key: string; label: string }[] = knownFormats.map(({ key, label }) => ({
  key,
  label,
}))

export const inputModules: Module<Reader>[] = [undefined, ...knownFormats].map(inputModule)

function inputModule(format: Format | undefined): Module<Reader, z.infer<typeof optionsSchema>> {
  return {
    key: format?.key ?? 'auto',
    options: optionsSchema,
    build:
      ({ options }) =>
      async (files) => {
        const reading = await readSession(files, {
          format,
          columns: options.columns,
          layouts: options.layouts ?? [],
        })
        if (reading.format.mayShowTimeOfDay) dropTimesOfDay(reading.turns)
        const units = toUnits(reading.turns, files.map(({ name }) => name).join(', '))
        return { format: reading.format.key, units, warnings: reading.warnings, link: reading.link }
      },
  }
}

async function readSession(files: InputFile[], choices: Choices): Promise<FileTurns> {
  const [file] = files
  if (!file) throw new NotariusError('empty_transcript', 'There is no transcript to read.')
  if (files.length > 1) return readTracks(files, choices)
  const reading = await readFile(file, choices)
  const { isCertain, speaker } = trackName(file.name)
  if (isCertain) nameSpeaker(reading.turns, speaker)
  return reading
}

function dropTimesOfDay(turns: Turn[]): void {
  const first = turns.find(({ start }) => start !== null)?.start ?? 0
  if (first >= LATEST_FIRST_OFFSET) for (const turn of turns) turn.start = turn.end = null
}

import { readdir, stat } from 'node:fs/promises'
import { basename, join } from 'node:path'
import type { ReadingChoice } from '../../../shared/contracts/campaign'
import { NotariusError } from '../../../shared/contracts/errors'
import { inMebibytes, limits } from '../../../shared/contracts/limits'
import { compareText } from '../../../shared/text/names'
import type { Source, Unit } from '../../../shared/contracts/source'
import { digestOf } from '../../encoding/digest'
import type { InputFile, Reader } from '../../engine/contracts/modules'
import type { Pipeline } from '../../engine/prepare'
import { inputModules, isIgnoredFile } from '../../modules/input'
import { fileError } from '../../storage/file-errors'
import { readLimited } from '../../storage/read'

export const inputKeys = inputModules.map(({ key }) => key)

/** The files of one transcript. A folder gives the tracks in it. */
export async function readTranscriptFiles(paths: readonly string[]): Promise<InputFile[]> {
  const files: InputFile[] = []
  let size = 0
  for (const path of paths) {
    for (const filePath of await filesAt(path)) {
      const bytes = await readLimited(filePath, limits.transcriptBytes, 'a transcript')
      size += bytes.length
      if (size > limits.transcriptBytes) {
        throw new NotariusError(
          'too_large',
          `${path} is too large: the limit for a transcript, with all its tracks, is ${inMebibytes(limits.transcriptBytes)}.`,
        )
      }
      files.push({ name: basename(filePath), bytes })
    }
  }
  return files
}

async function filesAt(path: string): Promise<string[]> {
  try {
    if (!(await stat(path)).isDirectory()) return [path]
    const tracks: string[] = []
    for (const name of (await readdir(path)).sort(compareText)) {
      if (!isIgnoredFile(name) && (await stat(join(path, name))).isFile()) tracks.push(join(path, name))
    }
    if (tracks.length > 0) return tracks
    throw new NotariusError('empty_transcript', `${path} is a folder with no transcript in it.`)
  } catch (error) {
    throw fileError('read', path, error)
  }
}

export async function readSource(
  files: InputFile[],
  { format = 'auto', columns, layouts }: ReadingChoice = {},
): Promise<Source> {
  const module = inputModules.find(({ key }) => key === format)
  if (!module) {
    const known = inputKeys.join(', ')
    throw new NotariusError('unknown_format', `There is no format "${format}". Use one of: ${known}.`)
  }
  return sourceOf(await module.build({ options: { columns, layouts }, references: {} }), files)
}

/** Reads with the pipeline's own input module. */
export async function readSourceFor(pipeline: Pipeline, path: string): Promise<Source> {
  return sourceOf(pipeline.input.built, await readTranscriptFiles([path]))
}

async function sourceOf(read: Reader, files: InputFile[]): Promise<Source> {
  const { format, units, warnings, link } = await read(files)
  return { digest: digestOfUnits(units), format, units, warnings, ...(link !== undefined && { link }) }
}

/** Arrays have no key order, so plain JSON is canonical here, and many times quicker. */
export function digestOfUnits(units: readonly Unit[]): string {
  return digestOf(
    JSON.stringify(units.map(({ id, speaker, start, end, text }) => [id, speaker, start, end, text])),
  )
}

import { createReadStream } from 'node:fs'
import { readdir, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { uniq } from 'es-toolkit'
import type { RecordingFile } from '../../shared/contracts/recording'
import { digestOf, hexOf } from '../encoding/digest'
import { fileError } from '../storage/file-errors'
import { openRoot } from './campaigns'
import { askToOpen } from './dialogs'
import { prefer, preferences } from './preferences'
import { playable, RECORDINGS_PATH } from './recording-stream'

const SAMPLE_BYTES = 64 * 1024

async function identify(path: string): Promise<RecordingFile> {
  const { size } = await stat(path)
  const start = Math.floor(size / 2)
  const sample = await buffer(createReadStream(path, { start, end: start + SAMPLE_BYTES - 1 }))
  return { name: basename(path), bytes: size, sample: hexOf(digestOf(sample)) }
}

function remember({ sample }: RecordingFile, path: string): void {
  playable.set(sample, path)
  prefer({ recordings: { ...preferences().recordings, [sample]: path } })
}

export async function pickRecording(): Promise<RecordingFile | null> {
  const extensions = [
    'mp3',
    'm4a',
    'aac',
    'wav',
    'flac',
    'ogg',
    'oga',
    'opus',
    'mp4',
    'm4v',
    'mov',
    'webm',
    'mkv',
  ]
  const [path] = await askToOpen('recording', {
    title: 'Choose the recording',
    filters: [{ name: 'Audio and video', extensions }],
    properties: ['openFile'],
  })
  if (path === undefined) return null
  const file = await identify(path).catch((error: unknown) => {
    throw fileError('read', path, error)
  })
  remember(file, path)
  return file
}

/** Looks where it last was, then beside the other recordings, so that finding one moved file finds them all. */
export async function locateRecording(file: RecordingFile): Promise<string | null> {
  const known = preferences().recordings
  const folders = uniq(
    [known[file.sample] ?? [], Object.values(known).toReversed()].flat().map((path) => dirname(path)),
  )
  for (const folder of [...folders, openRoot() ?? []].flat()) {
    for (const name of await readdir(folder).catch(() => [])) {
      const path = join(folder, name)
      const hasSize = (await stat(path).catch(() => null))?.size === file.bytes
      if (!hasSize || (await identify(path).catch(() => null))?.sample !== file.sample) continue
      remember(file, path)
      return RECORDINGS_PATH + file.sample
    }
  }
  return null
}

import { existsSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { NotariusError } from '../../shared/contracts/errors'
import { inMebibytes } from '../../shared/contracts/limits'
import { fileError } from './file-errors'

/** Reads a file, or refuses it unread when it is over the limit for `what` ("a transcript"). */
export async function readLimited(path: string, maxBytes: number, what: string): Promise<Buffer> {
  const tooLarge = new NotariusError(
    'too_large',
    `${path} is too large: the limit for ${what} is ${inMebibytes(maxBytes)}.`,
  )
  try {
    const file = await open(path)
    try {
      const stats = await file.stat()
      if (stats.size > maxBytes) throw tooLarge
      if (stats.isFile()) return await file.readFile()
      // A pipe has no size, and may have no end.
      const pieces = (await file.createReadStream({ end: maxBytes, autoClose: false }).toArray()) as Buffer[]
      const bytes = Buffer.concat(pieces)
      if (bytes.length > maxBytes) throw tooLarge
      return bytes
    } finally {
      await file.close()
    }
  } catch (error) {
    refusePlaceholder(path)
    throw fileError('read', path, error)
  }
}

/** iCloud leaves a stub in place of a file that it hasn't downloaded, and that must not pass for no file. */
export function refusePlaceholder(path: string): void {
  const stub = `.${basename(path)}.icloud`
  if (existsSync(path) || !existsSync(join(dirname(path), stub))) return
  throw new NotariusError(
    'not_downloaded',
    `${path} is still in iCloud: only its placeholder, ${stub}, is here. Download the folder in Finder.`,
  )
}

/** Null where the file doesn't exist. Any other failure stays one. */
export async function unlessMissing<T>(reading: Promise<T>): Promise<T | null> {
  try {
    return await reading
  } catch (error) {
    const { code } = error as { code?: string }
    if (code === 'not_found' || code === 'ENOENT') return null
    throw error
  }
}

import { mkdir } from 'node:fs/promises'
import { dirname } from 'node:path'
import { fileError } from './file-errors'

export interface WriteOptions {
  /** Folders 0700 and the file 0600. */
  ownerOnly?: boolean
  /** False skips the flush to disk, for what can be made again. */
  durable?: boolean
}

/** A reader sees the old file or the new one, never a part. */
export async function writeAtomically(
  path: string,
  content: string | Uint8Array,
  { ownerOnly = false, durable = true }: WriteOptions = {},
): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true, mode: ownerOnly ? 0o700 : undefined })
    const { writeFile } = await import('atomically')
    // It retries a denied write until the time-out, which only Windows' virus scanners call for.
    const timeout = process.platform === 'win32' ? 5000 : 200
    await writeFile(path, content, { fsync: durable, timeout, ...(ownerOnly && { mode: 0o600 }) })
  } catch (error) {
    throw fileError('written', path, error)
  }
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`
}

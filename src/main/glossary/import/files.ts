import { stat } from 'node:fs/promises'
import { basename, dirname, join, resolve } from 'node:path'
import { NotariusError } from '../../../shared/contracts/errors'
import { foldersUnder } from '../../notes/walk'
import { fileError } from '../../storage/file-errors'

export interface NamesFile {
  path: string
  /** From the folder that was given down to the file's own. For a file that was given, its own folder alone. */
  folders: string[]
  wasGiven: boolean
}

const READ_IN_FOLDERS = /\.(?:md|markdown|txt|csv|tsv)$/i
const PASSED_OVER = /^[.~]|\.excalidraw\.md$|\.sync-conflict-|conflicted copy/i
const TEMPLATES = /(?<![a-z])templates?(?![a-z])/i
const MOST_FILES = 20_000

/** The files that were given, and the notes and lists anywhere in the folders that were. */
export async function findNamesFiles(paths: readonly string[], problems: string[]): Promise<NamesFile[]> {
  const files: NamesFile[] = []
  async function walk(top: string): Promise<void> {
    const enters = (path: string): boolean =>
      !PASSED_OVER.test(basename(path)) && !TEMPLATES.test(basename(path))
    for await (const folder of foldersUnder(top, { enters, followsLinks: true, problems })) {
      const folders = [basename(resolve(top)), ...folder.trail]
      for (const name of folder.files) {
        const path = join(folder.path, name)
        if (/^\..*\.md\.icloud$/.test(name))
          problems.push(`${path} is a note that iCloud hasn't downloaded yet.`)
        if (READ_IN_FOLDERS.test(name) && !PASSED_OVER.test(name))
          files.push({ path, folders, wasGiven: false })
      }
      if (files.length > MOST_FILES) return
    }
  }
  for (const path of paths) {
    try {
      if ((await stat(path)).isDirectory()) await walk(path)
      else files.push({ path, folders: [basename(dirname(resolve(path)))], wasGiven: true })
    } catch (error) {
      throw fileError('read', path, error)
    }
    if (files.length > MOST_FILES) {
      throw new NotariusError(
        'too_large',
        `${path} holds more than the limit of ${MOST_FILES.toLocaleString('en-US')} notes. Choose a folder inside it.`,
      )
    }
  }
  return files
}

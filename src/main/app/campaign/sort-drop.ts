import { readdir, stat } from 'node:fs/promises'
import { basename, dirname, extname, join } from 'node:path'
import { type Failure, NotariusError, toFailure } from '../../../shared/errors'
import { formats, isIgnoredFile, isTrackSet } from '../../modules/input'
import { trackName } from '../../modules/input/file-names'
import { fileError } from '../../storage/file-errors'
import { isCampaign } from './create'

/** The files of one session: a transcript, or its per-speaker tracks. */
export interface Recording {
  name: string
  paths: string[]
}

export type FolderKind = 'tracks' | 'sessions'

export interface SortedDrop {
  recordings: Recording[]
  /** Folders that could hold either one session's tracks or several sessions. */
  unclear: { folder: string; files: string[] }[]
  failures: { name: string; failure: Failure }[]
}

const MOST_SPEAKERS = 12
const DEEPEST_FOLDER = 3
const inNaturalOrder = new Intl.Collator('en', { numeric: true }).compare

/** Sorts dropped files and folders into sessions. `foldersHold` settles what they are. */
export async function sortDrop(paths: readonly string[], foldersHold?: FolderKind): Promise<SortedDrop> {
  const sorted: SortedDrop = { recordings: [], unclear: [], failures: [] }
  const addFiles = (files: string[], asTracks: boolean): void => {
    if (asTracks) sorted.recordings.push({ name: basename(dirname(files[0] ?? '')), paths: files })
    else sorted.recordings.push(...files.map((path) => ({ name: basename(path), paths: [path] })))
  }

  async function addFolder(folder: string, depth: number): Promise<void> {
    if (isCampaign(folder)) {
      throw new NotariusError('is_campaign', `${folder} is a campaign. Open it instead of adding it.`)
    }
    const entries = (await readdir(folder, { withFileTypes: true })).sort((a, b) =>
      inNaturalOrder(a.name, b.name),
    )
    const wanted = entries.filter(({ name }) => !isIgnoredFile(name))
    const names = wanted.filter((entry) => !entry.isDirectory()).map(({ name }) => name)
    const kind = foldersHold ?? kindOf(names)
    if (kind === 'unclear') return void sorted.unclear.push({ folder, files: names })
    if (names.length > 0)
      addFiles(
        names.map((name) => join(folder, name)),
        kind === 'tracks',
      )
    for (const entry of depth < DEEPEST_FOLDER ? wanted : []) {
      if (entry.isDirectory() && !isCampaign(join(folder, entry.name)))
        await addFolder(join(folder, entry.name), depth + 1)
    }
  }

  const files: string[] = []
  for (const path of paths.toSorted(inNaturalOrder)) {
    const found = sorted.recordings.length + sorted.unclear.length
    try {
      if (!(await stat(path)).isDirectory()) {
        files.push(path)
        continue
      }
      await addFolder(path, 1)
      if (found === sorted.recordings.length + sorted.unclear.length) {
        throw new NotariusError(
          'empty_folder',
          `${path} holds no transcript. A recording must be transcribed first.`,
        )
      }
    } catch (error) {
      sorted.failures.push({ name: basename(path), failure: toFailure(fileError('read', path, error)) })
    }
  }
  const together = new Set(files.map((path) => dirname(path))).size === 1
  addFiles(files, together && isTrackSet(files.map((path) => basename(path))))
  return sorted
}

function kindOf(names: string[]): FolderKind | 'unclear' {
  if (isTrackSet(names)) return 'tracks'
  const few = names.length >= 2 && names.length <= MOST_SPEAKERS
  const oneFormat = new Set(names.map((name) => extname(name))).size === 1
  // Sessions go by numbers, dates or titles. A single word could be somebody's name.
  const couldBeNames = names.every((name) => /^\p{L}[\p{L}_.]*$/u.test(trackName(name).speaker))
  const namesSessions = names.some((name) => /sess|episode|game|part/i.test(name))
  return few && oneFormat && couldBeNames && !namesSessions ? 'unclear' : 'sessions'
}

export function transcriptFormats(): { key: string; label: string }[] {
  return formats
}

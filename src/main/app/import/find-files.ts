import { basename, dirname, extname, join, relative, resolve, sep } from 'node:path'
import { difference } from 'es-toolkit'
import { NotariusError, throwIfCancelled } from '../../../shared/contracts/errors'
import { limits } from '../../../shared/contracts/limits'
import { isCampaign } from '../../campaign/create'
import { isSyncCopy } from '../../campaign/sync-copies'
import { isIgnoredFile, isTrackSet, trackName } from '../../modules/input/file-names'
import { foldersUnder } from '../../notes/walk'

export type FolderKind = 'tracks' | 'sessions'

/** One file of a drop, or the tracks of one session. */
export interface DroppedItem {
  paths: string[]
  /** Its path from what was dropped. */
  shown: string
  /** The file, or the folder of the tracks. */
  place: string
  /** It was dropped itself, and not within a folder. */
  wasNamed: boolean
  /** Why it is passed over unread. */
  stray?: string
}

const DEEPEST_FOLDER = 6
const SOURCE_FILE =
  /\.(?:[cm]?[jt]sx?|s?css|less|vue|svelte|astro|rb|go|rs|java|kt|c|h|cpp|cs|php|lua|sql|ps1|toml|ini|cfg|lock|map|svg|ipynb|canvas|base)$/i

/** Everything in a dropped folder that could be a transcript. Hidden files, media, source code and other campaigns are left out. */
export async function itemsInFolder(
  top: string,
  foldersHold: FolderKind | undefined,
  signal: AbortSignal,
  onFound: (count: number) => void,
): Promise<DroppedItem[]> {
  if (isCampaign(top))
    throw new NotariusError('is_campaign', `${top} is a campaign. Open it instead of adding it.`)
  const shownAs = (path: string): string => relative(top, path).split(sep).join('/') || basename(resolve(top))
  const enters = (path: string, trail: string[]): boolean =>
    trail.length < DEEPEST_FOLDER && !isIgnoredFile(basename(path)) && !isCampaign(path)
  const items: DroppedItem[] = []
  const problems: string[] = []
  for await (const { path, trail, files } of foldersUnder(top, { enters, followsLinks: true, problems })) {
    throwIfCancelled(signal)
    const paths = files
      .filter((name) => !isIgnoredFile(name) && !SOURCE_FILE.test(name))
      .map((name) => join(path, name))
    if (items.length + paths.length > limits.droppedFiles) throw tooManyFiles(top)
    // A folder of sessions may hold a folder of tracks for each.
    const kind = trail.length > 0 && foldersHold === 'sessions' ? undefined : foldersHold
    items.push(...itemsAmong(paths, shownAs, false, kind))
    onFound(items.length)
  }
  if (problems.length > 0) throw new NotariusError('read_failed', problems.join('\n'))
  return items
}

export function tooManyFiles(what: string): NotariusError {
  const limit = limits.droppedFiles.toLocaleString('en-US')
  return new NotariusError(
    'too_large',
    `${what} holds more than the limit of ${limit} files that could be transcripts or notes. Choose a folder inside it.`,
  )
}

/** `paths` are files of one folder. */
export function itemsAmong(
  paths: string[],
  shownAs: (path: string) => string,
  wasNamed: boolean,
  kind?: FolderKind,
): DroppedItem[] {
  const itemOf = (path: string, stray?: string): DroppedItem => ({
    paths: [path],
    shown: shownAs(path),
    place: path,
    wasNamed,
    stray,
  })
  const copies = paths.length > 1 ? paths.filter((path) => isSyncCopy(basename(path))) : []
  const own = difference(paths, copies)
  const usable = own.filter((path) => !isIgnoredFile(basename(path)))
  const numbered = usable.filter((path) => trackName(basename(path)).isNumbered)
  const areTracks = kind !== 'sessions' && isTrackSet(numbered.map((path) => basename(path)))
  const tracks = areTracks ? numbered : kind === 'tracks' ? usable : []
  const passedOver = copies.map((path) => itemOf(path, "It is a sync's conflicted copy."))
  if (!tracks[0]) return [...own.map((path) => itemOf(path)), ...passedOver]
  const folder = dirname(resolve(tracks[0]))
  return [
    { paths: tracks, shown: shownAs(folder), place: folder, wasNamed: true },
    ...usable
      .filter((path) => !tracks.includes(path))
      .map((path) => itemOf(path, "It lies among a session's tracks, and is no speaker's.")),
    ...passedOver,
  ]
}

const MOST_SPEAKERS = 12

/** Whether these files of one folder could be one session's speakers as well as several sessions. */
export function couldBeTracks(names: string[]): boolean {
  const few = names.length >= 2 && names.length <= MOST_SPEAKERS
  const oneFormat = new Set(names.map((name) => extname(name))).size === 1
  // Sessions go by numbers, dates or titles. A single word could be somebody's name.
  const couldBeNames = names.every((name) => /^\p{L}[\p{L}_.]*$/u.test(trackName(name).speaker))
  return few && oneFormat && couldBeNames && !names.some((name) => /sess|episode|game|part/i.test(name))
}

import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { dirname, join, parse, resolve, sep } from 'node:path'
import { nameKey } from '../../../../shared/text/names'
import { isCampaign } from '../../../campaign/create'
import { isSyncCopy } from '../../../campaign/sync-copies'
import { editableText } from '../../../encoding/text'
import { liveMarkers, mayHoldMarker } from '../../../notes/markers'
import { HEAD_BYTES, type NoteStart } from '../../../notes/note-clues'
import { readNoteBytes } from '../../../notes/note-file'
import { foldersUnder, type WalkedFolder } from '../../../notes/walk'
import { HALF_WRITTEN } from '../../../storage/write'

/** A note that the folder already has. */
export interface VaultNote extends NoteStart {
  /** The blocks that it holds, as their markers write them. */
  keys: string[]
}

const DEEPEST_FOLDER = 8

/** Links are never written through, and a campaign that is kept in the vault holds no notes. */
async function foldersIn(top: string, problems: string[]): Promise<WalkedFolder[]> {
  const enters = (path: string, trail: string[]): boolean =>
    trail.length < DEEPEST_FOLDER && !isCampaign(path)
  const folders: WalkedFolder[] = []
  if (existsSync(top))
    for await (const folder of foldersUnder(top, { enters, followsLinks: false, problems }))
      folders.push(folder)
  return folders
}

const isNote = (name: string): boolean => /^[^.].*\.md$/is.test(name) && !isSyncCopy(name)

export async function readVault(top: string, isTrial: boolean, problems: string[]): Promise<VaultNote[]> {
  const notes: VaultNote[] = []
  for (const { path, trail, files } of await foldersIn(top, problems)) {
    for (const name of files.filter((each) => isNote(each) || HALF_WRITTEN.test(each))) {
      // One that can't be read is reported if a block is to go into it.
      const bytes = await readNoteBytes(join(path, name)).catch(() => null)
      if (!bytes) continue
      if (isNote(name)) notes.push(await described([...trail, name].join('/'), bytes))
      // A kill may have left it, in a vault on another drive than the campaign.
      else if (!isTrial && (bytes.length === 0 || mayHoldMarker(bytes)))
        await rm(join(path, name), { force: true })
    }
  }
  return notes
}

async function described(path: string, bytes: Buffer): Promise<VaultNote> {
  const needsDecoding = mayHoldMarker(bytes) || bytes.subarray(0, 4).includes(0)
  const text = needsDecoding ? ((await editableText(bytes))?.text ?? bytes.toString()) : null
  return {
    path,
    head: text?.slice(0, HEAD_BYTES) ?? bytes.toString('utf8', 0, HEAD_BYTES),
    keys: liveMarkers(text ?? '').map(([, , key = '']) => key),
  }
}

/** The names that a wikilink can reach. Obsidian looks in the whole vault, of which the folder may be a part. */
export async function pagesAround(folder: string): Promise<Set<string>> {
  let top = resolve(folder)
  while (dirname(top) !== top && !existsSync(join(top, '.obsidian'))) top = dirname(top)
  const folders = await foldersIn(dirname(top) === top ? folder : top, [])
  return new Set(
    folders.flatMap(({ files }) => files.filter(isNote).map((name) => nameKey(parse(name).name))),
  )
}

/**
 * Finds a note by its path from what was once dropped, which may have been a folder above this one or inside it.
 * Below this folder, a bare name could be any campaign's, and so could a path that several notes have.
 */
export function pairedNote(folder: string, vault: VaultNote[], paired: string): string | undefined {
  if (vault.some(({ path }) => path === paired)) return paired
  const top = resolve(folder).split(sep).join('/')
  const [only, another] = vault.filter(({ path }) => `${top}/${path}`.endsWith(`/${paired}`))
  return paired.includes('/') && !another ? only?.path : undefined
}

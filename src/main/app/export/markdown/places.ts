import { join, posix } from 'node:path'
import { minBy } from 'es-toolkit'
import { NotariusError } from '../../../../shared/contracts/errors'
import { AUTO_NOTE, NEW_NOTE, NO_NOTE } from '../../../../shared/contracts/exports'
import { nameKey } from '../../../../shared/text/names'
import type { WrittenNote } from '../../../campaign/export-memory'
import { namesIn } from '../../../campaign/sync-copies'
import { digestOf } from '../../../encoding/digest'
import { readNoteBytes } from '../../../notes/note-file'
import { namedDetails } from '../../../notes/note-clues'
import { isPlugInFile, type OwnNote } from '../../../notes/own-note'
import type { ExportedSession } from '../record'
import type { Note } from './notes'
import type { VaultNote } from './vault'

/** Where a block goes. */
export interface BlockPlace {
  /** Null where it goes nowhere. */
  path: string | null
  /** The note that has held it until now, if that is another. */
  from?: string
  chosen?: boolean
  reason?: string
  /** It can't be told which note is meant. */
  isUnclear?: boolean
}

interface NoteSurroundings {
  folder: string
  vault: VaultNote[]
  /** What the last export wrote for a block. */
  written: (key: string) => WrittenNote | undefined
  /** The user's choices, by the block's key. */
  choices: Record<string, string>
  intoNotes: boolean
  findOwnNote: (session: ExportedSession, among: VaultNote[]) => Promise<OwnNote | null>
}

/** Of the notes with a block's markers, those that may be its own. The others were copied from it. */
export function holdersOf(
  key: string,
  vault: VaultNote[],
  last: string | null | undefined,
  session?: ExportedSession,
): string[] {
  const all = vault.filter(({ keys }) => keys.includes(encodeURIComponent(key))).map(({ path }) => path)
  if (last && all.includes(last)) return [last]
  if (!last && all.length < 2) return all
  const sameName = all.filter((path) => posix.basename(path) === posix.basename(last ?? ''))
  if (sameName.length > 0 || !session) return sameName.length > 0 ? sameName : all
  const differs = <T>(a: T | null, b: T | null): boolean => a !== null && b !== null && a !== b
  const named = all
    .map((path) => ({ path, ...namedDetails(path) }))
    .filter(({ number, date }) => !differs(number, session.number) && !differs(date, session.date))
  const fitting = named.filter(
    ({ number, date, title }) =>
      (number !== null && number === session.number) ||
      (date !== null && date === session.date) ||
      nameKey(title) === nameKey(session.title),
  )
  // A copy's name is the original's with something added.
  const shortest = minBy(fitting, ({ path }) => path.length)
  return (shortest ? [shortest] : named).map(({ path }) => path)
}

/** For each note in turn: the user's choice, the note that has its block, the owner's own, or a new one. */
export async function placesFor(
  blocks: { note: Pick<Note, 'key' | 'name'>; session?: ExportedSession }[],
  { folder, vault, written, choices, intoNotes, findOwnNote }: NoteSurroundings,
): Promise<BlockPlace[]> {
  const holders = blocks.map(({ note: { key }, session }) =>
    holdersOf(key, vault, written(key)?.path, session),
  )
  const ownKeys = new Set(blocks.map(({ note }) => encodeURIComponent(note.key)))
  const taken = new Set([...holders.flat(), ...Object.values(choices)])
  const isFree = ({ path, keys }: VaultNote): boolean =>
    !taken.has(path) && keys.every((key) => ownKeys.has(key))
  const names = new Set(namesIn(folder).map((name) => nameKey(name.replace(/^\.(.*)\.icloud$/, '$1'))))
  const newNote = (name: string): string => {
    let path = `${name}.md`
    for (let n = 2; names.has(nameKey(path)); n++) path = `${name} (${n}).md`
    names.add(nameKey(path))
    return path
  }

  async function placeOf(
    { note: { key, name }, session }: (typeof blocks)[number],
    held: string[],
  ): Promise<BlockPlace> {
    const [last, choice] = [written(key), choices[key]]
    const from = held.length === 1 ? held[0] : undefined
    if (choice === NO_NOTE || (choice === undefined && last?.skipped)) return { path: null, chosen: true }
    if (choice === NEW_NOTE)
      return from !== undefined && last?.fields
        ? { path: from, chosen: true }
        : { path: newNote(name), from, chosen: true }
    if (choice && choice !== AUTO_NOTE) {
      if (vault.some(({ path, head }) => path === choice && !isPlugInFile(path, head)))
        return { path: choice, from, chosen: true }
      throw new NotariusError(
        'bad_note',
        `${join(folder, choice)} is no note that could take a block. Nothing was exported.`,
      )
    }
    if (held.length > 1) {
      const reason = `Its block is in ${held.join(' and in ')}. Choose one, or take the block out of the other.`
      return { path: held[0] ?? null, isUnclear: true, reason }
    }
    const bytes = last?.path
      ? await readNoteBytes(join(folder, from ?? last.path)).catch(() => 'unread' as const)
      : null
    // A note that can't be read just now still has its block, and must not get a twin.
    if (bytes === 'unread') return { path: from ?? last?.path ?? null, chosen: last?.chosen }
    if (from === undefined && bytes && last?.chosen) return { path: last.path, chosen: true }
    // A note that is wholly ours gives way to the owner's own, once there is one.
    const mayGiveWay = intoNotes && !last?.chosen && bytes !== null && digestOf(bytes) === last?.whole
    if (from !== undefined && !mayGiveWay) return { path: from, chosen: last?.chosen }

    const namesake = vault.filter((each) => nameKey(each.path) === nameKey(`${name}.md`) && isFree(each))
    const own = session && (await findOwnNote(session, intoNotes ? vault.filter(isFree) : namesake))
    if (own?.path) return { path: own.path, reason: own.reason, from }
    const placeholder = namesake.find(({ path, head }) =>
      session ? head.trim() === '' : !isPlugInFile(path, head),
    )
    return { path: from ?? placeholder?.path ?? newNote(name), reason: own?.reason }
  }

  const places: BlockPlace[] = []
  for (const [i, block] of blocks.entries()) {
    const place = await placeOf(block, holders[i] ?? [])
    if (place.path !== null) taken.add(place.path)
    places.push(place.from === place.path ? { ...place, from: undefined } : place)
  }
  return places
}

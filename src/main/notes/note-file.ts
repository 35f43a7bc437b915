import { existsSync, readFileSync, unlinkSync } from 'node:fs'
import { NotariusError } from '../../shared/contracts/errors'
import { limits } from '../../shared/contracts/limits'
import { editableText } from '../encoding/text'
import { fileError } from '../storage/file-errors'
import { readLimited, unlessMissing } from '../storage/read'
import { isWritable, writeAtomically } from '../storage/write'

const TRIES = 5

export function readNoteBytes(path: string): Promise<Buffer | null> {
  return unlessMissing(readLimited(path, limits.transcriptBytes, 'a note'))
}

/** Null stands for no file, both ways. `asSaved` gives new words as the note's encoding will hold them. */
export type NoteEdit = (text: string | null, asSaved: (words: string) => string) => string | null

interface EditOptions {
  /** Works out and checks everything, and changes nothing. */
  isTrial: boolean
  /** A folder outside the vault for the half-written file, so that a kill leaves nothing among the notes. */
  staging: string
}

/**
 * Changes a note as it is on disk now, in its own encoding. If another program saves it meanwhile, the edit
 * is made again on what that program saved.
 */
export async function editNote(
  path: string,
  edit: NoteEdit,
  { isTrial, staging }: EditOptions,
): Promise<void> {
  for (let tries = 0; tries < TRIES; tries++) {
    const bytes = await readNoteBytes(path)
    const note = await editableText(bytes ?? Buffer.alloc(0))
    if (!note)
      throw new NotariusError(
        'bad_note',
        `${path} isn't in an encoding that can be edited safely. Save it as UTF-8.`,
      )
    const before = bytes && note.text
    const after = edit(before, note.asSaved)
    if (after === before) return
    if (bytes && !isWritable(path)) throw new NotariusError('bad_note', `${path} is read-only.`)
    if (isTrial) return
    const isUnchanged = (): boolean =>
      bytes ? existsSync(path) && bytes.equals(readFileSync(path)) : !existsSync(path)
    if (after === null) {
      if (isUnchanged()) return remove(path)
    } else if (await writeAtomically(path, note.encode(after), { staging, onlyIf: isUnchanged })) return
  }
  throw new NotariusError(
    'busy',
    `${path} keeps being saved by another program. Export again when that is done.`,
  )
}

function remove(path: string): void {
  try {
    unlinkSync(path)
  } catch (error) {
    throw fileError('written', path, error)
  }
}

import { join } from 'node:path'
import { mapValues, pickBy } from 'es-toolkit'
import { messageOf, NotariusError } from '../../../../shared/contracts/errors'
import type { NoteChange } from '../../../../shared/contracts/exports'
import type { WrittenNote } from '../../../campaign/export-memory'
import { digestOf } from '../../../encoding/digest'
import { type Authorship, withBlock, withoutBlock } from '../../../notes/blocks'
import { fieldsOf, newFrontMatter, withField } from '../../../notes/front-matter'
import { cutAtBlock } from '../../../notes/markers'
import { editNote, type NoteEdit } from '../../../notes/note-file'
import type { Note } from './notes'
import { isPlugInFile } from '../../../notes/own-note'

const OUR_TAG = 'notarius'

type NoteOutcome = Pick<NoteChange, 'path' | 'action' | 'reason'>

/** Puts blocks into a folder's notes, and takes them out. A note that can't be changed is left, with the reason. */
export class NoteWriter {
  constructor(
    private readonly folder: string,
    private readonly options: { isTrial: boolean; staging: string; previewed?: string[] },
  ) {}

  async put(
    path: string,
    note: Note,
    authorship: Authorship,
    last: WrittenNote | undefined,
  ): Promise<NoteOutcome & { written: Pick<WrittenNote, 'fields' | 'whole'> }> {
    const shown = join(this.folder, path)
    const fields = pickBy(note.fields, (value) => value !== null)
    const asNew = `${newFrontMatter({ ...fields, tags: [OUR_TAG] })}\n${withBlock('', note, authorship, shown).text}`
    let written = {}
    const outcome = await this.edit(path, (before, asSaved) => {
      if (before === null) {
        written = { fields: mapValues(fields, String), whole: digestOf(asNew) }
        return { text: asNew, action: 'create' }
      }
      if (isPlugInFile(path, before)) throw new NotariusError('bad_note', `${shown} is a board or a drawing.`)
      const hadBlock = cutAtBlock(before, note.key, shown) !== null
      const merged = withBlock(before, { ...note, block: asSaved(note.block) }, authorship, shown)
      const { text, ours } = hadBlock
        ? withOurFields(merged.text, note.fields, last?.fields)
        : { text: merged.text, ours: undefined }
      written = { fields: ours, whole: text === asNew ? digestOf(text) : undefined }
      const reason = merged.hasRemarks ? 'What you wrote inside the block is kept.' : undefined
      return { text, reason, action: text === before ? 'unchanged' : hadBlock ? 'update_block' : 'add_block' }
    })
    return { ...outcome, written }
  }

  /** The note itself goes only if it is, byte for byte, what we wrote. */
  takeOut(
    path: string,
    key: string,
    authorship: Authorship,
    last: WrittenNote | undefined,
  ): Promise<NoteOutcome> {
    return this.edit(path, (before) => {
      if (before === null || digestOf(before) === last?.whole) return { text: null, action: 'delete' }
      return { text: withoutBlock(before, key, authorship, join(this.folder, path)), action: 'remove_block' }
    })
  }

  private async edit(
    path: string,
    change: (...note: Parameters<NoteEdit>) => {
      text: string | null
      action: NoteOutcome['action']
      reason?: string
    },
  ): Promise<NoteOutcome> {
    const outcome: NoteOutcome = { path, action: 'unchanged', reason: null }
    const edit: NoteEdit = (before, asSaved) => {
      const { text, action, reason = null } = change(before, asSaved)
      if (text !== before && this.options.previewed?.includes(path) === false)
        throw new NotariusError(
          'stale',
          `${path} wasn't in the preview, because the folder changed meanwhile.`,
        )
      Object.assign(outcome, { action, reason })
      return text
    }
    try {
      await editNote(join(this.folder, path), edit, this.options)
      return outcome
    } catch (error) {
      if (!(error instanceof NotariusError)) throw error
      return { path, action: 'left', reason: messageOf(error) }
    }
  }
}

/** In a note that we made, a field follows the session for as long as it holds what we wrote. */
function withOurFields(
  note: string,
  fields: Note['fields'],
  last: WrittenNote['fields'],
): { text: string; ours?: WrittenNote['fields'] } {
  const found = fieldsOf(note).fields
  if (![found.tags].flat().includes(OUR_TAG)) return { text: note }
  const ours = { ...last }
  let text = note
  for (const [name, value] of Object.entries(fields)) {
    if (value === null) continue
    if (found[name] !== String(value)) {
      if (!last || found[name] !== last[name]) continue
      text = withField(text, name, value)
    }
    ours[name] = String(value)
  }
  return { text, ours }
}

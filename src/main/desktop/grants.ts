import { randomUUID } from 'node:crypto'
import { basename } from 'node:path'
import type { OpenDialogOptions } from 'electron'
import { NotariusError } from '../../shared/contracts/errors'
import type { InputOf } from '../../shared/ipc'
import type { Grant } from '../../shared/ipc/desktop-requests'
import { askToOpen } from './dialogs'

const granted = new Map<string, string>()

export function grant(path: string): Grant {
  const token = randomUUID()
  granted.set(token, path)
  return { token, name: basename(path) }
}

export function grantedPath({ token }: Grant): string {
  const path = granted.get(token)
  if (path === undefined)
    throw new NotariusError('not_granted', 'Notarius reads only files that you drop or pick.')
  return path
}

// No filters: formats are recognised by content, whatever a file is called.
const pickers: Record<InputOf<'files.pick'>, OpenDialogOptions> = {
  transcripts: { title: 'Add transcripts', properties: ['openFile', 'multiSelections'] },
  transcript: {
    title: 'Choose the new transcript, or all of its tracks',
    properties: ['openFile', 'multiSelections'],
  },
  folder: { title: 'Add a folder of transcripts or tracks', properties: ['openDirectory'] },
  vault: { title: 'Import names from a folder of notes', properties: ['openDirectory'] },
  names: { title: 'Import a list of names', properties: ['openFile', 'multiSelections'] },
  notes: {
    title: 'Choose a folder in your vault',
    buttonLabel: 'Export here',
    properties: ['openDirectory', 'createDirectory'],
  },
  homebrew: { title: 'Import homebrew', properties: ['openFile', 'multiSelections'] },
}

export async function pick(what: InputOf<'files.pick'>): Promise<Grant[]> {
  return (await askToOpen(what === 'transcript' ? 'transcripts' : what, pickers[what])).map(grant)
}

import { readdir } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { NotariusError } from '../../../shared/errors'
import { limits } from '../../../shared/limits'
import { fileError } from '../../storage/file-errors'
import { readLimited, unlessMissing } from '../../storage/read'
import { writeAtomically } from '../../storage/write'
import { indexNote, type Note, sessionNote, wholeNote } from './markdown'
import type { CampaignRecord } from './record'

const BEGIN = /<!-- notarius:begin (\S+) -->/g
const beginOf = (key: string): string => `<!-- notarius:begin ${encodeURIComponent(key)} -->`
const endOf = (key: string): string => `<!-- notarius:end ${encodeURIComponent(key)} -->`

/** A path that ends in `.md` is one note. Any other is a folder, with a note for each session. */
export async function writeMarkdown(
  record: CampaignRecord,
  path: string,
  wholeCampaign: boolean,
): Promise<void> {
  const notes = record.sessions.map((session) => sessionNote(record.campaign, session))
  if (/\.md$/i.test(path)) {
    return writeNotes([[path, (wholeCampaign ? undefined : notes[0]) ?? wholeNote(record)]])
  }
  const place = await placer(path)
  const placed = notes.map((note): [string, Note] => [place(note), note])
  if (wholeCampaign) {
    const index = indexNote(
      record,
      placed.map(([file]) => basename(file, '.md')),
    )
    placed.push([place(index), index])
  }
  await writeNotes(placed)
}

/** Gives each note the file that already has its block, or else one by its name that has no other's. */
async function placer(folder: string): Promise<(note: Note) => string> {
  const entries = await unlessMissing(readdir(folder, { withFileTypes: true })).catch((error: unknown) => {
    throw fileError('read', folder, error)
  })
  const fileOfKey = new Map<string, string>()
  const taken = new Set<string>()
  for (const entry of entries ?? []) {
    // A note is never written through a link that happens to have its name.
    if (!entry.isFile()) taken.add(entry.name.toLowerCase())
    if (!entry.isFile() || !entry.name.endsWith('.md')) continue
    for (const [, key = ''] of ((await readNote(join(folder, entry.name))) ?? '').matchAll(BEGIN)) {
      fileOfKey.set(key, entry.name)
      taken.add(entry.name.toLowerCase())
    }
  }
  return ({ key, name }) => {
    const known = fileOfKey.get(encodeURIComponent(key))
    if (known !== undefined) return join(folder, known)
    let file = `${name}.md`
    for (let n = 2; taken.has(file.toLowerCase()); n++) file = `${name} (${n}).md`
    taken.add(file.toLowerCase())
    return join(folder, file)
  }
}

/** As one character a byte, so that the owner's prose comes back bit for bit in any encoding. */
async function readNote(path: string): Promise<string | null> {
  return (
    (await unlessMissing(readLimited(path, limits.transcriptBytes, 'a note')))?.toString('latin1') ?? null
  )
}

async function writeNotes(notes: [string, Note][]): Promise<void> {
  const texts = new Map<string, string>()
  // All are checked before any is written, so a refusal changes nothing.
  for (const [path, note] of notes) {
    texts.set(path, withBlock(texts.get(path) ?? (await readNote(path)), note, path))
  }
  for (const [path, text] of texts) await writeAtomically(path, Buffer.from(text, 'latin1'))
}

function withBlock(existing: string | null, { key, frontMatter, block }: Note, path: string): string {
  const [begin, end] = [beginOf(key), endOf(key)]
  const asBytes = (text: string): string =>
    Buffer.from(existing?.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text).toString('latin1')
  const ours = `${begin}\n\n${block}\n\n${end}`
  if (!existing) return asBytes(`${frontMatter}\n${ours}\n`)
  if (existing.includes('\0'))
    throw new NotariusError('bad_note', `${path} isn't UTF-8 text, so it was left alone.`)

  const [begins, ends] = [existing.split(begin), existing.split(end)]
  if (begins.length === 1 && ends.length === 1) return existing + asBytes(`\n\n${ours}\n`)
  if (begins.length === 2 && ends.length === 2 && existing.indexOf(begin) < existing.indexOf(end)) {
    return `${begins[0]}${asBytes(ours)}${ends[1]}`
  }
  throw new NotariusError(
    'bad_note',
    `${path} should have the line ${begin} once, and then ${end} once. Put them right or remove both. Nothing was exported.`,
  )
}

import { basename, extname } from 'node:path'
import { messageOf, NotariusError } from '../../../shared/contracts/errors'
import { type Sense, senseSchema, type TermKind, type WrittenSense } from '../../../shared/contracts/glossary'
import { limits } from '../../../shared/contracts/limits'
import { counted } from '../../../shared/text/names'
import { phraseKey } from '../../../shared/text/words'
import { findHeader } from '../../encoding/table'
import { decodeText } from '../../encoding/text'
import { readLimited } from '../../storage/read'
import { mergeSenses } from '../merge'
import { parseGlossary } from '../store'
import { findNamesFiles, type NamesFile } from './files'
import { isUpkeep, kindNamedBy, namesNoTerm, namesOnlyKinds } from './kinds'
import { type ListedNames, readList, readTable } from './list'
import { couldBeName } from './markup'
import { readNote } from './note'

export interface FoundTerm {
  sense: Sense
  /** The folder of its note, or the name of its list. */
  source: string
  /** False for a note of no kind among notes that have one, which is as likely a page of rules or plans. */
  isLikely: boolean
}

export interface FoundTerms {
  terms: FoundTerm[]
  /** What couldn't be read, or was left out. */
  problems: string[]
}

interface FoundName {
  sense: WrittenSense
  source: string
  isBareNote: boolean
}

const NOT_TEXT = /\.(?:docx?|xlsx?|od[st]|pdf|rtf|zip|png|jpe?g|webp|pages|numbers|one)$/i
const NOT_A_SUBJECT =
  /^(?:session|episode|chapter|ep|s)[ _#-]*\d|^\d{4}-?\d\d-?\d\d|^(?:readme|index|_index|home|claude|agents|license|changelog|todo|untitled(?: \d+)?|transcript)$|\btemplate\b|\bcharacter[ _-]sheet$|^party (?:at|level|lvl)\b|(?<!\d)\d{6}(?!\d)/i
const LEAST_SHARE_WITH_KINDS = 0.2
const LEAST_SHARE_IN_ONE_FOLDER = 0.6
const LEAST_NAMES_IN_LIST = 3

/** The names in vaults, folders of notes, lists and other glossaries, each once. */
export async function findTermsIn(
  paths: readonly string[],
  onProgress?: (done: number, total: number) => void,
): Promise<FoundTerms> {
  const problems: string[] = []
  const files = await findNamesFiles(paths, problems)
  const names: FoundName[] = []
  for (const [done, file] of files.entries()) {
    onProgress?.(done, files.length)
    try {
      for (const name of await namesIn(file, problems)) names.push(name)
    } catch (error) {
      if (file.wasGiven) throw error
      problems.push(messageOf(error))
    }
  }
  if (names.length === 0) {
    const advice = 'Choose a folder with a note for each name, or a list with a name on each line.'
    throw new NotariusError(
      'bad_glossary',
      [`No names were found in ${paths.join(', ')}.`, advice, ...problems.slice(0, 3)].join(' '),
    )
  }

  // Where several notes are about one name, the one that has that very name is its page.
  const rankOf = ({ sense, isBareNote }: FoundName): number =>
    Number(isBareNote) * 2 + Number(sense.note !== sense.surface)
  const ranked = names.toSorted((a, b) => rankOf(a) - rankOf(b))
  const { senses, leftOut } = mergeSenses(
    [],
    ranked.map(({ sense }) => senseSchema.parse(sense)),
  )
  const firstOf = new Map(ranked.toReversed().map((name) => [phraseKey(name.sense.surface), name]))
  // Where all notes lie together, no folder gives them a kind, and a few types don't set the others apart.
  const isFlat = names.every(({ source }) => source === names[0]?.source)
  const sortsByKind =
    names.filter(({ isBareNote }) => !isBareNote).length >=
    (isFlat ? LEAST_SHARE_IN_ONE_FOLDER : LEAST_SHARE_WITH_KINDS) * names.length
  const terms = senses.map((sense) => {
    const first = firstOf.get(phraseKey(sense.surface))
    return { sense, source: first?.source ?? '', isLikely: !(sortsByKind && first?.isBareNote) }
  })
  return { terms, problems: [...problems, ...leftOut] }
}

async function namesIn(
  { path, folders: realFolders, wasGiven }: NamesFile,
  problems: string[],
): Promise<FoundName[]> {
  const ending = extname(path).toLowerCase()
  const fileName = basename(path, extname(path)).normalize('NFC')
  // Logseq writes the slash of a page such as NPC/Hob in these two ways, and what is before it serves as a folder.
  const spaces = fileName.split(/___|%2F/i)
  const page = spaces.pop() ?? fileName
  const folders = [...realFolders, ...spaces]
  const isMarkdown = ending === '.md' || ending === '.markdown'
  const isCalledList = namesOnlyKinds(page)
  const kindOfFolder = folders.map(kindNamedBy).findLast((kind) => kind !== null) ?? null
  if (
    !wasGiven &&
    (NOT_A_SUBJECT.test(page) ||
      isUpkeep(page) ||
      !(isMarkdown || isCalledList || (ending === '.txt' && kindOfFolder)))
  )
    return []
  if (NOT_TEXT.test(path)) {
    throw new NotariusError('bad_glossary', `${path} isn't a text file. Save its names as plain text or CSV.`)
  }
  const text = await decodeText(await readLimited(path, limits.referenceBytes, 'a note or a list'))
  const fromList = ({ senses, unread }: ListedNames): FoundName[] => {
    if (unread.length > 0) {
      const lines = `${unread.slice(0, 5).join(', ')}${unread.length > 5 ? ', …' : ''}`
      problems.push(`${path}: no name was found in ${counted(unread.length, 'line')} (${lines}).`)
    }
    return senses
      .filter(({ surface }) => !isUpkeep(surface))
      .map((sense) => ({ sense, source: basename(path), isBareNote: false }))
  }
  const kindOfList = kindNamedBy(page)
  if (/^\.(?:ya?ml|json)$/.test(ending))
    return fromList({ senses: await parseGlossary(text, path), unread: [] })
  const hasHeader =
    findHeader(text.split('\n', 1).join(), (keys) => keys.length > 1 && keys.includes('name')) !== null
  if (ending === '.csv' || ending === '.tsv' || (!isMarkdown && hasHeader))
    return fromList(await readTable(text, kindOfList, path))

  const note = readNote(text, page, path)
  if (
    (wasGiven || isCalledList) &&
    note.aliases.length === 0 &&
    (isCalledList || (note.kind ?? (isMarkdown ? kindOfFolder : null)) === null)
  ) {
    // Empty lines stand for the properties, so that lines are counted as in the file.
    const listed = readList(
      text.slice(0, text.length - note.body.length).replace(/.+/g, '') + note.body,
      kindOfList,
    )
    const isList = listed.senses.length >= Math.max(LEAST_NAMES_IN_LIST, listed.unread.length)
    if (isList || !isMarkdown || (wasGiven && isCalledList)) return fromList(listed)
    if (isCalledList) return []
  }

  // The folder that was given may be called anything, such as "Session notes".
  const nearest = folders.slice(1).findLast((folder) => kindNamedBy(folder) !== null || namesNoTerm(folder))
  const isAmongNoTerms = nearest !== undefined && kindNamedBy(nearest) === null
  const kind: TermKind | null = note.kind ?? (isAmongNoTerms ? null : kindOfFolder)
  const isBareNote = kind === null && note.aliases.length === 0
  if (
    !couldBeName(note.surface) ||
    (!wasGiven && (note.isNoTerm || isUpkeep(note.surface) || (isBareNote && isAmongNoTerms)))
  )
    return []
  if (note.problem !== null) problems.push(note.problem)
  const sense = { surface: note.surface, kind: kind ?? 'other', aliases: note.aliases, note: page }
  return [
    {
      sense,
      source: (folders.length > 1 ? folders.slice(1) : folders).join('/'),
      isBareNote: isBareNote && !wasGiven,
    },
  ]
}

import type { TermKind } from '../../../shared/contracts/glossary'
import { hasCapital, phraseKey } from '../../../shared/text/words'
import { fieldsOf, frontMatterOf } from '../../notes/front-matter'
import { kindNamedBy, namesNoTerm } from './kinds'
import { couldBeName, plainName, splitNames } from './markup'

/** What a note says of its subject. Its prose is never read. */
export interface NoteHead {
  surface: string
  aliases: string[]
  /** By its own properties or tags. */
  kind: TermKind | null
  /** It says that it is a session's notes, a template or the like. */
  isNoTerm: boolean
  body: string
  problem: string | null
}

// Logseq and Dataview write properties into the note itself.
const INLINE_PROPERTY = /^(?:- )?([A-Za-z][\w -]{0,30}):: *(.+)$/gm
const KIND_PROPERTIES = ['kind', 'type', 'notetype', 'category', 'fileclass', 'tags', 'tag', 'noteicon']
// A game master's private twin of a page, and the id that Notion's export adds.
const NOT_OF_THE_NAME =
  /(?: [-–—] | \()(?:restricted|secrets?|private|[dg]m(?: notes| only)?)\)?$| [0-9a-f]{32}$/i

/** `page` is the file's name without its ending. */
export function readNote(text: string, page: string, shownAs: string): NoteHead {
  const body = text.slice(frontMatterOf(text).end)
  const properties = new Map<string, unknown>()
  const set = (key: string, value: unknown): unknown =>
    properties.set(key.toLowerCase().replace(/[^a-z]/g, ''), value)
  for (const [, key = '', value] of body.slice(0, 2000).matchAll(INLINE_PROPERTY)) set(key, value)
  const { fields, problem } = fieldsOf(text)
  for (const [key, each] of Object.entries(fields)) set(key, each)
  const textsOf = (key: string): string[] =>
    [properties.get(key)].flat(3).filter((value) => typeof value === 'string')

  const surface = surfaceOf(page, [...textsOf('name'), ...textsOf('title')], body)
  const aliases = ['aliases', 'alias', 'aka'].flatMap((key) =>
    textsOf(key).flatMap((value) =>
      Array.isArray(properties.get(key)) ? [plainName(value)] : splitNames(value),
    ),
  )
  const inlineTags = body.slice(0, 500).match(/(?<=^|\s)#[\p{L}][\p{L}/_-]*/gu) ?? []
  const labels = [...KIND_PROPERTIES.flatMap(textsOf), ...inlineTags]
  // As a type, "World" is a place. As a folder, it holds everything.
  const kinds = labels.map((label) => (/^world$/i.test(label) ? 'place' : kindNamedBy(label)))
  const kind = kinds.find((each) => each !== null) ?? null
  return {
    surface,
    aliases: aliases.filter(couldBeName),
    kind,
    isNoTerm: kind === null && labels.some(namesNoTerm),
    body,
    problem: problem && `${shownAs}: ${problem} Its aliases and its type were not read.`,
  }
}

/** In a vault the file's name is the name. A site's file is a slug, such as `goody-tarn`, and its title is the name. */
function surfaceOf(page: string, titles: string[], body: string): string {
  const name = plainName(page).replace(NOT_OF_THE_NAME, '')
  if (hasCapital(name) && (name.includes(' ') || !/_|-.*-/.test(name))) return name
  const spaced = name.replace(/\.\w.*/, '').replace(/[-_]+/g, ' ')
  const heading = plainName(/^# +(.{1,200})$/m.exec(body.slice(0, 2000))?.[1] ?? '').replace(/ *\(.*/, '')
  const slugWords = phraseKey(spaced).split(' ')
  const headingWords = phraseKey(heading).split(' ')
  const isOfSlug = headingWords.filter((word) => slugWords.includes(word)).length * 2 >= headingWords.length
  const [title = spaced] = [...titles.map(plainName), ...(isOfSlug ? [heading] : [])].filter(couldBeName)
  return hasCapital(title)
    ? title
    : title.replace(/^\p{L}|(?<= )(?!(?:of|the|and) )\p{L}/gu, (first) => first.toUpperCase())
}

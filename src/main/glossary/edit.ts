import { isDeepStrictEqual } from 'node:util'
import { type Document, isMap, isNode, isScalar, isSeq, type Node, type YAMLMap, YAMLSeq } from 'yaml'
import { NotariusError } from '../../shared/contracts/errors'
import {
  type Dismissal,
  GLOSSARY_VERSION,
  type GlossaryFile,
  glossarySchema,
  type Sense,
  senseSchema,
  type WrittenSense,
} from '../../shared/contracts/glossary'
import { nameKey } from '../../shared/text/names'
import { checkShape, describeProblem, listProblems } from '../encoding/problems'
import { parseYaml, type YamlFile } from '../encoding/yaml'
import { refuseNewClash } from './clashes'
import { mergeSenses } from './merge'
import { dismissalKey } from './store'
import { keyOf } from './words'

// Each edit takes a glossary file's text, which may be empty, and returns the new text with its comments kept.
// A `position` counts the entries of `terms` from 0, as `parseGlossary` returns them.

const FILE_NAME = 'glossary.yml'

export function addSense(text: string, sense: WrittenSense): string {
  return edit(text, (document, entries, senses) => {
    const added = checked(sense)
    append(document, entries, added)
    return [...senses, added]
  })
}

/** Adds what the glossary lacks of these terms, and changes nothing that it has. */
export function importSenses(text: string, offered: readonly WrittenSense[]): string {
  return edit(text, (document, entries, senses) => {
    const merged = mergeSenses(senses, offered.map(checked)).senses
    merged.forEach((after, position) => {
      const [before, entry] = [senses[position], entries.items[position]]
      if (!before) append(document, entries, after)
      else if (isMap(entry)) write(document, entry, before, after)
    })
    return merged
  })
}

export function changeSense(text: string, position: number, changes: Partial<Sense>): string {
  return edit(text, (document, entries, senses) => {
    const before = senseAt(senses, position)
    const after = checked({ ...before, ...changes })
    const entry = entries.items[position]
    if (isMap(entry)) write(document, entry, before, after)
    return senses.with(position, after)
  })
}

export function removeSense(text: string, position: number): string {
  return edit(text, (_document, entries, senses) => {
    senseAt(senses, position)
    const [removed] = entries.items.splice(position, 1)
    // The comment above an entry may head a whole group.
    const heading = removed?.commentBefore
    const next = entries.items[position]
    if (heading && next) {
      next.commentBefore = joinComments(heading, next.commentBefore)
      next.spaceBefore ||= removed.spaceBefore
    } else if (heading) entries.comment = joinComments(heading, entries.comment)
    return senses.toSpliced(position, 1)
  })
}

/** Makes `heard` resolve to the term `surface`, which is created if it has no active sense. */
export function addAvoided(
  text: string,
  surface: string,
  heard: string,
  kind: Sense['kind'] = 'other',
): string {
  const key = keyOf(heard)
  if (key === '') throw new NotariusError('bad_term', `"${heard}" has no word in it. Select a name.`)
  return edit(text, (document, entries, senses) => {
    const own = senses.filter(
      (sense) => sense.status === 'active' && nameKey(sense.surface) === nameKey(surface),
    )
    const [before] = own
    if (!before) {
      const added = checked({ surface, kind, avoid: [heard] })
      append(document, entries, added)
      return [...senses, added]
    }
    if (own.some(({ avoid }) => avoid.some((avoided) => keyOf(avoided) === key))) return senses
    const position = senses.indexOf(before)
    const after = checked({ ...before, avoid: [...before.avoid, heard] })
    const entry = entries.items[position]
    if (isMap(entry)) write(document, entry, before, after)
    return senses.with(position, after)
  })
}

/** Takes `heard` off the `avoid` lists of the term `surface`. */
export function removeAvoided(text: string, surface: string, heard: string): string {
  return edit(text, (document, entries, senses) =>
    senses.map((before, position) => {
      if (nameKey(before.surface) !== nameKey(surface)) return before
      const after = { ...before, avoid: before.avoid.filter((avoided) => keyOf(avoided) !== keyOf(heard)) }
      const entry = entries.items[position]
      if (isMap(entry)) write(document, entry, before, after)
      return after
    }),
  )
}

/** Puts a proposal on the file's `dismissed` list, or takes it off. */
export function setDismissed(text: string, dismissal: Dismissal, isDismissed: boolean): string {
  const { dismissed } = read(text).value
  const position = dismissed.findIndex((each) => dismissalKey(each) === dismissalKey(dismissal))
  if (isDismissed === position >= 0) return text
  return edit(text, (document, _entries, senses) => {
    const old = document.get('dismissed', true)
    const list = isSeq(old) ? old : new YAMLSeq()
    if (isDismissed) list.add(document.createNode(dismissal, { flow: true }))
    else list.delete(position)
    list.flow = list.items.length === 0
    document.set('dismissed', list)
    return senses
  })
}

function read(text: string): YamlFile<GlossaryFile> {
  return parseYaml(text, FILE_NAME, glossarySchema, GLOSSARY_VERSION)
}

/** `change` alters the document, and returns the senses that it should then hold. */
function edit(
  text: string,
  change: (document: Document, entries: YAMLSeq<Node>, senses: Sense[]) => Sense[],
): string {
  const { document, value } = read(text)
  if (!isMap(document.contents)) document.contents = document.createNode({ version: 1 })
  const terms = document.get('terms', true)
  const entries = isSeq<Node>(terms) ? terms : new YAMLSeq<Node>()
  if (isNode(terms) && terms !== entries)
    entries.commentBefore = joinComments(terms.commentBefore, terms.comment)
  document.set('terms', entries)
  const expected = change(document, entries, value.terms)
  refuseNewClash(value.terms, expected)
  raiseVersion(document, entries)

  const edited = serialize(document, text)
  if (edited === null || !isDeepStrictEqual(read(edited).value.terms, expected)) {
    throw new NotariusError(
      'bad_term',
      `${FILE_NAME}: this term shares a YAML anchor with another. Change it in a text editor.`,
    )
  }
  return edited
}

/** A file stays at version 1 until it has a key that version 1 lacks. An older Notarius then asks to be updated. */
function raiseVersion(document: Document, entries: YAMLSeq<Node>): void {
  const hasNewKey = (entry: Node): boolean =>
    isMap(entry) && ['kind', 'aliases', 'note'].some((key) => entry.has(key))
  if (document.has('dismissed') || entries.items.some(hasNewKey)) document.set('version', GLOSSARY_VERSION)
}

/** In the original's style. Null if an alias has lost its anchor. */
function serialize(document: Document, original: string): string | null {
  try {
    const text = document.toString({
      lineWidth: 0,
      indentSeq: !/^- /m.test(original),
      flowCollectionPadding: original.includes('- { '),
    })
    return original.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text
  } catch {
    return null
  }
}

function append(document: Document, entries: YAMLSeq<Node>, sense: Sense): void {
  const entry = document.createNode({ surface: sense.surface }) as YAMLMap
  write(document, entry, checked({ surface: sense.surface }), sense)
  if (entries.items.length === 0) entries.flow = false
  entries.add(entry)
}

/** Touches only what differs, and reuses nodes, since comments hang on them. */
function write(document: Document, entry: YAMLMap, before: Sense, after: Sense): void {
  for (const [key, value] of Object.entries(after)) {
    if (isDeepStrictEqual(value, before[key as keyof Sense])) continue
    if (!Array.isArray(value)) {
      entry.set(key, value)
      continue
    }
    const old = entry.get(key, true) as Node | undefined
    const list = isSeq(old) ? old : Object.assign(new YAMLSeq(), { flow: true, comment: old?.comment })
    const kept = new Map(list.items.filter(isScalar).map((item) => [item.value, item]))
    list.items = value.map((word) => kept.get(word) ?? document.createNode(word))
    entry.set(key, list)
  }
}

function checked(sense: unknown): Sense {
  const result = checkShape(senseSchema, sense)
  if (result.ok) return result.value
  throw new NotariusError(
    'bad_term',
    listProblems(result.problems, (problem) => describeProblem('The term', problem)),
  )
}

function senseAt(senses: Sense[], position: number): Sense {
  const sense = senses[position]
  if (!sense)
    throw new NotariusError('bad_term', `${FILE_NAME} no longer has that term. Open the glossary again.`)
  return sense
}

function joinComments(...comments: (string | null | undefined)[]): string | undefined {
  return comments.filter(Boolean).join('\n') || undefined
}

import { isDeepStrictEqual } from 'node:util'
import { type Document, isMap, isNode, isScalar, isSeq, type Node, type YAMLMap, YAMLSeq } from 'yaml'
import { NotariusError } from '../../../shared/errors'
import { glossarySchema, type Sense, senseSchema } from '../../../shared/glossary'
import { nameKey } from '../../../shared/names'
import { checkShape, describeProblem, listProblems } from '../../encoding/problems'
import { parseYaml } from '../../encoding/yaml'
import { keyOf } from './term-index'

// Each edit takes a glossary file's text, which may be empty, and returns the new text with its comments kept.
// A `position` counts the entries of `terms` from 0, as `parseGlossary` returns them.

const FILE_NAME = 'glossary.yml'

export function addSense(text: string, sense: Pick<Sense, 'surface'> & Partial<Sense>): string {
  return edit(text, (document, entries, senses) => {
    const added = checked(sense)
    const entry = document.createNode({ surface: added.surface }) as YAMLMap
    write(document, entry, checked({ surface: added.surface }), added)
    if (entries.items.length === 0) entries.flow = false
    entries.add(entry)
    return [...senses, added]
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
export function addAvoided(text: string, surface: string, heard: string): string {
  const senses = parseYaml(text, FILE_NAME, glossarySchema).value.terms
  const key = keyOf(heard)
  if (key === '') throw new NotariusError('bad_term', `"${heard}" has no word in it. Select a name.`)
  const active = senses.filter((sense) => sense.status === 'active')
  const sameTerm = [surface, ...active.map((sense) => sense.surface)].find((name) => keyOf(name) === key)
  if (sameTerm !== undefined) {
    throw new NotariusError(
      'bad_term',
      `"${heard}" is how the term ${sameTerm} is spelled, so it can't be avoided.`,
    )
  }
  const isOfTerm = (sense: Sense): boolean => nameKey(sense.surface) === nameKey(surface)
  const holder = active.find((sense) => sense.avoid.some((avoided) => keyOf(avoided) === key))
  if (holder && isOfTerm(holder)) return text
  if (holder) {
    throw new NotariusError(
      'bad_term',
      `"${heard}" already stands for ${holder.surface}. Remove it there first.`,
    )
  }
  const sense = active.find(isOfTerm)
  return sense
    ? changeSense(text, senses.indexOf(sense), { avoid: [...sense.avoid, heard] })
    : addSense(text, { surface, avoid: [heard] })
}

/** `change` alters the document, and returns the senses that it should then hold. */
function edit(
  text: string,
  change: (document: Document, entries: YAMLSeq<Node>, senses: Sense[]) => Sense[],
): string {
  const { document, value } = parseYaml(text, FILE_NAME, glossarySchema)
  if (!isMap(document.contents)) document.contents = document.createNode({ version: 1 })
  const terms = document.get('terms', true)
  const entries = isSeq<Node>(terms) ? terms : new YAMLSeq<Node>()
  if (isNode(terms) && terms !== entries)
    entries.commentBefore = joinComments(terms.commentBefore, terms.comment)
  document.set('terms', entries)
  const expected = change(document, entries, value.terms)

  const edited = serialize(document, text)
  if (
    edited === null ||
    !isDeepStrictEqual(parseYaml(edited, FILE_NAME, glossarySchema).value.terms, expected)
  ) {
    throw new NotariusError(
      'bad_term',
      `${FILE_NAME}: this term shares a YAML anchor with another. Change it in a text editor.`,
    )
  }
  return edited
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

/** Touches only what differs, and reuses nodes, since comments hang on them. */
function write(document: Document, entry: YAMLMap, before: Sense, after: Sense): void {
  const { avoid, ...scalars } = after
  for (const [key, value] of Object.entries(scalars)) {
    if (value !== before[key as keyof Sense]) entry.set(key, value)
  }
  if (isDeepStrictEqual(avoid, before.avoid)) return
  const old = entry.get('avoid', true) as Node | undefined
  const list = isSeq(old) ? old : Object.assign(new YAMLSeq(), { flow: true, comment: old?.comment })
  const kept = new Map(list.items.filter(isScalar).map((item) => [item.value, item]))
  list.items = avoid.map((word) => kept.get(word) ?? document.createNode(word))
  entry.set('avoid', list)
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

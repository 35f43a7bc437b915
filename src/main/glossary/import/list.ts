import type { TermKind, WrittenSense } from '../../../shared/contracts/glossary'
import { hasCapital, isCapitalised } from '../../../shared/text/words'
import { findDelimiter, findHeader, headerKey, parseTable } from '../../encoding/table'
import { kindNamedBy } from './kinds'
import { couldBeName, plainName, splitNames } from './markup'

export interface ListedNames {
  senses: WrittenSense[]
  /** The lines or rows, counted from 1, that hold words but no name. */
  unread: number[]
}

const COLUMNS = {
  surface:
    /^(?:names?|terms?|surface|title|right|correct(?:ion|ed|spelling)?|canonical(?:name)?|shouldbe|npc|character|place|location|item|faction)$/,
  kind: /^(?:kind|type|category)$/,
  aliases: /^(?:alias(?:es)?|aka|alsoknownas|nicknames?|othernames)$/,
  avoid: /^(?:wrong|avoid|heard(?:as)?|misheard(?:as)?|mishearings?|misspellings?|incorrect)$/,
  note: /^page$/,
}
const HEADING = /^(?:#{1,6} +(.*)|\**([\p{L} &/]{2,40}):\**)$/u
const BULLET = /^(?:[-*+•–] +(?:\[.\] +)?|\d{1,4}[.)] +)/
const TABLE_RULE = /^\|?(?: *:?-+:? *\|)+(?: *:?-+:? *)?$/
const MARKED_NAME = /^(?:\*\*.+?\*\*|\[\[.+?\]\]|\[.+?\]\(.*?\))/
const BEFORE_DESCRIPTION = / [-–—=] |—|: |\t/
const ALIASES = /[(,] *(?:a\.?k\.?a\.?|also known as|also called|alias(?:es)?):? +([^)]*)\)?/i
const CORRECTION = /^(.+?) *(?:->|=>|→) *(.+)$/
const SMALL_WORD = /^(?:of|the|and|a|an|in|on|at|to|for|de|du|la|le|von|van|der|&)$/

/** A spreadsheet's rows. Without a header, the first column has the names. */
export async function readTable(text: string, kind: TermKind | null, shownAs: string): Promise<ListedNames> {
  const header = findHeader(text, (keys) => keys.some((key) => COLUMNS.surface.test(key)))
  const rows = await parseTable(text, header ?? { delimiter: findDelimiter(text) ?? ',', offset: 0 }, shownAs)
  const firstRow = text.slice(0, header?.offset ?? 0).split('\n').length + (header ? 1 : 0)
  const keys = header ? (rows.shift() ?? []).map(headerKey) : ['name', 'kind']
  const listed: ListedNames = { senses: [], unread: [] }
  rows.forEach((cells, at) => {
    const sense = senseOfRow(keys, cells, kind)
    if (sense) listed.senses.push(sense)
    else if (cells.join('') !== '') listed.unread.push(firstRow + at)
  })
  return listed
}

/** Plain text or Markdown: a name on each line or in each row of a table, under headings that may say their kind. */
export function readList(text: string, kindOfFile: TermKind | null): ListedNames {
  const listed: ListedNames = { senses: [], unread: [] }
  const lines = text.split('\n').map((line) => line.trim().slice(0, 5000))
  // By depth, so that "### Sailors" under "## People" still lists people.
  const kinds: (TermKind | null)[] = [kindOfFile]
  let keys: string[] | null = null
  lines.forEach((line, at) => {
    if (!/\p{L}/u.test(line)) return
    const heading = HEADING.exec(line)
    if (heading) {
      const depth = /^#+/.exec(line)?.[0].length ?? 7
      kinds.length = depth
      kinds[depth] = kindNamedBy(heading[1] ?? heading[2] ?? '')
      return
    }
    const kind = kinds.findLast((each) => each) ?? null
    const cells = line.replace(/^\||\|$/g, '').split(/(?<!\\)\|(?![^[]*\]\])/)
    if (TABLE_RULE.test(lines[at + 1] ?? '')) {
      keys = cells.map(headerKey)
      return
    }
    if (!line.includes('|')) keys = null
    const senses = keys
      ? [senseOfRow(keys, cells, kind) ?? []].flat()
      : sensesOfLine(line.replace(BULLET, ''), kind)
    listed.senses.push(...senses)
    if (senses.length === 0) listed.unread.push(at + 1)
  })
  return listed
}

function senseOfRow(keys: string[], cells: string[], kind: TermKind | null): WrittenSense | null {
  const columnOf = (field: keyof typeof COLUMNS): number => keys.findIndex((key) => COLUMNS[field].test(key))
  const cell = (field: keyof typeof COLUMNS): string => cells[columnOf(field)]?.trim() ?? ''
  const column = Math.max(0, columnOf('surface'))
  const { surface, aliases } = nameAtStart(cells[column]?.trim() ?? '')
  if (!couldBeName(surface)) return null
  return {
    surface,
    kind: kindNamedBy(cell('kind')) ?? kindNamedBy(keys[column] ?? '') ?? kind ?? 'other',
    aliases: [...aliases, ...splitNames(cell('aliases'))],
    avoid: splitNames(cell('avoid')),
    note: plainName(cell('note')),
  }
}

function sensesOfLine(line: string, kindOfList: TermKind | null): WrittenSense[] {
  const [, wrong = '', right] = CORRECTION.exec(line) ?? []
  const { surface, aliases, remark } = nameAtStart(right ?? line)
  const kind = (remark.includes(' ') ? null : kindNamedBy(remark)) ?? kindOfList ?? 'other'
  if (right !== undefined) return isName(surface) ? [{ surface, kind, avoid: splitNames(wrong) }] : []
  // "Pell, the Pale" is one name, and "Pell, Tarn, Ilse" are three.
  const names =
    MARKED_NAME.test(line) || /^[^,]*, the [^,]*$/i.test(surface) ? [surface] : surface.split(/[,;] */)
  const [first = ''] = names
  if (
    names.length > 1 &&
    names.filter(Boolean).every((name) => isName(name) && (isCapitalised(name) || !hasCapital(line)))
  ) {
    return names.filter(Boolean).map((name) => ({ surface: name, kind }))
  }
  const note = line.startsWith('[[') ? first : ''
  return isName(first) ? [{ surface: first, kind, aliases, note }] : []
}

function nameAtStart(line: string): { surface: string; aliases: string[]; remark: string } {
  const marked = MARKED_NAME.exec(line)?.[0] ?? ''
  const [rest = ''] = line.slice(marked.length).split(BEFORE_DESCRIPTION)
  const named = plainName(marked || rest)
  return {
    surface: named
      .replace(ALIASES, '')
      .replace(/ *\([^)]*\)/g, '')
      .replace(/:$/, '')
      .trim(),
    aliases: splitNames(ALIASES.exec(marked + rest)?.[1] ?? ''),
    remark: /\(([^)]*)\)/.exec(rest)?.[1] ?? '',
  }
}

/** A sentence ends in a stop, or has several words in lower case. */
function isName(text: string): boolean {
  const lowerCase = text.split(' ').filter((word) => !hasCapital(word) && !SMALL_WORD.test(word))
  return couldBeName(text) && lowerCase.length <= (/[.!?]$/.test(text) ? 0 : 2)
}

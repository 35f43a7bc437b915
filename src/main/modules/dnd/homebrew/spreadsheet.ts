import { findDelimiter, findHeader, headerKey, parseTable } from '../../../encoding/table'
import { type HomebrewFindings, splitAliases } from './findings'
import { isDetail, isGroupHeading } from './level-line'
import { factsInFields, factsInLines } from './read-facts'

const NAME_HEADERS = ['spellname', 'name', 'spell', 'spells', 'title', 'spelltitle', 'names']
const ALIAS_HEADER =
  /^(?:alias(?:es)?|aka|alsoknownas|(?:alt|alternate|alternative|other)names?|nicknames?|heardas)\d?$/

/** False if the text is no table. */
export async function readSpreadsheet(text: string, findings: HomebrewFindings): Promise<boolean> {
  const header = findHeader(text, (keys) => keys.length > 1 && keys.some((key) => NAME_HEADERS.includes(key)))
  const delimiter = header?.delimiter ?? findDelimiter(text)
  if (!delimiter) return false
  const layout = header ?? { delimiter, offset: 0 }
  const rows = await parseTable(text, layout, findings.fileName)
  const keys = header ? (rows[0] ?? []).map(headerKey) : []
  const nameAt = NAME_HEADERS.map((name) => keys.indexOf(name)).find((place) => place >= 0) ?? 0
  // With no header, a level or school beside the first column shows that it holds the names.
  if (
    !header &&
    !rows.every((row) => !row.some(Boolean) || !row.slice(1).some(Boolean) || row.slice(1).some(isDetail))
  ) {
    findings.report(null, 'it is a table, but no column is headed "Name". Put that above the spells\' names.')
    return true
  }

  const firstRow = text.slice(0, layout.offset).split('\n').length
  rows.forEach((row, i) => {
    const name = (row[nameAt] ?? '').replace(/^\*+|(?<!\*)\*+$/g, '')
    if (
      !row.some((cell) => /[^-:]/.test(cell)) ||
      isGroupHeading(name) ||
      (header && headerKey(name) === keys[nameAt])
    )
      return
    const place = `row ${firstRow + i}`
    if (
      header &&
      row.slice(keys.length).some(Boolean) &&
      !/^desc|^text|^effect|^notes/.test(keys.at(-1) ?? '')
    ) {
      return findings.report(
        place,
        `skipped, as it has more cells than the header. Put quotes around the cell that holds a ${JSON.stringify(delimiter)}.`,
      )
    }
    const facts = header
      ? factsInFields(keys.map((key, at) => [key, row[at]]))
      : factsInLines([row.slice(1).filter(isDetail).join(', ').slice(0, 200)])
    findings.add(
      place,
      name,
      row.filter((_, at) => ALIAS_HEADER.test(keys[at] ?? '')).flatMap(splitAliases),
      facts,
    )
  })
  return true
}

import type { Options } from 'csv-parse/sync'
import { NotariusError } from '../../shared/contracts/errors'

const DELIMITERS = ['\t', ';', ',', '|']
const QUOTED_CELL = /(?<=^|[\t;,|])"[^"]*(?:""[^"]*)*"(?=$|[\t;,|])/gm
const SAMPLE_CHARACTERS = 32_768
const SAMPLE_ROWS = 60
const MOST_TITLE_ROWS = 20

export interface TableLayout {
  delimiter: string
  /** Where the header's line starts in the text. What is above it is a title. */
  offset: number
}

/** `Start Time (ms)` and `start_time_ms` are one header. */
export function headerKey(cell: string): string {
  return cell.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')
}

/** The first row near the top that is a header under some delimiter. */
export function findHeader(text: string, isHeader: (keys: string[]) => boolean): TableLayout | null {
  const sample = text.slice(0, SAMPLE_CHARACTERS)
  let rows = 0
  for (const { 0: line, index } of sample.matchAll(/.+/g)) {
    if (!/[\p{L}\p{N}]/u.test(line)) continue
    const [best] = DELIMITERS.map((delimiter) => ({ delimiter, keys: line.split(delimiter).map(headerKey) }))
      .filter(({ keys }) => isHeader(keys))
      .sort((a, b) => b.keys.length - a.keys.length)
    if (best) return { delimiter: best.delimiter, offset: index }
    if (++rows === MOST_TITLE_ROWS) break
  }
  return null
}

/** The delimiter that splits nearly every row into the same number of cells. A comma before a space is taken for prose. */
export function findDelimiter(text: string): string | null {
  const rows = text
    .slice(0, SAMPLE_CHARACTERS)
    .replace(QUOTED_CELL, 'x')
    .split('\n')
    .filter((row) => /[\p{L}\p{N}]/u.test(row))
    .slice(0, SAMPLE_ROWS)
  const splitsEvenly = (delimiter: string): boolean => {
    const separator =
      delimiter === '\t'
        ? /(?<![:\s])\t|(?<=\t)\t/
        : delimiter === '|'
          ? '|'
          : new RegExp(`${delimiter}(?! )`)
    const widths = rows.map((row) => row.replace(/^\s+/, '').split(separator).length)
    const usual = widths.toSorted((a, b) => a - b)[widths.length >> 1] ?? 1
    const alike = widths.filter((width) => width === usual).length
    return usual > 1 && alike > 1 && alike >= rows.length * 0.7
  }
  return DELIMITERS.find(splitsEvenly) ?? null
}

/** Rows of trimmed cells, from the header on. Empty rows are kept, so that rows can be counted. */
export async function parseTable(
  whole: string,
  { delimiter, offset }: TableLayout,
  fileName: string,
): Promise<string[][]> {
  // The library's `rtrim` would refuse a cell such as `"Run," he says`, so the spaces after a closing quote go first.
  const padding = new RegExp(`(?<!")("(?:"")*)[^\\S\\n${delimiter}]+(?=[${delimiter}]|$)`, 'gm')
  const text = whole.slice(offset).replace(padding, '$1')
  const { parse, CsvError } = await import('csv-parse/sync')
  try {
    const rows = parse(text, {
      ...sniffQuoting(text, delimiter),
      delimiter,
      record_delimiter: '\n',
      ltrim: true,
      relax_quotes: true,
      relax_column_count: true,
    })
    return rows.map((row) => row.map((cell) => cell.trim()))
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    // `bytes` is the end of the last whole cell, while `lines` is the end of the file.
    const before = whole.slice(0, offset) + Buffer.from(text).toString('utf8', 0, Number(error.bytes) + 1)
    throw new NotariusError(
      'bad_table',
      `${fileName}, line ${before.split('\n').length}: a quote that opens here or below is never closed, so the file may be cut off. Close it, or export the table again.`,
    )
  }
}

/** Whisper's tab-separated files never quote a cell, so their quotes are speech. Older whisper.cpp escapes with a backslash. */
function sniffQuoting(text: string, delimiter: string): Options {
  if (delimiter === ',' || delimiter === ';') return { escape: /\\"(?!")[^,;\n]/.test(text) ? '\\' : '"' }
  const outsideQuotedCells = text.replace(QUOTED_CELL, (cell) =>
    cell.includes('\n') && cell.includes(delimiter) ? cell : '',
  )
  return { quote: !outsideQuotedCells.includes('"') }
}

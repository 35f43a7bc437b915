import type { Options } from 'csv-parse/sync'
import { NotariusError } from '../../shared/contracts/errors'

const DELIMITERS = ['\t', ';', ',', '|']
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

/** The delimiter that parts nearly every row into as many cells. Prose has a space after its commas. */
export function findDelimiter(text: string): string | null {
  const rows = text
    .slice(0, SAMPLE_CHARACTERS)
    .replace(/(?<=^|[\t;,|])"[^"]*(?:""[^"]*)*"(?=$|[\t;,|])/gm, 'x')
    .split('\n')
    .filter((row) => /[\p{L}\p{N}]/u.test(row))
    .slice(0, SAMPLE_ROWS)
  const partsEvenly = (delimiter: string): boolean => {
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
  return DELIMITERS.find(partsEvenly) ?? null
}

/** Rows of trimmed cells, from the header on. Empty rows are kept, so that rows can be counted. */
export async function parseTable(
  whole: string,
  { delimiter, offset }: TableLayout,
  fileName: string,
): Promise<string[][]> {
  const text = whole.slice(offset)
  const rows = splitUnquoted(text, delimiter) ?? (await parseQuoted(text, delimiter))
  if (typeof rows !== 'number') return rows.map((row) => row.map((cell) => cell.trim()))
  const line = whole.slice(0, offset).split('\n').length + rows
  throw new NotariusError(
    'bad_table',
    `${fileName}, line ${line}: a quote that opens here or below is never closed, so the file may be cut off. Close it, or export the table again.`,
  )
}

/** Whisper never quotes, so a quote that opens in one of its rows and closes in a later one is speech. */
function splitUnquoted(text: string, delimiter: string): string[][] | null {
  const hasQuotes = text.includes('"')
  if (hasQuotes && delimiter !== '\t' && delimiter !== '|') return null
  const rows = text.split('\n').map((line) => line.split(delimiter))
  if (!hasQuotes) return rows
  const width = rows[0]?.length
  if (rows.some((row) => row.length !== width && row.join('').trim() !== '')) return null
  return rows.every((row) => row.every((cell) => !cell.includes('"') || isQuoted(cell.trim()))) ? null : rows
}

function isQuoted(cell: string): boolean {
  return /^"[^]*"$/.test(cell) && !cell.slice(1, -1).replaceAll('""', '').includes('"')
}

// Older whisper.cpp escapes a quote with a backslash, and people don't escape it at all.
const DIALECTS: Options[] = [{ trim: true }, { escape: '\\' }, { relax_quotes: true }]

/** The rows, or how many lines could be read. */
async function parseQuoted(text: string, delimiter: string): Promise<string[][] | number> {
  const { parse, CsvError } = await import('csv-parse/sync')
  let linesRead = 0
  for (const dialect of DIALECTS) {
    try {
      linesRead = 0
      return parse(text, {
        ...dialect,
        delimiter,
        record_delimiter: '\n',
        relax_column_count: true,
        on_record: (record, { lines }) => {
          linesRead = lines
          return record
        },
      })
    } catch (error) {
      if (!(error instanceof CsvError)) throw error
    }
  }
  return delimiter === '\t' ? text.split('\n').map((line) => line.split('\t')) : linesRead
}

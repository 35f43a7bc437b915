import { NotariusError } from '../../../../shared/contracts/errors'
import type { Columns } from '../../../../shared/contracts/source'
import { findDelimiter, findHeader, headerKey, parseTable, type TableLayout } from '../../../encoding/table'
import type { Format, Skipped, OpenedFile, Turn } from '../format'
import { hasTimedHeads, stampOf } from '../layout/heads-inline'
import { placesOf, unitOf } from '../parts/fields'
import { carryLabels, labelsOnlyChanges, looksLikeName, takeLabels } from '../parts/labels'
import { countsMilliseconds, fromMilliseconds } from '../parts/segments'
import { parseSeconds, TIME_OF_DAY } from '../parts/time'

type Row = string[]

const ROWS_SHOWN = 6
const SAMPLE_ROWS = 200
const NOT_AN_OFFSET = new RegExp(String.raw`^(?:${TIME_OF_DAY}|(?:n/?a|nan|null|none|-+)?$)`, 'i')
const TITLE_ROWS: Skipped = ['row above the header', 'rows above the header']
const REPEATED_HEADERS: Skipped = ['repeated header', 'repeated headers']

function isKnownHeader(keys: string[]): boolean {
  const others = [...placesOf('speaker', keys), ...placesOf('start', keys)]
  return placesOf('text', keys).length > 0 && others.length > 0 && keys.every((key) => key.length <= 40)
}

/** A line of speech may hold a header's words, but has no row below it. */
function knownHeader(text: string): TableLayout | null {
  const found = findHeader(text, isKnownHeader)
  if (!found) return null
  const [header = '', ...below] = text
    .slice(found.offset, found.offset + 32_768)
    .split('\n')
    .filter((line) => line.trim() !== '')
  const isProse = /^\p{L}[^"]*, \p{Ll}/u.test(header) && found.offset > 0
  const parted = below.slice(0, 3).filter((line) => line.includes(found.delimiter))
  return (isProse ? parted.length === 3 : parted.length > 0 || below.length === 0) ? found : null
}

function layoutOf({ text }: OpenedFile): TableLayout | null {
  const known = knownHeader(text)
  const delimiter = known ? null : findDelimiter(text)
  return delimiter ? { delimiter, offset: 0 } : known
}

export const table: Format = {
  key: 'table',
  label: 'Table (CSV, TSV)',
  mayShowTimeOfDay: true,
  recognises(transcript) {
    const { head, text, columns } = transcript
    if (columns ? layoutOf(transcript) : knownHeader(text)) return true
    // `Marta | 0:04 | hello` needs no header to be understood.
    const isTurn = (line: string): boolean =>
      /\d:\d\d|\dm ?\d/.test(line) && /^(?:[^|\t]{1,60}[|\t]){1,2}[^|\t]+$/.test(line)
    if (isTurn(head[0] ?? '') && hasTimedHeads(head.filter(isTurn))) return false
    // `00:00:04,500 Marta: hello` and `0:04 | Marta: hello` part evenly too.
    const isSpeech = (line: string): boolean =>
      stampOf(line) !== null &&
      (/^[^:]{0,12}(?::\d[^:]{0,24}){0,4}[^\d:]: /.test(line) || line.split(/[\t|]/).length < 3)
    return head.filter(isSpeech).length <= head.length / 2 && findDelimiter(text) !== null
  },
  async read(transcript) {
    const { text, name } = transcript
    const layout = layoutOf(transcript)
    if (!layout) return []
    const parsed = await parseTable(text, layout, name)
    const all = parsed.filter((row) => row.some((cell) => /[^-:]/.test(cell)))
    // A title fills one cell.
    const top = Math.max(
      0,
      all.findIndex((row) => row.filter(Boolean).length > 1),
    )
    const rows = all.slice(top)
    const above = text
      .slice(0, layout.offset)
      .split('\n')
      .filter((line) => /[\p{L}\p{N}]/u.test(line) && !/^"?sep=/.test(line))
    transcript.skip(TITLE_ROWS, top + above.length)

    const columns = transcript.columns ?? columnsOf(rows, name)
    const [first = []] = rows
    const missing = Object.values(columns).find((column) => column > first.length)
    if (missing)
      throw unknownColumns(rows, `${name} has ${first.length} columns, so it has no column ${missing}.`)
    const header = isHeader(first, columns) ? first : []
    const body = rows.filter(
      (row) => header.length === 0 || row.some((cell, i) => cell !== (header[i] ?? '')),
    )
    transcript.skip(REPEATED_HEADERS, Math.max(0, rows.length - body.length - 1))

    const width = first.findLastIndex(Boolean) + 1
    const mended = body.map((row) => {
      if (header.length === 0 || !row.slice(first.length).some(Boolean)) return row
      // A delimiter in speech that nobody quoted. It can be put back only where the speech comes last.
      if (columns.text === width)
        return [
          ...row.slice(0, width - 1),
          row
            .slice(width - 1)
            .filter(Boolean)
            .join(`${layout.delimiter} `),
        ]
      throw new NotariusError(
        'bad_table',
        `${name}, row ${above.length + parsed.indexOf(row) + 1}: it has ${row.length} cells, and the header has ${first.length}. Put quotes around the cell that holds a ${JSON.stringify(layout.delimiter)}.`,
      )
    })
    return turnsOf(mended, columns, header, transcript)
  },
}

function isHeader(row: Row, columns: Columns): boolean {
  const text = row[columns.text - 1] ?? ''
  const isLabel =
    text.split(' ').length <= 4 && !/[.!]$/.test(text) && !row.some((cell) => /^\d+[:.]\d/.test(cell))
  return isLabel || isKnownHeader(row.map(headerKey))
}

function columnsOf(rows: Row[], name: string): Columns {
  const [header = [], ...sample] = rows.slice(0, SAMPLE_ROWS)
  const keys = header.map(headerKey)
  const cells = (place: number): string[] => sample.map((row) => row[place] ?? '').filter(Boolean)
  const holdsTimes = (place: number): boolean =>
    cells(place).some((cell) => parseSeconds(cell.split(/[ \])-]/)[0]?.replace(/^[[(]/, '') ?? '') !== null)
  const holdsWords = (place: number): boolean => cells(place).some((cell) => /\p{L}/u.test(cell))
  // "Line" may be a number, and "From" a person or a time: the cells decide.
  const column = (field: keyof Columns, fits: (place: number) => boolean): number | undefined => {
    const place = placesOf(field, keys).find(fits)
    return place === undefined ? undefined : place + 1
  }
  const text =
    column('text', (place) => holdsWords(place) || sample.length === 0) ??
    column('text', (place) => cells(place).length === 0)
  const start = column('start', holdsTimes)
  const end = column('end', holdsTimes)
  const speaker = column('speaker', (place) => place + 1 !== start && cells(place).length > 0)

  const mayHoldSpeakers = (_: string, place: number): boolean => {
    const names = new Set(cells(place))
    return (
      place + 1 !== text &&
      names.size > 1 &&
      names.size <= cells(place).length / 2 &&
      [...names].every((cell) => /\p{L}/u.test(cell) && looksLikeName(cell))
    )
  }
  if (text === undefined)
    throw unknownColumns(rows, `${name} is a table, but no header says which column holds the speech.`)
  if (speaker === undefined && keys.some(mayHoldSpeakers))
    throw unknownColumns(rows, `${name} is a table, but no header says which column holds the speaker.`)
  return { text, ...(speaker && { speaker }), ...(start && { start }), ...(end && { end }) }
}

function unknownColumns(rows: Row[], cause: string): NotariusError {
  return new NotariusError('unknown_columns', `${cause} Say which column is which.`, {
    rows: rows.slice(0, ROWS_SHOWN).map((row) => row.slice(0, 50).map((cell) => cell.slice(0, 200))),
  })
}

/** 4,000 is four seconds, unless another cell shows that the comma groups thousands: 3,605,000 or 3,605.5. */
function thousandsMark(cells: string[]): string {
  const grouped = /^\d{1,3}(?:([,.])\d{3}(?:\1\d{3}$|(?!\1)[,.]\d)|(['’\s])\d{3})/
  const [, mark, space] = grouped.exec(cells.find((cell) => grouped.test(cell)) ?? '') ?? []
  return mark ?? space ?? ''
}

/** A cell may hold both of a turn's times. */
function timesIn(cell: string, thousands: string): (number | null)[] {
  const stamp = cell
    .slice(0, 80)
    .replace(/^[[(]|[\])]$/g, '')
    .replaceAll(thousands, '')
  const range = stamp.split(/ ?(?:-->|(?<![eE])[-–]) ?/)
  return (range.length === 2 ? range : [stamp]).map(parseSeconds)
}

function turnsOf(rows: Row[], columns: Columns, header: Row, transcript: OpenedFile): Turn[] {
  const cell = (row: Row, field: keyof Columns): string => row[(columns[field] ?? 0) - 1] ?? ''
  const thousands = thousandsMark(rows.flatMap((row) => [cell(row, 'start'), cell(row, 'end')]))
  const turns = rows.map((row): Turn => {
    const [start = null, end = timesIn(cell(row, 'end'), thousands)[0] ?? null] = timesIn(
      cell(row, 'start'),
      thousands,
    )
    const speaker = cell(row, 'speaker').replace(/:$|^(?:\?|n\/a|nan|null|none)$/i, '')
    return { speaker: speaker || null, start, end, text: cell(row, 'text') }
  })
  const unread = rows.filter((row, i) => turns[i]?.start === null && !NOT_AN_OFFSET.test(cell(row, 'start')))
  if (unread.length > 0)
    transcript.warn(
      'bad_times',
      `the time of ${unread.length} of its rows could not be read. Their text is kept.`,
    )

  if (columns.speaker === undefined) takeLabels(turns)
  // A few empty cells are unknown speakers. Many are a table that names only changes of speaker.
  else if (
    turns.filter(({ speaker }) => speaker === null).length > turns.length / 4 &&
    labelsOnlyChanges(turns)
  )
    carryLabels(turns)

  if (rows.some((row) => /[:hms]/.test(cell(row, 'start')))) return turns
  const hasDecimals =
    columns.end === undefined &&
    rows.some((row) => /[.,]\d/.test(cell(row, 'start').replaceAll(thousands, '')))
  const unit =
    unitOf(headerKey(cell(header, 'start'))) ??
    (!hasDecimals && countsMilliseconds(turns) ? 'milliseconds' : 'seconds')
  return unit === 'milliseconds' ? turns.map(fromMilliseconds) : turns
}

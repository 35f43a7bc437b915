import { stringify } from 'csv-stringify/sync'
import { clockTime } from '../../../shared/wording/cast-words'
import type { CampaignRecord } from './record'

const COLUMNS = [
  'session',
  'title',
  'date',
  'time',
  'caster',
  'caster_kind',
  'spell',
  'level',
  'spell_level',
  'school',
  'status',
  'first_line',
  'last_line',
  'speaker',
  'note',
  'quote',
]

/** Excel reads no more of a cell. */
const CELL_CHARACTERS = 32_000

const MOMENT_COLUMNS = [
  'session',
  'title',
  'date',
  'time',
  'kind',
  'name',
  'text',
  'first_line',
  'last_line',
  'quote',
  'link',
  'private',
]

/** A session that is missing gets a row with no spell, so that nobody takes the list for whole. */
export function csvOf(record: CampaignRecord): string {
  const missing = record.left_out.map((title) => ({
    title,
    status: 'left_out',
    note: 'This session is left out, because of damaged files.',
  }))
  return table([...rowsOf(record, 'casts'), ...missing], COLUMNS)
}

export function momentsCsvOf(record: CampaignRecord): string {
  return table(rowsOf(record, 'moments'), MOMENT_COLUMNS)
}

function rowsOf({ sessions }: CampaignRecord, list: 'casts' | 'moments'): object[] {
  return sessions.flatMap(({ number, title, date, [list]: records }) =>
    records.map((record) => ({
      ...record,
      session: number,
      title,
      date,
      time: record.time === null ? null : clockTime(record.time),
      // Two columns, because Excel takes "3-5" for a date.
      first_line: record.source_refs[0]?.start_unit_id,
      last_line: record.source_refs.at(-1)?.end_unit_id,
    })),
  )
}

function table(rows: object[], columns: string[]): string {
  return stringify(rows, {
    columns,
    header: true,
    // Without a BOM Excel reads UTF-8 as the system's code page.
    bom: true,
    record_delimiter: 'windows',
    // Where Excel splits at semicolons, an unquoted one would start a cell of its own.
    quoted_match: /[\n\r;\t]/,
    escape_formulas: true,
    cast: {
      boolean: (isSo) => (isSo ? 'yes' : ''),
      string: (text) => text.trimStart().slice(0, CELL_CHARACTERS),
    },
  })
}

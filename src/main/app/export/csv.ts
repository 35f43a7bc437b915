import { stringify } from 'csv-stringify/sync'
import { clockTime } from '../../../shared/cast-words'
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

export function csvOf({ sessions }: CampaignRecord): string {
  const rows = sessions.flatMap(({ number, title, date, casts }) =>
    casts.map((cast) => ({
      ...cast,
      session: number,
      title,
      date,
      time: cast.time === null ? null : clockTime(cast.time),
      // Two columns, because Excel takes "3-5" for a date.
      first_line: cast.source_refs[0]?.start_unit_id,
      last_line: cast.source_refs.at(-1)?.end_unit_id,
    })),
  )
  return stringify(rows, {
    columns: COLUMNS,
    header: true,
    // Without a BOM Excel reads UTF-8 as the system's code page.
    bom: true,
    record_delimiter: 'windows',
    // Where Excel splits at semicolons, an unquoted one would start a cell of its own.
    quoted_match: /[\n\r;\t]/,
    escape_formulas: true,
    cast: { string: (text) => text.trimStart().slice(0, CELL_CHARACTERS) },
  })
}

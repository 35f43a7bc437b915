import type { Columns, Unit } from '../../../shared/contracts/source'

/** A unit as its format gives it: not yet tidied, split or numbered. */
export interface Turn extends Omit<Unit, 'id'> {
  /** Whether its speaker was taken from the start of its text, where a track has only speech. */
  hadLabel?: boolean
}

export interface OpenedFile {
  name: string
  /** Decoded. For a Word file, its paragraphs. */
  text: string
  /** The first lines that aren't blank, trimmed and cut short: all that recognition looks at. */
  head: string[]
  /** Undefined unless the file is JSON. */
  json: unknown
  isWord: boolean
  columns: Columns | undefined
  /** The heads that a user taught, as in `{name} at {time}: `. */
  layouts: readonly string[]
  /** Counts what was left out, for a warning. */
  skip: (what: Skipped, count?: number) => void
  warn(code: string, message: string): void
}

/** Singular and plural. */
export type Skipped = readonly [string, string]

export interface Format {
  key: string
  label: string
  /** Its stamps may be the time of day instead of an offset, and only their size tells. */
  mayShowTimeOfDay?: boolean
  recognises(transcript: OpenedFile): boolean
  read(transcript: OpenedFile): Turn[] | Promise<Turn[]>
}

export function untimed(speaker: string | null, text: string): Turn {
  return { speaker, start: null, end: null, text }
}

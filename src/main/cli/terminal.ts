import type { ErrorCode } from '../../shared/contracts/error-codes'
import { toFailure } from '../../shared/contracts/errors'
import { fileError, systemCode } from '../storage/file-errors'

// Control and direction characters, with which a transcript could redraw or reorder what a terminal shows.
const UNPRINTABLE = /[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu

function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => (character === '\t' ? ' ' : '\ufffd'))
}

/** A reader that has seen enough, as `head` has, is no failure: the run ends and writes its files. */
export function watchStreams(): void {
  process.stdout.on('error', (error) => {
    if (systemCode(error) !== 'EPIPE') fail(fileError('written', 'Standard output', error))
  })
  process.stderr.on('error', () => undefined)
}

/** A result, on standard output. */
export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`)
}

export function printJson(value: unknown, indent = 0): void {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
  process.stdout.write(
    `${JSON.stringify(value, null, indent).replace(/[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g, escape)}\n`,
  )
}

let showsStatus = false

/** Anything but a result, on standard error. */
export function tell(text: string): void {
  showStatus(null)
  process.stderr.write(`${printable(text)}\n`)
}

/** The engine's messages name no flag, since the window shows them too. */
const FLAG_HINTS: Partial<Record<ErrorCode, string>> = {
  pipeline_not_chosen: ' Name it with --pipeline.',
  unknown_columns: ' Name them with --columns, as in --columns speaker=1,text=3.',
  context_too_small: ' To cut the transcript anew, add --chunk_cache refresh.',
}

export function fail(error: unknown): void {
  const { code, message } = toFailure(error)
  tell(
    code === 'unexpected'
      ? `error: something went wrong inside Notarius: ${message}`
      : `error: ${message}${FLAG_HINTS[code] ?? ''}`,
  )
  process.exitCode = 1
}

/** One line that the next replaces, on a terminal only. Null clears it. */
export function showStatus(text: string | null): void {
  if (!process.stderr.isTTY || (text === null && !showsStatus)) return
  const width = (process.stderr.columns || 80) - 1
  process.stderr.write(`\r\x1b[K${printable(text ?? '').slice(0, width)}`)
  showsStatus = text !== null
}

function truncate(text: string, width: number): string {
  const line = text.slice(0, 4 * width).replace(/\s+/g, ' ')
  return line.length > width ? `${line.slice(0, width - 1).replace(/[\ud800-\udbff]$/, '')}…` : line
}

/** The last column takes what is left of a terminal's width. */
export function table(header: string[], rows: string[][]): string {
  const all = [header, ...rows]
  const widths = header.slice(0, -1).map((_, c) =>
    Math.min(
      32,
      all.reduce((most, row) => Math.max(most, row[c]?.length ?? 0), 0),
    ),
  )
  const room = Math.max(
    24,
    (process.stdout.columns || 160) - widths.reduce((total, width) => total + width + 2, 1),
  )
  return all
    .map((row) =>
      row
        .map((cell, c) => truncate(cell, widths[c] ?? room).padEnd(widths[c] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n')
}

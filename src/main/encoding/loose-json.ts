import { NotariusError } from '../../shared/contracts/errors'
import { parseJson } from './json'

// No line of JSON starts this way, as a string holds no line break.
const COMMENT_LINE = /^[ \t]*(?:\/\/|#|\/\*.*\*\/$).*/gm

/** `[SPEAKER_00]: hello` and `[00:04] hello` start with a bracket too. */
export function looksLikeJson(text: string): boolean {
  const start = text.trimStart().slice(0, 2000).replace(COMMENT_LINE, '').replace(/\s+/g, '')
  return /^(?:\{(?:["'}]|$)|\[(?:\{|"[^"]*(?:"(?:,|\]$|$)|$)|\[[[{"\]]|[\d,.]*\]?$))/.test(start)
}

const STRING_OR_FLAW = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?Infinity|NaN|,(?=\s*[\]}])/g

/** JSON as scripts and people write it: with Python's NaN, a trailing comma, comment lines, or one value on each line. */
export function parseLooseJson(written: string, fileName: string): unknown {
  const text = written.replace(COMMENT_LINE, '')
  if (/^[\s[]*\{\s*'/.test(text)) {
    throw new NotariusError(
      'bad_json',
      `${fileName} is a printed Python value, not JSON. Save it with json.dump() instead of str() or print().`,
    )
  }
  const strict = /[:,[]\s*(?:NaN|-?Infinity)\s*[,\]}]|,\s*[\]}]/.test(text)
    ? text.replace(STRING_OR_FLAW, (found) => (found[0] === '"' ? found : found === ',' ? ' ' : 'null'))
    : text
  // The list is made without moving a line, so that an error still names the right one.
  return /^\s*\{[^\n]*\}[ \t]*\n\s*\{/.test(strict)
    ? parseJson(`[${strict.replace(/\}(?=[ \t]*\n\s*\{)/g, '},')}]`, fileName)
    : parseJson(strict, fileName)
}

export type JsonObject = Record<string, unknown>

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** What lies at this path, or undefined if the way there is not as expected. */
export function valueAt(value: unknown, ...path: (string | number)[]): unknown {
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined
    value = (value as JsonObject)[key]
  }
  return value
}

export function listAt(value: unknown, ...path: (string | number)[]): unknown[] {
  const found = valueAt(value, ...path)
  return Array.isArray(found) ? found : []
}

/** A string, or a number as a string. Anything else is empty. */
export function textAt(value: unknown, ...path: (string | number)[]): string {
  const found = valueAt(value, ...path)
  return typeof found === 'string' ? found : typeof found === 'number' ? String(found) : ''
}

import { stripComments } from 'jsonc-parser'
import { NotariusError } from '../../shared/contracts/errors'
import { parseJson } from './json'

/** The start of the text, without comments or spaces. */
function openingOf(text: string): string {
  return stripComments(text.trimStart().slice(0, 2000)).replace(/\s+/g, '')
}

/** `[SPEAKER_00]: hello` and `[00:04] hello` start with a bracket too. */
export function looksLikeJson(text: string): boolean {
  return /^(?:\{(?:["'}]|$)|\[(?:\{|"[^"]*(?:"(?:,|\]$|$)|$)|\[[[{"\]]|[\d,.]*\]?$))/.test(openingOf(text))
}

const STRING_OR_NAN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|-?Infinity|NaN/g

/** JSON as scripts and people write it: with Python's NaN, a trailing comma, comments, or one value on each line. */
export function parseLooseJson(written: string, fileName: string): unknown {
  const opening = openingOf(written)
  if (/^\[*\{'/.test(opening)) {
    throw new NotariusError(
      'bad_json',
      `${fileName} is a printed Python value, not JSON. Save it with json.dump() instead of str() or print().`,
    )
  }
  const text = /NaN|Infinity/.test(written)
    ? written.replace(STRING_OR_NAN, (found) => (found[0] === '"' ? found : 'null'))
    : written
  const isOnePerLine = opening.startsWith('{') && /^\{.*\}[ \t]*\n\s*\{/m.test(text.trimStart())
  // The list is made without moving a line, so that an error still names the right one.
  const json = isOnePerLine ? `[${text.replace(/\}(?=[ \t]*\n\s*\{)/g, '},')}]` : text
  return parseJson(json, fileName, { allowTrailingComma: true })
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

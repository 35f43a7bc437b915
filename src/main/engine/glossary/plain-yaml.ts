// The yaml library needs over 100 ms for 500 terms in a new process, half of a whole offline run. This reads
// the way glossaries are usually written in a few, and gives up on anything else, errors included, so the
// library stays the judge. A property test holds the two to the same result.

type Entry = Record<string, unknown>

const QUOTED = `"[^"\\\\]*"|'[^']*(?:''[^']*)*'`
const PLAIN_START = `[^\\s\\-?:,[\\]{}#&*!|>'"%@\`]`
const FLOW_SCALAR = `${QUOTED}|${PLAIN_START}[^,[\\]{}:#]*`
const COMMENT = '(?: +(?:#.*)?)?$'

const BLOCK_LINE = /^( *)(- +)?(?:([a-z]+):(?: +|$))?(.*)$/
const QUOTED_VALUE = new RegExp(`^(${QUOTED})${COMMENT}`)
const PLAIN_VALUE = new RegExp(`^${PLAIN_START}`)
const FLOW_PAIR = new RegExp(` *([a-z]+): +(?:(${FLOW_SCALAR})|(?=\\[))`, 'y')
const FLOW_ITEM = new RegExp(` *(${FLOW_SCALAR})`, 'y')
const ONLY_COMMENT = new RegExp(`^${COMMENT}`)
const MAYBE_NOT_TEXT = /^(?:[\d+.~][^ ]*|null|true|false)$/i
const UNUSUAL_CHARACTER =
  // eslint-disable-next-line no-control-regex
  /[\x00-\x09\x0b-\x1f\x7f-\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]/
const LONGEST_LINE = 4000

class NotPlain extends Error {}

/** The entries of `terms`, unchecked; null where the library must read the file. */
export function readPlainTerms(text: string): Entry[] | null {
  if (UNUSUAL_CHARACTER.test(text)) return null
  try {
    return entriesOf(text.split('\n'))
  } catch (error) {
    if (error instanceof NotPlain) return null
    throw error
  }
}

function entriesOf(lines: string[]): Entry[] {
  const entries: Entry[] = []
  const topKeys = new Set<string>()
  let dashColumn = -1
  let keyColumn = -1
  let entry: Entry | null = null
  let list: { key: string; items: unknown[]; column: number } | null = null

  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as string
    const parts = line.length > LONGEST_LINE ? null : BLOCK_LINE.exec(line)
    if (!parts) throw new NotPlain()
    const indent = (parts[1] as string).length
    const dash = parts[2]
    const key = parts[3]
    const rest = parts[4] as string
    const isEmpty = rest === '' || rest[0] === '#'
    if (!dash && !key && isEmpty) continue

    if (indent === 0 && !dash) {
      if (topKeys.size === 0 && line === '---') topKeys.add(line)
      else if (!key || topKeys.has(key) || topKeys.has('terms')) throw new NotPlain()
      else if (key === 'terms' ? isEmpty : key === 'version' && blockValue(rest) === 1) topKeys.add(key)
      else throw new NotPlain()
      continue
    }
    if (!topKeys.has('terms')) throw new NotPlain()

    if (dash && (dashColumn === -1 || indent === dashColumn)) {
      dashColumn = indent
      keyColumn = indent + dash.length
      entry = list = null
      if (!key) {
        entries.push(flowEntry(rest))
        continue
      }
      entries.push((entry = {}))
    } else if (dash && entry && list && !key && indent >= keyColumn) {
      if (list.column !== -1 && list.column !== indent) throw new NotPlain()
      list.column = indent
      list.items.push(blockValue(rest))
      entry[list.key] = list.items
      continue
    } else if (dash || indent !== keyColumn) throw new NotPlain()

    if (!entry || !key || key in entry) throw new NotPlain()
    list = isEmpty ? { key, items: [], column: -1 } : null
    let last = at
    while (!isEmpty && lines[last + 1]?.[keyColumn] === ' ' && isContinuation(lines[last + 1], keyColumn))
      last++
    if (last > at) entry[key] = wrappedValue(rest, lines.slice(at + 1, last + 1))
    else entry[key] = isEmpty ? null : blockValue(rest)
    at = last
  }
  if (!topKeys.has('terms')) throw new NotPlain()
  return entries
}

function isContinuation(line: string | undefined, keyColumn: number): boolean {
  return line !== undefined && line.search(/[^ ]/) > keyColumn
}

/** A long definition, wrapped over several lines. */
function wrappedValue(first: string, more: string[]): unknown {
  const pieces = more.map((line) => line.trim())
  if (first === '>-' || first === '>') {
    const margins = new Set(more.map((line) => line.search(/[^ ]/)))
    if (margins.size > 1 || more.some((line) => line.endsWith(' '))) throw new NotPlain()
    return pieces.join(' ') + (first === '>' ? '\n' : '')
  }
  const joined = [first.trimEnd(), ...pieces].join(' ')
  if (joined.includes('#') || joined.length > LONGEST_LINE) throw new NotPlain()
  return blockValue(joined)
}

function blockValue(text: string): unknown {
  if (PLAIN_VALUE.test(text)) {
    const comment = text.indexOf(' #')
    const plain = (comment === -1 ? text : text.slice(0, comment)).trimEnd()
    if (plain.includes(': ') || plain.endsWith(':')) throw new NotPlain()
    return scalar(plain)
  }
  if (text[0] === '[') {
    const items: unknown[] = []
    if (ONLY_COMMENT.test(text.slice(readFlowList(text, 0, items)))) return items
  }
  const quoted = QUOTED_VALUE.exec(text)?.[1]
  if (!quoted) throw new NotPlain()
  return scalar(quoted)
}

function flowEntry(text: string): Entry {
  if (text[0] !== '{') throw new NotPlain()
  const entry: Entry = {}
  let at = 0
  do {
    FLOW_PAIR.lastIndex = at + 1
    const pair = FLOW_PAIR.exec(text)
    const key = pair?.[1]
    if (!key || key in entry) throw new NotPlain()
    at = FLOW_PAIR.lastIndex
    if (pair[2] === undefined) at = readFlowList(text, at, (entry[key] = []))
    else entry[key] = scalar(pair[2].trimEnd())
    while (text[at] === ' ') at++
  } while (text[at] === ',')
  if (text[at] !== '}' || !ONLY_COMMENT.test(text.slice(at + 1))) throw new NotPlain()
  return entry
}

/** Fills `items` from the `[` at `at`, and returns the offset after its `]`. */
function readFlowList(text: string, at: number, items: unknown[]): number {
  if (text[at + 1] === ']') return at + 2
  do {
    FLOW_ITEM.lastIndex = at + 1
    const item = FLOW_ITEM.exec(text)?.[1]
    if (!item) throw new NotPlain()
    items.push(scalar(item.trimEnd()))
    at = FLOW_ITEM.lastIndex
    while (text[at] === ' ') at++
  } while (text[at] === ',')
  if (text[at] !== ']') throw new NotPlain()
  return at + 1
}

function scalar(text: string): unknown {
  if (text[0] === '"') return text.slice(1, -1)
  if (text[0] === "'") return text.slice(1, -1).replaceAll("''", "'")
  if (!MAYBE_NOT_TEXT.test(text)) return text
  if (text === 'true' || text === 'false') return text === 'true'
  if (/^\d{1,9}(?:\.\d+)?$/.test(text)) return Number(text)
  throw new NotPlain()
}

import { NotariusError } from '../../../shared/contracts/errors'
import { limits } from '../../../shared/contracts/limits'
import type { Unit } from '../../../shared/contracts/source'
import { withoutColours } from '../../encoding/text'
import type { Turn } from './format'

/** Far above what 64 MiB of speech holds. A file of one-letter lines would otherwise fill the memory. */
export const MOST_UNITS = 2_000_000

const INVISIBLE =
  // eslint-disable-next-line no-control-regex
  /[\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g

/** One line of visible text, the same whatever wrote it. */
export function tidy(text: string): string {
  if (!/[^ -~]| {2}/.test(text)) return text.trim()
  return withoutColours(text)
    .replace(INVISIBLE, '')
    .replace(/[\s\x85]{2,}|[^\S ]|\x85/g, ' ')
    .trim()
    .normalize('NFC')
}

/** Numbers turns whose text is tidy, and splits those that are too long. */
export function toUnits(turns: readonly Turn[], name: string): Unit[] {
  const units: Unit[] = []
  for (const { speaker, start, end, text } of turns) {
    if (text.length <= limits.unitCharacters) units.push({ id: units.length + 1, speaker, start, end, text })
    else {
      for (const piece of pieces(text)) {
        if (units.push({ id: units.length + 1, speaker, start, end, text: piece }) > MOST_UNITS) break
      }
    }
    if (units.length > MOST_UNITS) throw tooManyLines(name)
  }
  return units
}

export function tooManyLines(name: string): NotariusError {
  return new NotariusError(
    'too_large',
    `${name} is too large: the limit for a transcript is ${MOST_UNITS.toLocaleString('en-US')} lines, sentences or entries. Split it into sessions.`,
  )
}

const SENTENCE_END = /(?<!\b(?:Mr|Mrs|Ms|Dr|St|vs))[.!?…]["'”’)\]]{0,3} |[。！？]/g

function* pieces(text: string): Generator<string> {
  let from = 0
  for (const end of text.matchAll(SENTENCE_END)) {
    const to = end.index + end[0].length
    yield* atSpaces(text.slice(from, to).trim())
    from = to
  }
  yield* atSpaces(text.slice(from).trim())
}

function* atSpaces(sentence: string): Generator<string> {
  let from = 0
  while (sentence.length - from > limits.unitCharacters) {
    const window = sentence.slice(from, from + limits.unitCharacters + 1)
    const space = window.lastIndexOf(' ')
    const halvesCharacter = /[\udc00-\udfff]/.test(window.slice(-1))
    const length = space > 0 ? space : limits.unitCharacters - Number(halvesCharacter)
    yield window.slice(0, length)
    from += space > 0 ? length + 1 : length
  }
  if (from < sentence.length) yield sentence.slice(from)
}

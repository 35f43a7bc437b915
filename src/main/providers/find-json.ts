import { NotariusError } from '../../shared/contracts/errors'
import { parseJson } from '../encoding/json'

/** Bounds the rescanning, so that a reply full of braces still takes linear time. */
const MOST_FALSE_STARTS = 16

export function jsonIn(text: string): { value: unknown } | null {
  try {
    return { value: parseJson(text, 'reply') }
  } catch (error) {
    if (error instanceof NotariusError) return null
    throw error
  }
}

/** The answer in a message's text, which may come in a code fence, in prose or after thoughts. */
export function findAnswer(content: string, rootKeys: readonly string[]): { value: unknown } | null {
  const whole = jsonIn(content)
  if (whole) return whole
  const [thoughts = '', ...after] = content.split('</think>')
  if (after.length === 0 && /^\s*<think>/.test(content)) return findConclusion(thoughts, rootKeys)
  const answer = after.at(-1) ?? content
  const bare = jsonIn(stripCodeFence(answer))
  if (bare) return bare
  // Of two different answers one may be the prompt's empty example, and nothing says which.
  const [first, ...others] = objectsIn(answer, rootKeys)
  const text = JSON.stringify(first?.value)
  return first && others.every(({ value }) => JSON.stringify(value) === text) ? first : null
}

/** Thoughts hold drafts and examples too, so only an object that ends them is the answer. */
export function findConclusion(thoughts: string, rootKeys: readonly string[]): { value: unknown } | null {
  const last = objectsIn(thoughts, rootKeys).at(-1)
  return last && /^[\s`]*$/.test(thoughts.slice(last.end)) ? last : null
}

function stripCodeFence(text: string): string {
  return text
    .trim()
    .replace(/^```(json)?/i, '')
    .replace(/```$/, '')
}

function objectsIn(text: string, rootKeys: readonly string[]): { value: unknown; end: number }[] {
  const found: { value: unknown; end: number }[] = []
  const opening = /\{\s*"/g
  let falseStarts = 0
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const end = endOfObject(text, match.index)
    const parsed = end === null ? null : jsonIn(text.slice(match.index, end))
    if (end !== null && parsed) {
      opening.lastIndex = end
      if (rootKeys.every((key) => Object.hasOwn(parsed.value as object, key))) found.push({ ...parsed, end })
      continue
    }
    if (++falseStarts > MOST_FALSE_STARTS) return []
    // If the answer is broken, valid JSON before it is only an example and must not be used.
    if (rootKeys.some((key) => text.startsWith(key, opening.lastIndex))) found.length = 0
  }
  return found
}

function endOfObject(text: string, start: number): number | null {
  let depth = 0
  let inString = false
  for (let i = start; i < text.length; i++) {
    const character = text[i]
    if (inString && character === '\\') i++
    else if (character === '"') inString = !inString
    else if (!inString && character === '{') depth++
    else if (!inString && character === '}' && --depth === 0) return i + 1
  }
  return null
}

import type * as z from 'zod'
import { formatPath, type KeyPath } from '../../shared/contracts/key-path'

/** Something wrong at one place in a document. */
export interface Problem {
  path: KeyPath
  message: string
  /** The message is a sentence of its own. Otherwise it continues the name of the key, as "is missing" does. */
  standalone?: boolean
}

/** As in `spells.json, catalogs[0].id: is missing`. */
export function describeProblem(place: string, { path, message }: Problem): string {
  return `${path.length > 0 ? `${place}, ${formatPath(path)}` : place}: ${message}`
}

export type Checked<T> = { ok: true; value: T } | { ok: false; problems: Problem[] }

export function checkShape<T>(schema: z.ZodType<T>, value: unknown): Checked<T> {
  const parsed = schema.safeParse(value, { error: plainerMessage })
  return parsed.success
    ? { ok: true, value: parsed.data }
    : { ok: false, problems: parsed.error.issues.flatMap(problemsOf) }
}

function plainerMessage(issue: z.core.$ZodRawIssue): string | undefined {
  const { input } = issue
  if (input === undefined) return 'is missing'
  if (input === null) return 'has no value'
  const wantsNumber =
    (issue.code === 'invalid_type' && issue.expected === 'number') ||
    (issue.code === 'invalid_value' && typeof issue.values[0] === 'number')
  return wantsNumber && typeof input === 'string' && /^\d+$/.test(input)
    ? 'expected a number, without quotes'
    : undefined
}

function problemsOf(issue: z.core.$ZodIssue): Problem[] {
  const path = issue.path.map((key) => (typeof key === 'number' ? key : String(key)))
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({ path: [...path, key], message: `unknown key "${key}"` }))
  }
  const message = issue.code === 'invalid_key' ? (issue.issues[0] ?? issue).message : issue.message
  return [{ path, message: message.replace(/^Invalid (input|option): /, '') }]
}

const MOST_PROBLEMS_SHOWN = 10

export function listProblems(problems: readonly Problem[], describe: (problem: Problem) => string): string {
  const lines = problems.slice(0, MOST_PROBLEMS_SHOWN).map(describe)
  const more = problems.length - lines.length
  return [...lines, ...(more > 0 ? [`…and ${more} more.`] : [])].join('\n')
}

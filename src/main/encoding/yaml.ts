import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
} from 'yaml'
import type * as z from 'zod'
import type { KeyPath } from '../../shared/contracts/key-path'
import { messageOf, NotariusError } from '../../shared/contracts/errors'
import { limits } from '../../shared/contracts/limits'
import { checkShape, describeProblem, listProblems, type Problem } from './problems'

export interface YamlFile<T> {
  value: T
  /** Keeps the comments, for editing. */
  document: Document
  /** An error that gives the file, line and key of each problem. */
  errorAt(...problems: Problem[]): NotariusError
}

type Fail = (offset: number, message: string) => NotariusError

const TOO_DEEP = `it is nested deeper than the limit of ${limits.nestingDepth} levels.`
// The library searches the document for each alias.
const MOST_ALIASES = 100
// The library takes about a kilobyte of memory for each, so 4 MiB of brackets would need gigabytes.
const MOST_MARKS = 500_000

/** Reads a YAML file strictly, unless it states a version above `newestVersion`. An empty file is an empty mapping. */
export function parseYaml<T>(
  text: string,
  fileName: string,
  schema: z.ZodType<T>,
  newestVersion = 1,
): YamlFile<T> {
  refuseTooManyMarks(text, fileName)
  const lineCounter = new LineCounter()
  const fail: Fail = (offset, message) => {
    const { line } = lineCounter.linePos(offset)
    const hint = pastingHint(text.slice(lineCounter.lineStarts[line - 1], lineCounter.lineStarts[line]))
    return new NotariusError('bad_yaml', `${fileName}, line ${line}: ${message}${hint}`)
  }
  // The library's check of repeated keys is quadratic, and doesn't name the key.
  const document = parseDocument(text, {
    lineCounter,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'error',
  })
  if (document.errors.some(({ code }) => code === 'RESOURCE_EXHAUSTION')) throw fail(0, TOO_DEEP)
  const [error] = document.errors
  if (error?.code === 'MULTIPLE_DOCS') throw fail(error.pos[0], 'it holds more than one YAML document.')
  if (error) throw fail(error.pos[0], `not valid YAML. ${error.message}`)
  const errorAt = (problems: Problem[]): NotariusError =>
    new NotariusError(
      'bad_yaml',
      listProblems(problems, (problem) =>
        describeProblem(
          `${fileName}, line ${lineCounter.linePos(offsetOf(document, problem.path)).line}`,
          problem,
        ),
      ),
    )

  checkNodes(document, fail)
  let content: unknown
  try {
    content = document.toJS({ maxAliasCount: MOST_ALIASES }) ?? {}
  } catch (error) {
    const cause = messageOf(error)
    throw fail(
      0,
      /alias count/.test(cause)
        ? `its aliases expand to more than the limit of ${MOST_ALIASES} copies.`
        : cause,
    )
  }
  if (isDeeperThan(limits.nestingDepth, content)) throw fail(0, TOO_DEEP)
  const { version } = content as { version?: unknown }
  if (typeof version === 'number' && version > newestVersion) {
    throw new NotariusError(
      'newer_version',
      `${fileName}: version ${version} is from a newer Notarius. Update Notarius to open it.`,
    )
  }
  const checked = checkShape(schema, content)
  if (!checked.ok) throw errorAt(checked.problems)
  return { value: checked.value, document, errorAt: (...problems) => errorAt(problems) }
}

function refuseTooManyMarks(text: string, fileName: string): void {
  if (text.length - text.replace(/[[\]{},:?\n-]+/g, '').length <= MOST_MARKS) return
  const cause = text.includes('['.repeat(limits.nestingDepth + 1))
    ? TOO_DEEP
    : `it has more than the limit of ${MOST_MARKS.toLocaleString('en-US')} punctuation marks and lines.`
  throw new NotariusError('bad_yaml', `${fileName}: ${cause}`)
}

/** What copying from a web page or a chat leaves behind. */
function pastingHint(line: string): string {
  if (line.startsWith('```')) return ' (remove the lines of backticks around the text)'
  return line.includes('\u00a0') ? ' (the line has a no-break space: type a plain one in its place)' : ''
}

/** Refuses repeated keys, too many aliases and deep nesting, before any alias is expanded. */
function checkNodes(document: Document, fail: Fail): void {
  let aliases = 0
  visit(document, {
    Node(_key, node, ancestors) {
      const offset = node.range?.[0] ?? 0
      // A level of a mapping is two ancestors: the mapping and its pair.
      if (ancestors.length > 2 * limits.nestingDepth + 1) throw fail(offset, TOO_DEEP)
      if (isAlias(node) && ++aliases > MOST_ALIASES) {
        throw fail(offset, `it has more than the limit of ${MOST_ALIASES} aliases.`)
      }
      if (!isMap(node)) return
      const seen = new Set<string>()
      for (const key of node.items.map((pair) => pair.key).filter(isScalar)) {
        const name = String(key.value)
        if (seen.has(name)) throw fail(key.range?.[0] ?? 0, `the key "${name}" is given twice. Remove one.`)
        seen.add(name)
      }
    },
  })
}

function isDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false
  return depth === 0 || Object.values(value).some((child) => isDeeperThan(depth - 1, child))
}

/** Where the deepest part of the path that exists begins. */
function offsetOf(document: Document, path: KeyPath): number {
  let node: unknown = document.contents
  let offset = 0
  for (const key of path) {
    const pair = isMap(node)
      ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === String(key))
      : undefined
    node = isSeq(node) ? node.items[Number(key)] : pair?.value
    const start = pair?.key ?? node
    if (!isNode(start)) break
    offset = start.range?.[0] ?? offset
  }
  return offset
}

import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml'
import type * as z from 'zod'
import { messageOf, NotariusError } from '../../shared/errors'
import { limits } from '../../shared/limits'
import { checkShape, describeProblem, type KeyPath, listProblems, type Problem } from './problems'

export interface YamlFile<T> {
  value: T
  /** Keeps the comments, for editing. */
  document: Document
  /** An error that gives the file, line and key of each problem. */
  errorAt(...problems: Problem[]): NotariusError
}

/** Reads a version 1 YAML file strictly. An empty file is an empty mapping. */
export function parseYaml<T>(text: string, fileName: string, schema: z.ZodType<T>): YamlFile<T> {
  const lineCounter = new LineCounter()
  const document = parseDocument(text, { lineCounter, prettyErrors: false })
  const fail = (offset: number, message: string): NotariusError =>
    new NotariusError('bad_yaml', `${fileName}, line ${lineCounter.linePos(offset).line}: ${message}`)
  const errorAt = (...problems: Problem[]): NotariusError =>
    new NotariusError(
      'bad_yaml',
      listProblems(problems, (problem) =>
        describeProblem(
          `${fileName}, line ${lineCounter.linePos(offsetOf(document, problem.path)).line}`,
          problem,
        ),
      ),
    )

  const [syntax] = document.errors
  if (syntax) throw fail(syntax.pos[0], `not valid YAML. ${syntax.message}`)
  let content: unknown
  try {
    content = document.toJS() ?? {}
  } catch (error) {
    throw fail(0, messageOf(error))
  }
  if (isDeeperThan(limits.nestingDepth, content)) {
    throw fail(0, `it is nested deeper than the limit of ${limits.nestingDepth} levels.`)
  }
  const { version } = content as { version?: unknown }
  if (typeof version === 'number' && version > 1) {
    throw new NotariusError(
      'newer_version',
      `${fileName}: version ${version} is from a newer Notarius. Update Notarius to open it.`,
    )
  }
  const checked = checkShape(schema, content)
  if (!checked.ok) throw errorAt(...checked.problems)
  return { value: checked.value, document, errorAt }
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

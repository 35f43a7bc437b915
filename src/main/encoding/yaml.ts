import {
  Composer,
  CST,
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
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
// The library searches the whole document for each alias, and keeps several objects for each piece of it.
const MOST_ALIASES = 100
const MOST_PIECES = 500_000

/** Reads a YAML file strictly, unless it states a version above `newestVersion`. An empty file is an empty mapping. */
export function parseYaml<T>(
  text: string,
  fileName: string,
  schema: z.ZodType<T>,
  newestVersion = 1,
): YamlFile<T> {
  const lineCounter = new LineCounter()
  const fail: Fail = (offset, message) => {
    const { line } = lineCounter.linePos(offset)
    const hint = pastingHint(text.slice(lineCounter.lineStarts[line - 1], lineCounter.lineStarts[line]))
    return new NotariusError('bad_yaml', `${fileName}, line ${line}: ${message}${hint}`)
  }
  const document = compose(text, lineCounter, fail)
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

  refuseRepeatedKeys(document.contents, fail)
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

/** What copying from a web page or a chat leaves behind. */
function pastingHint(line: string): string {
  if (line.startsWith('```')) return ' (remove the lines of backticks around the text)'
  return line.includes('\u00a0') ? ' (the line has a no-break space: type a plain one in its place)' : ''
}

/** The library's own steps, taken one at a time, so that a hostile file is refused before it fills the memory. */
function compose(text: string, lineCounter: LineCounter, fail: Fail): Document {
  const parser = new Parser(lineCounter.addNewLine)
  // Its own check of repeated keys is quadratic.
  const composer = new Composer({ uniqueKeys: false, logLevel: 'silent' })
  let firstError: NotariusError | undefined
  Object.assign(composer, {
    onError(
      place: number | number[] | { offset: number },
      _code: string,
      message: string,
      isWarning?: boolean,
    ) {
      if (isWarning) return
      const offset = typeof place === 'number' ? place : Array.isArray(place) ? place[0] : place.offset
      throw (firstError ??= fail(offset ?? 0, `not valid YAML. ${message}`))
    },
  })
  const documents: Document[] = []
  const take = (tokens: Iterable<CST.Token>): void => {
    for (const token of tokens) {
      if (token.type === 'error') throw fail(token.offset, `not valid YAML. ${token.message}`)
      documents.push(...composer.next(token))
      if (documents.length > 0) throw fail(token.offset, 'it holds more than one YAML document.')
    }
  }

  let aliases = 0
  let pieces = 0
  let isScalarText = false
  lineCounter.addNewLine(0)
  for (const lexeme of new Lexer().lex(text)) {
    const type: string | null = isScalarText ? null : CST.tokenType(lexeme)
    isScalarText = type === 'scalar'
    if (type === 'alias' && ++aliases > MOST_ALIASES) {
      throw fail(parser.offset, `it has more than the limit of ${MOST_ALIASES} aliases.`)
    }
    if (type && type !== 'space' && ++pieces > MOST_PIECES) {
      const limit = MOST_PIECES.toLocaleString('en-US')
      throw fail(parser.offset, `it has more than the limit of ${limit} keys, values, marks and lines.`)
    }
    take(parser.next(lexeme))
    if (parser.stack.length > limits.nestingDepth + 2) throw fail(parser.offset, TOO_DEEP)
  }
  take(parser.end())
  const [document] = composer.end(true, text.length)
  if (!document) throw fail(0, 'not valid YAML.')
  return document
}

function refuseRepeatedKeys(node: unknown, fail: Fail): void {
  if (isSeq(node)) for (const item of node.items) refuseRepeatedKeys(item, fail)
  if (!isMap(node)) return
  const seen = new Set<string>()
  for (const { key, value } of node.items) {
    if (isScalar(key)) {
      const name = String(key.value)
      if (seen.has(name)) throw fail(key.range?.[0] ?? 0, `the key "${name}" is given twice. Remove one.`)
      seen.add(name)
    }
    refuseRepeatedKeys(value, fail)
  }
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

import { parse, type ParseError, type ParseOptions, printParseErrorCode } from 'jsonc-parser'
import { NotariusError } from '../../shared/contracts/errors'
import { limits } from '../../shared/contracts/limits'

/** Strict JSON, unless `options` allow more. An error names the line, and never quotes the text. */
export function parseJson(
  written: string,
  fileName: string,
  options: ParseOptions = { disallowComments: true },
): unknown {
  const text = written.replace(/^\uFEFF/, '')
  refuseDeepNesting(text, fileName)
  try {
    return JSON.parse(text)
  } catch {
    // JSON.parse is much quicker, but knows no comments and doesn't always say where it stopped.
    const errors: ParseError[] = []
    const value: unknown = parse(text, errors, options)
    if (errors[0]) throw syntaxError(text, fileName, errors[0])
    return value
  }
}

function refuseDeepNesting(text: string, fileName: string): void {
  let depth = 0
  let inString = false
  for (let i = 0; i < text.length; i++) {
    const character = text[i]
    if (inString) {
      if (character === '\\') i++
      else if (character === '"') inString = false
    } else if (character === '"') inString = true
    else if (character === ']' || character === '}') depth = Math.max(0, depth - 1)
    else if ((character === '[' || character === '{') && ++depth > limits.nestingDepth) {
      throw new NotariusError(
        'too_deep',
        `${fileName}: it is nested deeper than the limit of ${limits.nestingDepth} levels.`,
      )
    }
  }
}

function syntaxError(text: string, fileName: string, { error, offset, length }: ParseError): NotariusError {
  const fault = printParseErrorCode(error)
  const isAtEnd = offset + length >= text.trimEnd().length && !/[\]}]/.test(text[offset] ?? '')
  const cause =
    isAtEnd && fault !== 'EndOfFileExpected' && fault !== 'InvalidSymbol'
      ? 'it ends too early, so it may be cut off'
      : fault.replace(/\B[A-Z]/g, ' $&').toLowerCase()
  const lines = text.slice(0, offset).split('\n')
  return new NotariusError(
    'bad_json',
    `${fileName}, line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}: not valid JSON (${cause}).`,
  )
}

import { printParseErrorCode, visit } from 'jsonc-parser'
import { NotariusError } from '../../shared/contracts/errors'
import { limits } from '../../shared/contracts/limits'

/** Strict JSON. An error names the line, and never quotes the text. */
export function parseJson(text: string, fileName: string): unknown {
  refuseDeepNesting(text, fileName)
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''))
  } catch {
    throw syntaxError(text.replace(/^\uFEFF/, ''), fileName)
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

function syntaxError(text: string, fileName: string): NotariusError {
  try {
    visit(
      text,
      {
        onError(code, offset, length, line, column) {
          const fault = printParseErrorCode(code)
          const cutOff = fault !== 'EndOfFileExpected' && offset + length >= text.trimEnd().length
          const cause =
            cutOff && fault !== 'InvalidSymbol' && !/[\]}]/.test(text[offset] ?? '')
              ? 'it ends too early, so it may be cut off'
              : fault.replace(/\B[A-Z]/g, ' $&').toLowerCase()
          throw new NotariusError(
            'bad_json',
            `${fileName}, line ${line + 1}, column ${column + 1}: not valid JSON (${cause}).`,
          )
        },
      },
      { disallowComments: true },
    )
  } catch (error) {
    if (error instanceof NotariusError) return error
  }
  return new NotariusError('bad_json', `${fileName}: not valid JSON.`)
}

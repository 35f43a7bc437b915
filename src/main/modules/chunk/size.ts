import type { Unit } from '../../../shared/source'

/** The length of `[id] Speaker: text` and its line break, which is how a prompt shows a unit. */
export function charactersOf({ id, speaker, text }: Unit): number {
  return String(id).length + 4 + (speaker === null ? 0 : speaker.length + 2) + text.length
}

/**
 * The tokens of the same line, guessed as a model client guesses them for its budget and never lower.
 * It is a plain loop because every offline run pays for it too.
 */
export function tokensOf({ id, speaker, text }: Unit): number {
  const label = speaker === null ? 0 : tokensIn(speaker) + 1
  const lineBreak = '.?!'.includes(text.at(-1) ?? ' ') && isLower(text.charCodeAt(text.length - 2)) ? 0 : 1
  return 2 + Math.ceil(String(id).length / 3) + label + tokensIn(text) + lineBreak
}

const isLower = (code: number): boolean => code >= 97 && code <= 122
const isUpper = (code: number): boolean => code >= 65 && code <= 90

function tokensIn(text: string): number {
  let tokens = 0
  for (let i = 0; i < text.length;) {
    const start = i
    const code = text.charCodeAt(i++)
    if (code === 32) {
      if (text.charCodeAt(i) === 32) tokens++
    } else if (!isLower(code) && !isUpper(code)) {
      // Alphabets from Greek to Thai pack about two letters into a token.
      tokens += code >= 0x370 && code < 0x2000 ? 0.5 : 1
    } else if (code <= 90 && isUpper(text.charCodeAt(i))) {
      while (isUpper(text.charCodeAt(i)) && !isLower(text.charCodeAt(i + 1))) i++
      tokens += Math.max(1, (i - start) / 2.5) + Math.floor((i - start) / 40)
    } else {
      for (let next = text.charCodeAt(i); next >= 97 && next <= 122;) next = text.charCodeAt(++i)
      tokens += 1 + Math.max(0, i - start - (code <= 90 ? 4 : 6)) / 6
    }
  }
  return tokens
}

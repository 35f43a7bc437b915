import type { Unit } from '../../../shared/source'

/** The length of `[id] Speaker: text` and its line break, which is how a prompt shows a unit. */
export function charactersOf({ id, speaker, text }: Unit): number {
  return String(id).length + 4 + (speaker === null ? 0 : speaker.length + 2) + text.length
}

/** A quick guess at the tokens of the same line. A real tokenizer takes longer to load than a whole offline run. */
export function tokensOf({ id, speaker, text }: Unit): number {
  return (
    2 + Math.ceil(String(id).length / 3) + (speaker === null ? 0 : 1 + tokensIn(speaker)) + tokensIn(text)
  )
}

function tokensIn(text: string): number {
  let tokens = 0
  let letters = 0
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i)
    if (code >= 97 && code <= 122) {
      if (letters === 0) tokens += 1
      else if (letters >= 7) tokens += 0.3
      letters++
    } else if (code >= 65 && code <= 90) {
      tokens += letters === 0 ? 1 : 0.4
      letters++
    } else if (code === 39 && letters > 0) {
      tokens += 0.3
    } else {
      letters = 0
      if (code !== 32) tokens += code >= 0xd800 ? 1.5 : code >= 0x370 && code < 0x2000 ? 0.5 : 1
    }
  }
  return tokens
}

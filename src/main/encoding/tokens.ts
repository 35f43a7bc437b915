// Each server has a tokenizer of its own, so any count is an estimate. This one errs on the high side.
// It isn't gpt-tokenizer, because offline runs size their chunks with it and would have to load a vocabulary.
// Changing it moves the chunks' boundaries, and a model's checkpoints are reused only for the same chunks.

const [OTHER, LOWER, UPPER, DIGIT, MARK, SPACE] = [0, 1, 2, 3, 4, 5]
const LINE_FEED = 10

const asciiKinds = new Uint8Array(128)
  .fill(MARK, 0x21, 0x7f)
  .fill(SPACE, 0x20, 0x21)
  .fill(DIGIT, 0x30, 0x3a)
  .fill(UPPER, 0x41, 0x5b)
  .fill(LOWER, 0x61, 0x7b)

function kindAt(text: string, at: number): number | undefined {
  const code = at < text.length ? text.charCodeAt(at) : 0
  return code < 128 ? asciiKinds[code] : OTHER
}

/** Not rounded, so that the estimates of a text's pieces add up. A loop is used because a regex is slower. */
export function estimateTokens(text: string): number {
  let tokens = 0
  for (let i = 0; i < text.length;) {
    const start = i++
    const kind = kindAt(text, start)
    if (kind === SPACE) {
      // The first space belongs to the next word.
      while (kindAt(text, i) === SPACE) i++
      tokens += Math.ceil((i - start - 1) / 8)
    } else if (kind === UPPER && kindAt(text, i) === UPPER) {
      while (kindAt(text, i) === UPPER && kindAt(text, i + 1) !== LOWER) i++
      tokens += Math.max(1, (i - start) / 2.5)
    } else if (kind === LOWER || kind === UPPER) {
      // Common words are one token; long and capitalised ones are more.
      while (kindAt(text, i) === LOWER) i++
      tokens += 1 + Math.max(0, i - start - (kind === UPPER ? 4 : 6)) / 6
    } else if (kind === DIGIT || kind === MARK) {
      while (i - start < 3 && kindAt(text, i) === kind) i++
      tokens += kind === MARK && i - start === 3 ? 1.4 : 1
      if (kind === MARK && i < text.length && text.charCodeAt(i) === LINE_FEED) i++
    } else {
      // Alphabets from Greek to Thai pack about two letters into a token.
      const code = text.charCodeAt(start)
      tokens += code >= 0x370 && code < 0x2000 ? 0.5 : 1
    }
  }
  return tokens
}

/** The same for a text and the line break after it, which shares the token of a closing mark. */
export function estimateLineTokens(text: string): number {
  return estimateTokens(text) + (kindAt(text, text.length - 1) === MARK ? 0 : 1)
}

/** A count that no tokenizer goes below, so a server that reports less didn't read the whole text. */
export function fewestTokens(text: string): number {
  const words = text.match(/[\p{L}\p{M}]{1,40}|\d{1,3}|[!-/:-@[-`{-~]+/gu)?.length ?? 0
  return Math.floor(Math.min(words * 0.8, text.length / 5.5))
}

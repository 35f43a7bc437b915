// Each server has a tokenizer of its own, so any count is an estimate. Loading a real vocabulary would add
// a third of a second to a run; this follows how such vocabularies split text, and errs on the high side.
const PIECE =
  /[A-Z]{2,40}(?![a-z])|[A-Z]?[a-z]{1,40}|[A-Z]|\d{1,3}|[!-/:-@[-`{-~]{1,3}\n?|[^ !-~]|(?<= ) {1,8}/g

export function estimateTokens(text: string): number {
  let tokens = 0
  for (const [piece] of text.matchAll(PIECE)) tokens += pieceTokens(piece)
  return Math.ceil(tokens)
}

/** Common words are one token; long, capitalised and foreign ones are more. */
function pieceTokens(piece: string): number {
  const first = piece.charCodeAt(0)
  // Alphabets from Greek to Thai pack about two letters into a token.
  if (first >= 0x80) return first >= 0x370 && first < 0x2000 ? 0.5 : 1
  if (!/^[a-z]{2}/i.test(piece)) return /^[^\d ]{3}/.test(piece) ? 1.4 : 1
  if (first >= 0x61) return 1 + Math.max(0, piece.length - 6) / 6
  if (piece.charCodeAt(1) >= 0x61) return 1 + Math.max(0, piece.length - 4) / 6
  return Math.max(1, piece.length / 2.5)
}

/** A count that no tokenizer goes below, so a server that reports less didn't read the whole text. */
export function fewestTokens(text: string): number {
  const words = text.match(/[\p{L}\p{M}]{1,40}|\d{1,3}|[!-/:-@[-`{-~]+/gu)?.length ?? 0
  return Math.floor(Math.min(words * 0.8, text.length / 5.5))
}

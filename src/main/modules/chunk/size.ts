import type { Unit } from '../../../shared/contracts/source'
import { estimateLineTokens, estimateTokens } from '../../encoding/tokens'

/** The length of `[id] Speaker: text` and its line break, which is how a prompt shows a unit. */
export function charactersOf({ id, speaker, text }: Unit): number {
  return String(id).length + 4 + (speaker === null ? 0 : speaker.length + 2) + text.length
}

/** The tokens of the same line, as a model client counts them for its budget. */
export function tokensOf({ id, speaker, text }: Unit): number {
  const label = speaker === null ? 0 : estimateTokens(speaker) + 1
  return 2 + Math.ceil(String(id).length / 3) + label + estimateLineTokens(text)
}

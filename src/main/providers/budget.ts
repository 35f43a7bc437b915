import type { ModelProfile, PromptPart } from '../../shared/model'
import { estimateTokens } from '../encoding/tokens'
import type { ModelRequest, RequestBudget } from '../engine/contracts/model'

const CHAT_TEMPLATE_TOKENS = 16
const USUAL_REPLY_TOKENS = 200
/** Room for about fifteen casts. */
export const REPLY_ROOM_TOKENS = 768

// A run's requests share their fixed parts, which are half of its text.
const estimates = new WeakMap<PromptPart, number>()

function tokensOfPart(part: PromptPart): number {
  const tokens = estimates.get(part) ?? Math.ceil(estimateTokens(part.text))
  estimates.set(part, tokens)
  return tokens
}

export function budgetOf(profile: ModelProfile, { parts }: ModelRequest): RequestBudget {
  const partTokens = parts.map(tokensOfPart)
  const tokens = partTokens.reduce((sum, count) => sum + count, CHAT_TEMPLATE_TOKENS)
  const { prices, context_tokens, max_reply_tokens = REPLY_ROOM_TOKENS } = profile
  return {
    tokens,
    partTokens,
    fits: tokens + max_reply_tokens <= context_tokens,
    cost: prices ? (tokens * prices.input + USUAL_REPLY_TOKENS * prices.output) / 1e6 : null,
  }
}
